// A joint is a standing wish. It holds whenever both ends are in play and one is dynamic, so it
// outlasts Recall, rewinds and every change to its bodies.
#include <stdlib.h>

#include "physics/internal.h"

static const double MAX_STRENGTH = 1e15;

void physics_remove_joint(Physics *physics, uint32_t slot, JointKind kind) {
  uint32_t number = physics->slots[slot].joints[kind];
  if (number) {
    physics->joints.items[number - 1].removed = physics->now.joints_changed = true;
    physics->slots[slot].joints[kind] = 0;
  }
}

static JointSettings within_limits(JointKind kind, JointSettings settings) {
  bool has_motor = kind == JOINT_PIVOT || kind == JOINT_SLIDER || kind == JOINT_WHEEL;
  double fastest = kind == JOINT_SLIDER ? PHYSICS_MAX_SPEED : PHYSICS_MAX_SPIN;
  settings.anchor = vec2_bounded(settings.anchor, 1e30);
  settings.other_anchor = vec2_bounded(settings.other_anchor, 1e30);
  settings.axis = vec2_normalized(vec2_bounded(settings.axis, 1e30));
  settings.angle = bounded(settings.angle, 1e30);
  settings.limited &= has_motor;
  settings.lower = bounded(settings.lower, PHYSICS_MAX_SIZE);
  settings.upper = greater(settings.lower, bounded(settings.upper, PHYSICS_MAX_SIZE));
  settings.motor_speed = bounded(settings.motor_speed, fastest);
  settings.motor_strength = has_motor ? clamped(settings.motor_strength, 0, MAX_STRENGTH) : 0;
  settings.length = clamped(settings.length, 0, PHYSICS_MAX_SIZE);
  settings.stiffness = clamped(settings.stiffness, 0, MAX_STRENGTH);
  settings.damping = clamped(settings.damping, 0, MAX_STRENGTH);
  return settings;
}

void physics_set_joint(Physics *physics, uint32_t slot, JointKind kind,
                       const JointSettings *settings) {
  uint32_t *number = &physics->slots[slot].joints[kind];
  Handle owner = world_handle(physics->world, slot);
  if (!*number || !same_handle(physics->joints.items[*number - 1].owner, owner)) {
    physics_remove_joint(physics, slot, kind);
    LIST_PUSH(physics->joints, (Joint){.owner = owner, .kind = kind});
    *number = (uint32_t)physics->joints.count;
  }
  Joint *joint = &physics->joints.items[*number - 1];
  if (!same_handle(joint->settings.other, settings->other) ||
      !vec2_same(joint->settings.other_anchor, settings->other_anchor)) {
    joint->nail_is_known = false;
  }
  joint->settings = within_limits(kind, *settings);
  joint->changed = physics->now.joints_changed = true;
  joint->broken = false;
}

static bool is_in_play(const World *world, Handle handle) {
  return world->generation[handle.slot] == handle.generation &&
         world_has_flag(world, handle.slot, OBJECT_IN_PLAY);
}

// The owner's own, or its nearest ancestor's.
static uint32_t held_body(const Physics *physics, const Joint *joint) {
  const World *world = physics->world;
  if (joint->removed || joint->broken || !is_in_play(world, joint->owner)) {
    return 0;
  }
  for (uint32_t slot = joint->owner.slot; slot; slot = world->family[slot].parent) {
    const Body *body = body_at(physics, slot);
    if (body) {
      return body_number(physics, body);
    }
  }
  return 0;
}

static void link_joint(const Physics *physics, Joint *joint, uint32_t number) {
  Handle other = joint->settings.other;
  const Body *far = body_of(physics, other);
  uint32_t ends[] = {far ? body_number(physics, far) : 0, held_body(physics, joint)};
  joint->tied = ends[1] && ends[0] != ends[1] && (!other.slot || is_in_play(physics->world, other));
  for (uint32_t side = 0; side < 2; side++) {
    joint->ends[side] = (JointEnd){0};
    if (joint->tied && ends[side]) {
      Body *body = body_numbered(physics, ends[side]);
      joint->ends[side] = (JointEnd){ends[side], body->first_joint};
      body->first_joint = 2 * number + side;
      body->joint_count++;
    }
  }
}

// The links depend on nothing but the joints and the store, so a query may make them too.
void joints_link(Physics *physics) {
  physics->now.joints_changed = false;
  for (size_t i = 0; i < physics->joints.count; i++) {
    for (int side = 0; side < 2; side++) {
      if (physics->joints.items[i].ends[side].body) {
        Body *body = body_numbered(physics, physics->joints.items[i].ends[side].body);
        body->first_joint = body->joint_count = 0;
      }
    }
  }
  for (uint32_t i = 0; i < physics->joints.count; i++) {
    link_joint(physics, &physics->joints.items[i], i + 1);
  }
}

bool joints_keep_apart(const Physics *physics, const Body *a, const Body *b) {
  const Body *fewer = a->joint_count < b->joint_count ? a : b;
  uint32_t other = body_number(physics, fewer == a ? b : a);
  FOR_JOINTS_OF(link, physics, fewer) {
    const Joint *joint = linked_joint(physics, link);
    if (!joint->settings.collide && joint->ends[1 - link % 2].body == other) {
      return true;
    }
  }
  return false;
}

static void stir(Physics *physics, const uint32_t indices[2], bool needs_pairs) {
  for (int side = 0; side < 2; side++) {
    Body *body = indices[side] ? body_numbered(physics, indices[side]) : NULL;
    if (body && body->role != ROLE_ABSENT && (needs_pairs || body->role == ROLE_DYNAMIC)) {
      body->needs_pairs |= needs_pairs;
      body_wake(physics, body);
    }
  }
}

// A nail that has moved pulls at the speed of its move. Returns whether it has.
static bool follow_nail(const World *world, Joint *joint) {
  uint32_t slot = joint->settings.other.slot;
  Pose pose = pose_bounded(world_pose(world, slot));
  Vec2 nail =
      vec2_bounded(pose_to_world(&pose, joint->settings.other_anchor), PHYSICS_MAX_POSITION);
  Vec2 travel = vec2_sub(nail, joint->nail);
  double turn = pose.angle - joint->nail_angle;
  bool jumped = !joint->nail_is_known || world->teleports[slot] != joint->nail_teleports ||
                vec2_length(travel) > PHYSICS_MAX_SPEED * STEP_SECONDS || fabs(turn) > M_PI;
  joint->nail_travel = jumped ? (Vec2){0, 0} : travel;
  joint->nail_turn = jumped ? 0 : turn;
  joint->nail = nail;
  joint->nail_angle = pose.angle;
  joint->nail_teleports = world->teleports[slot];
  return !vec2_is_zero(travel) || turn != 0;
}

static bool is_dynamic(const Physics *physics, uint32_t index) {
  return index && body_numbered(physics, index)->role == ROLE_DYNAMIC;
}

static void update_joint(Physics *physics, Joint *joint) {
  uint32_t ends[] = {joint->ends[0].body, joint->ends[1].body};
  if (ends[0] != joint->held[0] || ends[1] != joint->held[1] ||
      joint->collided != joint->settings.collide) {
    stir(physics, joint->held, true);
    stir(physics, ends, true);
    joint->forces = (JointForces){0};
  }
  joint->held[0] = ends[0];
  joint->held[1] = ends[1];
  joint->collided = joint->settings.collide;
  joint->holds = is_dynamic(physics, ends[0]) || is_dynamic(physics, ends[1]);
  if (joint->changed && joint->settings.motor_strength == 0) {
    joint->forces.motor = 0;
  }
  if (!joint->holds || (joint->changed && !joint->settings.limited && joint->kind != JOINT_ROPE)) {
    joint->forces.lower = joint->forces.upper = 0;
  }
  bool has_nail = joint->holds && !ends[0];
  bool nail_moved = has_nail && follow_nail(physics->world, joint);
  joint->nail_is_known = has_nail;
  // However slowly a motor turns, it has not come to rest.
  bool is_driven = joint->settings.motor_strength > 0 && joint->settings.motor_speed != 0;
  if (joint->changed || nail_moved || is_driven) {
    stir(physics, ends, false);
  }
  joint->changed = false;
}

static void drop_removed(Physics *physics) {
  size_t kept = 0;
  for (size_t i = 0; i < physics->joints.count; i++) {
    const Joint *joint = &physics->joints.items[i];
    if (!joint->removed) {
      physics->slots[joint->owner.slot].joints[joint->kind] = (uint32_t)kept + 1;
      physics->joints.items[kept++] = *joint;
    }
  }
  physics->joints.count = kept;
  joints_link(physics);
}

void joints_update(Physics *physics) {
  bool any_removed = false;
  for (size_t i = 0; i < physics->joints.count; i++) {
    update_joint(physics, &physics->joints.items[i]);
    any_removed |= physics->joints.items[i].removed;
  }
  if (any_removed) {
    drop_removed(physics);
  }
}

// Where the joint is in the space of the body that it holds.
static Vec2 near_anchor(const World *world, const Joint *joint, const Body *body) {
  Vec2 anchor = joint->settings.anchor;
  for (uint32_t slot = joint->owner.slot; slot != body->handle.slot;
       slot = world->family[slot].parent) {
    Pose local = {.position = {world->position[slot].x, world->position[slot].y},
                  .angle = world->angle[slot],
                  .scale = {world->scale[slot].x, world->scale[slot].y}};
    anchor = vec2_bounded(pose_to_world(&local, anchor), 1e30);
  }
  return anchor;
}

static Vec2 arm_to(const Body *body, Vec2 anchor) {
  double longest = body->role == ROLE_DYNAMIC ? PHYSICS_MAX_ANCHOR : PHYSICS_MAX_POSITION;
  return vec2_bounded(vec2_sub(pose_to_world(&body->pose, anchor), body->centre), longest);
}

// Under a mirrored parent, whatever turns does so the other way.
static void describe_drive(const Joint *joint, bool is_mirrored, SolverJoint *solved) {
  const JointSettings *settings = &joint->settings;
  bool swaps_limits = is_mirrored && joint->kind == JOINT_PIVOT;
  bool reverses_motor = is_mirrored && joint->kind != JOINT_SLIDER;
  solved->lower = swaps_limits ? -settings->upper : settings->lower;
  solved->upper = swaps_limits ? -settings->lower : settings->upper;
  solved->motor_speed = reverses_motor ? -settings->motor_speed : settings->motor_speed;
}

void joint_describe(const Physics *physics, Joint *joint, SolverJoint *solved) {
  const JointSettings *settings = &joint->settings;
  const Body *near = body_numbered(physics, joint->held[1]);
  solved->kind = joint->kind;
  solved->settings = settings;
  solved->forces = &joint->forces;
  solved->start_arms[1] = arm_to(near, near_anchor(physics->world, joint, near));
  Pose far_pose;
  if (joint->held[0]) {
    const Body *far = body_numbered(physics, joint->held[0]);
    far_pose = far->pose;
    solved->start_arms[0] = arm_to(far, settings->other_anchor);
    solved->start_apart = vec2_sub(near->centre, far->centre);
  } else {
    far_pose = pose_bounded(world_pose(physics->world, settings->other.slot));
    far_pose.angle -= joint->nail_turn;
    solved->start_apart = vec2_sub(near->centre, vec2_sub(joint->nail, joint->nail_travel));
  }
  far_pose.position = (Vec2){0, 0};
  Pose parent = world_pose(physics->world, physics->world->family[near->handle.slot].parent);
  if (!settings->other.slot) { // an axis in the world is mirrored with the body's parent
    far_pose.scale = (Vec2){parent.scale.x < 0 ? -1 : 1, parent.scale.y < 0 ? -1 : 1};
  }
  bool is_mirrored = pose_is_mirrored(&parent);
  solved->start_axis = vec2_normalized(pose_to_world(&far_pose, settings->axis));
  solved->start_angle =
      near->pose.angle - far_pose.angle - (is_mirrored ? -settings->angle : settings->angle);
  describe_drive(joint, is_mirrored, solved);
}

static int compare_broken(const void *left, const void *right) {
  const BrokenJoint *a = left;
  const BrokenJoint *b = right;
  if (a->spawn_number != b->spawn_number) {
    return a->spawn_number < b->spawn_number ? -1 : 1;
  }
  return (int)a->kind - (int)b->kind;
}

void joints_break(Physics *physics) {
  for (size_t i = 0; i < physics->joints.count; i++) {
    Joint *joint = &physics->joints.items[i];
    double limit = joint->settings.break_force;
    if (joint->holds && limit > 0 && joint->forces.load > limit) {
      joint->broken = physics->now.joints_changed = true;
      Handle body = body_numbered(physics, joint->held[1])->handle;
      uint64_t spawn_number = physics->world->spawn_number[joint->owner.slot];
      LIST_PUSH(physics->broken,
                (BrokenJoint){joint->owner, body, spawn_number, joint->kind, joint->forces.load});
    }
  }
  if (physics->broken.count > 1) {
    qsort(physics->broken.items, physics->broken.count, sizeof(BrokenJoint), compare_broken);
  }
}
