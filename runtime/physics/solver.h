// Solves one step of contacts and joints, for bodies that it knows only by their motion.
//
// The method is the one that Erin Catto published as "soft step". The step is cut into substeps.
// Each applies the last one's impulses again, solves the constraints as stiff, damped springs,
// moves the bodies, and then relaxes: it solves again as if rigid, which takes back the speed that
// the springs gave. A contact that is still open lets its bodies close just its gap.
#pragma once

#include "base/pool.h"
#include "physics/bounds.h"

static const double STEP_SECONDS = 1.0 / WORLD_TICKS_PER_SECOND;

// Bodies that overlap by no more than this are left so, which keeps them in contact.
static const double SLOP = 0.06;

typedef struct Float2 {
  float x, y;
} Float2;

typedef struct ManifoldPoint {
  Float2 arms[2]; // from each body's centre
  float gap;
  float normal_force, friction_force; // kept from step to step
} ManifoldPoint;

// Where a convex part of one body presses on one of another.
typedef struct Manifold {
  uint32_t next; // of the same two bodies
  uint16_t parts[2];
  Float2 normal; // from the first body to the second
  uint16_t count;
  bool is_tangled; // it began deep, as when one body is put inside another, and is not out yet
  ManifoldPoint points[2];
} Manifold;

typedef struct JointForces {
  Vec2 pin;
  double lock, line, lower, upper, motor; // these and the pin are kept from step to step
  double load;                            // the mean force on the body in the last step
} JointForces;

// Two runs of four floats, which the wide kernels load whole.
typedef struct SolverBody {
  float vx, vy, spin, inverse_mass;
  float dx, dy, turn, inverse_moment; // how far it has come in this step
} SolverBody;

typedef struct Acceleration {
  float x, y, spin;
} Acceleration;

typedef struct SolverContact {
  Manifold *manifold;
  uint32_t bodies[2];
  float friction;
  float rebounds[2]; // the speed at which each point must part, or 0
} SolverContact;

// A line in the plane along which a joint acts, or its angle.
typedef struct JointRow {
  Vec2 direction;
  double levers[2];
  double value, mass;
} JointRow;

// Its first body is the far end.
typedef struct SolverJoint {
  JointKind kind;
  const JointSettings *settings;
  JointForces *forces;
  uint32_t bodies[2];

  // In world space, when the step begins.
  Vec2 start_arms[2], start_apart, start_axis;
  double start_angle;
  double lower, upper, motor_speed; // the settings', or their mirror image

  // The joint solver's own.
  Vec2 arms[2], apart, impulse;
  JointRow angle, along, aside;
  JointForces kept;
} SolverJoint;

// How hard the solver works.
typedef struct Effort {
  int substeps;
  int passes;        // of solving, and of relaxing, in each
  int impact_passes; // before the first, so that a blow does not throw the bodies askew
  double hertz;      // of the contacts' springs
  bool is_deep;      // too many bodies deep for the passes to converge, so no contact may be rigid
  bool untangles;    // overlaps are ended by moving the bodies, which gives them no speed
} Effort;

// A constraint as a spring, for one length of substep.
typedef struct Softness {
  float bias_rate, mass_scale, force_scale;
} Softness;

// One pass over the constraints. Their forces are impulses divided by `seconds`.
typedef struct Pass {
  float seconds;
  bool pushes; // whether overlaps and errors are corrected
  bool is_impact;
  bool untangles;    // with no friction and no bounce
  float rigid_depth; // a contact that is shallower does not give
  Softness contact, joint;
} Pass;

// Bodies that are solved together. Body 0 stands for nothing, and one that cannot be pushed is in
// one constraint only.
typedef struct Crew {
  LIST(SolverBody) bodies;
  LIST(Acceleration) accelerations;
  IndexList owners; // for the caller
  LIST(SolverContact) contacts;
  LIST(SolverJoint) joints;
} Crew;

enum {
  SOLVER_CREWS = 15
};

typedef struct Solver {
  Crew crews[SOLVER_CREWS];
  uint32_t most_lanes;

  // Room to work in.
  LIST(SolverContact) found, sorted;
  IndexList places; // of each body in its crew
  LIST(uint64_t) body_colours;
  LIST(uint8_t) contact_colours;
  LIST(float) batches;
  LIST(SolverBody) real_bodies;
} Solver;

void solver_run(Solver *solver, Crew *crew, const Effort *effort);
void solver_free(Solver *solver);

// The contact solver, for some number of contacts at once: a batch. No body is in a batch twice.
typedef struct ContactKernel {
  uint32_t lanes;
  size_t batch_floats;
  void (*prepare)(float *batch, const SolverContact *contacts, uint32_t count,
                  const SolverBody *bodies);
  void (*recall)(float *batches, size_t count, float seconds); // the last step's forces
  void (*warm_start)(float *batches, size_t count, SolverBody *bodies);
  void (*solve)(float *batches, size_t count, SolverBody *bodies, const Pass *pass);
  void (*keep)(const float *batch, const SolverContact *contacts, uint32_t count, float seconds);
} ContactKernel;

extern const ContactKernel contact_kernel_1, contact_kernel_4;
const ContactKernel *contact_kernel_8(void); // NULL if the processor lacks AVX2

// joint_solver.c
void joint_solver_measure(SolverJoint *joint, const SolverBody *bodies); // after bodies have moved
void joint_solver_warm_start(SolverJoint *joint, SolverBody *bodies, const Pass *pass);
void joint_solver_solve(SolverJoint *joint, SolverBody *bodies, const Pass *pass);
