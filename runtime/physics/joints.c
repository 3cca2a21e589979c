// A joint is a standing wish. Its constraints exist whenever both ends do and one is dynamic, so it
// outlasts Recall, rewinds and every change that gives a body a new proxy.
#include "physics/internal.h"

static const double MAX_STRENGTH = 1e15;

// A pivot whose ends are apart closes no faster than this, in pixels a second.
static const double MAX_CLOSING_SPEED = 2000;

static bool same_handle(Handle a, Handle b) {
  return a.slot == b.slot && a.generation == b.generation;
}

void physics_remove_joint(Physics *physics, uint32_t slot, JointKind kind) {
  Joint *joint = physics->slots[slot].joints[kind];
  if (joint) {
    joint->removed = true;
    physics->slots[slot].joints[kind] = NULL;
  }
}

void physics_set_joint(Physics *physics, uint32_t slot, JointKind kind,
                       const JointSettings *settings) {
  Joint *joint = physics->slots[slot].joints[kind];
  Handle owner = world_handle(physics->world, slot);
  if (!joint || !same_handle(joint->owner, owner)) {
    physics_remove_joint(physics, slot, kind);
    joint = memory_new(1, sizeof *joint);
    *joint = (Joint){.owner = owner, .kind = kind};
    physics->slots[slot].joints[kind] = joint;
    LIST_PUSH(physics->joints, joint);
  }
  joint->settings = *settings;
  joint->changed = true;
  if (slot >= physics->slots_used) {
    physics->slots_used = slot + 1;
  }
}

static bool ties_without_collision(const Physics *physics, const Body *owner, const Body *other) {
  for (JointKind kind = 0; kind < JOINT_KINDS; kind++) {
    const Joint *joint = physics->slots[owner->handle.slot].joints[kind];
    if (joint && !joint->settings.collide && same_handle(joint->owner, owner->handle) &&
        same_handle(joint->settings.other, other->handle)) {
      return true;
    }
  }
  return false;
}

bool joints_keep_apart(const Physics *physics, const Body *a, const Body *b) {
  return physics->joints.count > 0 &&
         (ties_without_collision(physics, a, b) || ties_without_collision(physics, b, a));
}

void joints_free_parts(Joint *joint) {
  for (JointPart part = 0; part < JOINT_PARTS; part++) {
    cpConstraintFree(joint->parts[part]);
    joint->parts[part] = NULL;
  }
}

static void take_apart(Joint *joint) {
  for (JointPart part = 0; part < JOINT_PARTS; part++) {
    if (joint->parts[part]) {
      cpSpaceRemoveConstraint(cpConstraintGetSpace(joint->parts[part]), joint->parts[part]);
    }
  }
  joints_free_parts(joint);
}

static void find_joint(cpBody *proxy, cpConstraint *constraint, void *found) {
  (void)proxy;
  *(Joint **)found = cpConstraintGetUserData(constraint);
}

void joints_detach(cpBody *proxy) {
  for (;;) {
    Joint *joint = NULL;
    cpBodyEachConstraint(proxy, find_joint, (void *)&joint);
    if (!joint) {
      return;
    }
    take_apart(joint);
  }
}

// One end of a joint.
typedef struct End {
  cpBody *proxy;
  cpVect anchor;
  double give;  // the most that a unit impulse there can change its speed
  double angle; // of an object that has no proxy of its own
  bool turns;
} End;

static End end_on_body(const Body *body, Vec2 anchor) {
  const Collider *collider = &body->collider;
  Pose scaling = {.scale = collider->pose.scale};
  End end = {body->proxy,
             to_cp(vec2_bounded(pose_to_world(&scaling, anchor), PHYSICS_MAX_POSITION)), .give = 0};
  if (body->role == ROLE_DYNAMIC) {
    Vec2 arm = vec2_bounded(vec2_sub(from_cp(end.anchor), collider->centre), PHYSICS_MAX_ANCHOR);
    end.anchor = to_cp(vec2_add(collider->centre, arm));
    end.turns = !body->settings.fixed_rotation;
    end.give =
        (1 + (end.turns ? vec2_dot(arm, arm) / collider->unit_moment : 0)) / body->settings.mass;
  }
  return end;
}

// Its proxy is NULL if the other object is out of play.
static End far_end(const Physics *physics, const JointSettings *settings) {
  const World *world = physics->world;
  uint32_t slot = settings->other.slot;
  if (slot &&
      !(world_is_alive(world, settings->other) && world_has_flag(world, slot, OBJECT_IN_PLAY))) {
    return (End){0};
  }
  const Body *body = body_of(physics, settings->other);
  if (body) {
    return end_on_body(body, settings->other_anchor);
  }
  Pose pose = pose_bounded(world_pose(world, slot));
  Vec2 point = vec2_bounded(pose_to_world(&pose, settings->other_anchor), PHYSICS_MAX_POSITION);
  return (End){cpSpaceGetStaticBody(physics->space), to_cp(point), .angle = pose.angle};
}

static void make_pivot(Joint *joint, const End *near, const End *far) {
  const JointSettings *settings = &joint->settings;
  joint->parts[JOINT_LINK] = cpPivotJointNew2(near->proxy, far->proxy, near->anchor, far->anchor);
  cpConstraintSetMaxBias(joint->parts[JOINT_LINK], MAX_CLOSING_SPEED);
  if (!near->turns && !far->turns) {
    return;
  }
  if (settings->limited) {
    double low = bounded(settings->min_angle, 1e6);
    double high = fmax(low, bounded(settings->max_angle, 1e6));
    joint->parts[JOINT_LIMIT] =
        cpRotaryLimitJointNew(far->proxy, near->proxy, far->angle + low, far->angle + high);
    cpConstraintSetMaxBias(joint->parts[JOINT_LIMIT], PHYSICS_MAX_SPIN);
  }
  if (settings->motor_torque > 0) {
    double speed = bounded(settings->motor_speed, PHYSICS_MAX_SPIN);
    joint->parts[JOINT_MOTOR] = cpSimpleMotorNew(near->proxy, far->proxy, speed);
    cpConstraintSetMaxForce(joint->parts[JOINT_MOTOR], fmin(settings->motor_torque, MAX_STRENGTH));
  }
}

// A spring stiff enough to overshoot within one step would gain energy without end.
static void make_spring(Joint *joint, const End *near, const End *far) {
  const JointSettings *settings = &joint->settings;
  double stiffest = 1 / ((near->give + far->give) * STEP_SECONDS * STEP_SECONDS);
  joint->parts[JOINT_LINK] = cpDampedSpringNew(near->proxy, far->proxy, near->anchor, far->anchor,
                                               clamped(settings->length, 0, PHYSICS_MAX_SIZE),
                                               clamped(settings->stiffness, 0, stiffest),
                                               clamped(settings->damping, 0, MAX_STRENGTH));
}

static void assemble(Physics *physics, Joint *joint, const End *near, const End *far) {
  if (joint->kind == JOINT_PIVOT) {
    make_pivot(joint, near, far);
  } else {
    make_spring(joint, near, far);
  }
  for (JointPart part = 0; part < JOINT_PARTS; part++) {
    if (joint->parts[part]) {
      cpConstraintSetUserData(joint->parts[part], joint);
      cpConstraintSetCollideBodies(joint->parts[part], joint->settings.collide);
      cpSpaceAddConstraint(physics->space, joint->parts[part]);
    }
  }
  joint->far_proxy = far->proxy;
  joint->far_anchor = far->anchor;
}

static void update_joint(Physics *physics, Joint *joint) {
  const Body *owner = joint->removed ? NULL : body_of(physics, joint->owner);
  End near = owner ? end_on_body(owner, joint->settings.anchor) : (End){0};
  End far = owner ? far_end(physics, &joint->settings) : (End){0};
  bool holds = near.proxy && far.proxy && near.proxy != far.proxy && near.give + far.give > 0;
  if (!holds || joint->changed || far.proxy != joint->far_proxy ||
      !cpveql(far.anchor, joint->far_anchor)) {
    take_apart(joint);
  }
  if (holds && !joint->parts[JOINT_LINK]) {
    assemble(physics, joint, &near, &far);
  }
  if (joint->parts[JOINT_MOTOR] && joint->settings.motor_speed != 0) {
    // However slowly it turns, it has not come to rest.
    cpBodyActivate(cpConstraintGetBodyA(joint->parts[JOINT_MOTOR]));
    cpBodyActivate(cpConstraintGetBodyB(joint->parts[JOINT_MOTOR]));
  }
  joint->changed = false;
}

void joints_update(Physics *physics) {
  size_t kept = 0;
  for (size_t i = 0; i < physics->joints.count; i++) {
    Joint *joint = physics->joints.items[i];
    update_joint(physics, joint);
    if (joint->removed) {
      memory_free(joint);
    } else {
      physics->joints.items[kept++] = joint;
    }
  }
  physics->joints.count = kept;
}
