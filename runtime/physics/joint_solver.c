// Every kind of joint is made of the same few constraints. A pin keeps two points together. The
// rest each act on one row: the angle, the way along the joint, or the way aside from its axis.
#include "physics/solver.h"

// A joint whose ends are apart closes no faster than this, in pixels or radians a second.
static const double MAX_CLOSING_SPEED = 2000;
static const double MAX_CLOSING_SPIN = 100;

static bool has_pin(const SolverJoint *joint) {
  return joint->kind == JOINT_PIVOT || joint->kind == JOINT_WELD;
}

static bool has_axis(const SolverJoint *joint) {
  return joint->kind == JOINT_SLIDER || joint->kind == JOINT_WHEEL;
}

static bool locks_angle(const SolverJoint *joint) {
  return joint->kind == JOINT_WELD || joint->kind == JOINT_SLIDER;
}

static const JointRow *limited_row(const SolverJoint *joint) {
  return joint->kind == JOINT_PIVOT ? &joint->angle : &joint->along;
}

static const JointRow *motor_row(const SolverJoint *joint) {
  return joint->kind == JOINT_SLIDER ? &joint->along : &joint->angle;
}

// The far end pushes from far_arm, which for an axis is wherever the body has slid to.
static JointRow line_row(const SolverJoint *joint, const SolverBody *a, const SolverBody *b,
                         Vec2 direction) {
  Vec2 far_arm = vec2_add(joint->arms[0], joint->apart);
  JointRow row = {direction,
                  {vec2_cross(far_arm, direction), vec2_cross(joint->arms[1], direction)},
                  .value = vec2_dot(joint->apart, direction)};
  row.mass = 1 / ((double)a->inverse_mass + b->inverse_mass +
                  a->inverse_moment * row.levers[0] * row.levers[0] +
                  b->inverse_moment * row.levers[1] * row.levers[1]);
  return row;
}

void joint_solver_measure(SolverJoint *joint, const SolverBody *bodies) {
  const SolverBody *a = &bodies[joint->bodies[0]];
  const SolverBody *b = &bodies[joint->bodies[1]];
  Vec2 far_turn = vec2_rotated((Vec2){1, 0}, a->turn);
  joint->arms[0] = vec2_turned(joint->start_arms[0], far_turn);
  joint->arms[1] = vec2_rotated(joint->start_arms[1], b->turn);
  Vec2 travel = {(double)b->dx - a->dx, (double)b->dy - a->dy};
  joint->apart =
      vec2_add(vec2_add(joint->start_apart, travel), vec2_sub(joint->arms[1], joint->arms[0]));

  double give = (double)a->inverse_moment + b->inverse_moment;
  joint->angle = (JointRow){.levers = {1, 1},
                            .value = joint->start_angle + b->turn - a->turn,
                            .mass = give > 0 ? 1 / give : 0};
  if (has_axis(joint)) {
    Vec2 axis = vec2_turned(joint->start_axis, far_turn);
    joint->along = line_row(joint, a, b, axis);
    joint->aside = line_row(joint, a, b, vec2_across(axis));
  } else if (!has_pin(joint)) {
    joint->along = line_row(joint, a, b, vec2_normalized(joint->apart));
  }
}

static void push(SolverJoint *joint, SolverBody *bodies, Vec2 impulse, double far_twist,
                 double twist) {
  SolverBody *a = &bodies[joint->bodies[0]];
  SolverBody *b = &bodies[joint->bodies[1]];
  a->vx -= (float)(a->inverse_mass * impulse.x);
  a->vy -= (float)(a->inverse_mass * impulse.y);
  a->spin -= (float)(a->inverse_moment * far_twist);
  b->vx += (float)(b->inverse_mass * impulse.x);
  b->vy += (float)(b->inverse_mass * impulse.y);
  b->spin += (float)(b->inverse_moment * twist);
  joint->impulse = vec2_add(joint->impulse, impulse);
}

static void push_row(SolverJoint *joint, SolverBody *bodies, const JointRow *row, double impulse) {
  if (impulse != 0) {
    push(joint, bodies, vec2_scale(row->direction, impulse), row->levers[0] * impulse,
         row->levers[1] * impulse);
  }
}

static void push_pin(SolverJoint *joint, SolverBody *bodies, Vec2 impulse) {
  push(joint, bodies, impulse, vec2_cross(joint->arms[0], impulse),
       vec2_cross(joint->arms[1], impulse));
}

static double row_speed(const SolverJoint *joint, const SolverBody *bodies, const JointRow *row) {
  const SolverBody *a = &bodies[joint->bodies[0]];
  const SolverBody *b = &bodies[joint->bodies[1]];
  return vec2_dot((Vec2){(double)b->vx - a->vx, (double)b->vy - a->vy}, row->direction) +
         b->spin * row->levers[1] - a->spin * row->levers[0];
}

// The pull is explicit, which loses no energy, and the damping implicit, which is always stable.
static void pull_spring(SolverJoint *joint, SolverBody *bodies, double seconds) {
  const JointSettings *settings = joint->settings;
  const JointRow *row = &joint->along;
  double stiffness = lesser(settings->stiffness, row->mass / (STEP_SECONDS * STEP_SECONDS));
  double stretch = row->value - (joint->kind == JOINT_SPRING ? settings->length : 0);
  double drag = settings->damping * seconds;
  double impulse = -stiffness * stretch * seconds - drag * row_speed(joint, bodies, row);
  push_row(joint, bodies, row, impulse / (1 + drag / row->mass));
}

void joint_solver_warm_start(SolverJoint *joint, SolverBody *bodies, const Pass *pass) {
  const JointForces *forces = joint->forces;
  if (has_pin(joint)) {
    push_pin(joint, bodies, vec2_scale(forces->pin, pass->seconds));
  }
  push_row(joint, bodies, &joint->angle, forces->lock * pass->seconds);
  push_row(joint, bodies, &joint->aside, forces->line * pass->seconds);
  push_row(joint, bodies, limited_row(joint), (forces->lower - forces->upper) * pass->seconds);
  push_row(joint, bodies, motor_row(joint), forces->motor * pass->seconds);
  if (joint->kind == JOINT_SPRING || joint->kind == JOINT_WHEEL) {
    pull_spring(joint, bodies, pass->seconds);
  }
}

// The force that leaves a row with no speed, or in a pass that pushes, closing its error.
static double holding_force(const JointRow *row, double force, double speed, double error,
                            const Pass *pass) {
  if (!pass->pushes) {
    return force - row->mass * speed / pass->seconds;
  }
  double fastest = vec2_is_zero(row->direction) ? MAX_CLOSING_SPIN : MAX_CLOSING_SPEED;
  double bias = bounded(error * pass->joint.bias_rate, fastest);
  return force * pass->joint.force_scale -
         pass->joint.mass_scale * row->mass * (speed + bias) / pass->seconds;
}

static void hold_row(SolverJoint *joint, SolverBody *bodies, const JointRow *row, double *force,
                     const Pass *pass) {
  double total = holding_force(row, *force, row_speed(joint, bodies, row), row->value, pass);
  push_row(joint, bodies, row, (total - *force) * pass->seconds);
  *force = total;
}

// The side is 1 for a lower limit and -1 for an upper.
static void hold_limit(SolverJoint *joint, SolverBody *bodies, double limit, double side,
                       const Pass *pass) {
  const JointRow *row = limited_row(joint);
  double *force = side > 0 ? &joint->forces->lower : &joint->forces->upper;
  double room = side * (row->value - limit);
  double speed = side * row_speed(joint, bodies, row);
  double total = room > 0 ? *force - row->mass * (speed + room / pass->seconds) / pass->seconds
                          : holding_force(row, *force, speed, room, pass);
  total = greater(total, 0);
  push_row(joint, bodies, row, side * (total - *force) * pass->seconds);
  *force = total;
}

static void drive_motor(SolverJoint *joint, SolverBody *bodies, const Pass *pass) {
  const JointRow *row = motor_row(joint);
  double *force = &joint->forces->motor;
  double excess = row_speed(joint, bodies, row) - joint->motor_speed;
  double total =
      bounded(*force - row->mass * excess / pass->seconds, joint->settings->motor_strength);
  push_row(joint, bodies, row, (total - *force) * pass->seconds);
  *force = total;
}

static void hold_pin(SolverJoint *joint, SolverBody *bodies, const Pass *pass) {
  const SolverBody *a = &bodies[joint->bodies[0]];
  const SolverBody *b = &bodies[joint->bodies[1]];
  Vec2 swing_a = vec2_across(joint->arms[0]);
  Vec2 swing_b = vec2_across(joint->arms[1]);
  Vec2 speed = vec2_sub(vec2_moved((Vec2){b->vx, b->vy}, swing_b, b->spin),
                        vec2_moved((Vec2){a->vx, a->vy}, swing_a, a->spin));
  Vec2 force = joint->forces->pin;
  Vec2 kept = force;
  if (pass->pushes) {
    Vec2 bias = vec2_bounded(vec2_scale(joint->apart, pass->joint.bias_rate), MAX_CLOSING_SPEED);
    speed = vec2_scale(vec2_add(speed, bias), pass->joint.mass_scale);
    kept = vec2_scale(force, pass->joint.force_scale);
  }

  // How the ends' speed answers an impulse: a symmetric matrix.
  double give = (double)a->inverse_mass + b->inverse_mass;
  Vec2 turn_a = vec2_scale(swing_a, a->inverse_moment);
  Vec2 turn_b = vec2_scale(swing_b, b->inverse_moment);
  double xx = give + turn_a.x * swing_a.x + turn_b.x * swing_b.x;
  double xy = turn_a.x * swing_a.y + turn_b.x * swing_b.y;
  double yy = give + turn_a.y * swing_a.y + turn_b.y * swing_b.y;
  double scale = 1 / (greater(xx * yy - xy * xy, give * give) * pass->seconds);
  Vec2 total = {kept.x - scale * (yy * speed.x - xy * speed.y),
                kept.y - scale * (xx * speed.y - xy * speed.x)};
  push_pin(joint, bodies, vec2_scale(vec2_sub(total, force), pass->seconds));
  joint->forces->pin = total;
}

void joint_solver_solve(SolverJoint *joint, SolverBody *bodies, const Pass *pass) {
  const JointSettings *settings = joint->settings;
  if (settings->motor_strength > 0 && !pass->is_impact) {
    drive_motor(joint, bodies, pass);
  }
  if (joint->kind == JOINT_ROPE) {
    hold_limit(joint, bodies, settings->length, -1, pass);
  } else if (settings->limited) {
    hold_limit(joint, bodies, joint->lower, 1, pass);
    hold_limit(joint, bodies, joint->upper, -1, pass);
  }
  if (locks_angle(joint)) {
    hold_row(joint, bodies, &joint->angle, &joint->forces->lock, pass);
  }
  if (has_axis(joint)) {
    hold_row(joint, bodies, &joint->aside, &joint->forces->line, pass);
  } else if (has_pin(joint)) {
    hold_pin(joint, bodies, pass);
  }
}
