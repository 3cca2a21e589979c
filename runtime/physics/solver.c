// Runs the substeps. Contacts are first coloured, so that no two of a colour share a body: within
// a colour their order cannot matter, and any number can be solved at once.
#include "physics/solver.h"

enum {
  COLOURS = 64, // a contact that gets none is solved alone
  UNTANGLING_PASSES = 8,
};

// A fifth of an overlap in each step.
static const float UNTANGLING_RATE = 12;

// Heavy damping keeps contacts from ringing.
static const double CONTACT_DAMPING_RATIO = 10;
static const double DEEP_DAMPING_RATIO = 3;
static const double JOINT_DAMPING_RATIO = 1;

// Contacts that one kernel solves.
typedef struct Run {
  const ContactKernel *kernel;
  float *batches;
  size_t batch_count;
} Run;

typedef struct Work {
  Crew *crew;
  Run runs[2];                  // the coloured contacts, and the rest
  uint32_t starts[COLOURS + 2]; // of each colour among the sorted contacts
} Work;

static Softness softness(double hertz, double damping_ratio, double seconds) {
  double omega = 2 * M_PI * hertz;
  double drag = 2 * damping_ratio + seconds * omega;
  double firmness = seconds * omega * drag;
  float share = (float)(firmness / (1 + firmness));
  return (Softness){(float)(omega / drag), share, share};
}

static const ContactKernel *widest_kernel(const Solver *solver) {
  if (solver->most_lanes >= 8 && contact_kernel_8()) {
    return contact_kernel_8();
  }
  return solver->most_lanes >= 4 ? &contact_kernel_4 : &contact_kernel_1;
}

static void sort_by_colour(Solver *solver, Work *work) {
  const Crew *crew = work->crew;
  size_t count = crew->contacts.count;
  LIST_RESERVE(solver->body_colours, crew->bodies.count);
  LIST_RESERVE(solver->contact_colours, count);
  LIST_RESERVE(solver->sorted, count);
  uint64_t *used = solver->body_colours.items;
  memset(used, 0, crew->bodies.count * sizeof *used);
  for (size_t i = 0; i < count; i++) {
    const uint32_t *bodies = crew->contacts.items[i].bodies;
    uint64_t unused = ~(used[bodies[0]] | used[bodies[1]]);
    uint64_t first = unused & -unused;
    used[bodies[0]] |= first;
    used[bodies[1]] |= first;
    uint8_t colour = unused ? (uint8_t)__builtin_ctzll(unused) : COLOURS;
    solver->contact_colours.items[i] = colour;
    work->starts[colour + 1]++;
  }
  uint32_t next[COLOURS + 1];
  for (int colour = 0; colour <= COLOURS; colour++) {
    next[colour] = work->starts[colour];
    work->starts[colour + 1] += work->starts[colour];
  }
  for (size_t i = 0; i < count; i++) {
    solver->sorted.items[next[solver->contact_colours.items[i]]++] = crew->contacts.items[i];
  }
}

static void lay_out_batches(Solver *solver, Work *work) {
  Run *runs = work->runs;
  runs[0].kernel = widest_kernel(solver);
  runs[1].kernel = &contact_kernel_1;
  for (int colour = 0; colour <= COLOURS; colour++) {
    Run *run = &runs[colour == COLOURS];
    uint32_t count = work->starts[colour + 1] - work->starts[colour];
    run->batch_count += count > 0 ? (count - 1) / run->kernel->lanes + 1 : 0;
  }
  const size_t cache_line = 64;
  size_t first_floats = runs[0].batch_count * runs[0].kernel->batch_floats;
  LIST_RESERVE(solver->batches,
               first_floats + runs[1].batch_count * runs[1].kernel->batch_floats + cache_line);
  size_t misalignment = (uintptr_t)solver->batches.items % cache_line;
  runs[0].batches = solver->batches.items + (cache_line - misalignment) / sizeof(float);
  runs[1].batches = runs[0].batches + first_floats;
}

// Fills the batches from the contacts, or with a pass, gives the contacts their forces back.
static void exchange_batches(const Solver *solver, const Work *work, const Pass *last_pass) {
  float *batch = work->runs[0].batches;
  for (int colour = 0; colour <= COLOURS; colour++) {
    const ContactKernel *kernel = work->runs[colour == COLOURS].kernel;
    uint32_t end = work->starts[colour + 1];
    for (uint32_t first = work->starts[colour]; first < end; first += kernel->lanes) {
      uint32_t count = end - first < kernel->lanes ? end - first : kernel->lanes;
      if (last_pass) {
        kernel->keep(batch, solver->sorted.items + first, count, last_pass->seconds);
      } else {
        kernel->prepare(batch, solver->sorted.items + first, count, work->crew->bodies.items);
      }
      batch += kernel->batch_floats;
    }
  }
}

static void solve(const Work *work, const Pass *pass, int passes) {
  Crew *crew = work->crew;
  for (; passes > 0; passes--) {
    for (size_t i = 0; i < crew->joints.count; i++) {
      joint_solver_solve(&crew->joints.items[i], crew->bodies.items, pass);
    }
    for (const Run *run = work->runs; run < work->runs + 2; run++) {
      run->kernel->solve(run->batches, run->batch_count, crew->bodies.items, pass);
    }
  }
}

static void warm_start(const Work *work, const Pass *pass) {
  Crew *crew = work->crew;
  for (size_t i = 0; i < crew->joints.count; i++) {
    joint_solver_warm_start(&crew->joints.items[i], crew->bodies.items, pass);
  }
  for (const Run *run = work->runs; run < work->runs + 2; run++) {
    run->kernel->warm_start(run->batches, run->batch_count, crew->bodies.items);
  }
}

static void measure_joints(Crew *crew) {
  for (size_t i = 0; i < crew->joints.count; i++) {
    joint_solver_measure(&crew->joints.items[i], crew->bodies.items);
  }
}

static void accelerate(Crew *crew, float seconds) {
  for (size_t i = 1; i < crew->bodies.count; i++) {
    SolverBody *body = &crew->bodies.items[i];
    Acceleration acceleration = crew->accelerations.items[i];
    body->vx += acceleration.x * seconds;
    body->vy += acceleration.y * seconds;
    body->spin += acceleration.spin * seconds;
  }
}

static void move(Crew *crew, float seconds) {
  for (size_t i = 1; i < crew->bodies.count; i++) {
    SolverBody *body = &crew->bodies.items[i];
    body->dx += body->vx * seconds;
    body->dy += body->vy * seconds;
    body->turn += body->spin * seconds;
  }
  measure_joints(crew);
}

static void recall_forces(const Work *work, float seconds) {
  for (const Run *run = work->runs; run < work->runs + 2; run++) {
    run->kernel->recall(run->batches, run->batch_count, seconds);
  }
}

// For what is over at once: its impulses start from nothing, and are not applied again.
static void solve_afresh(const Work *work, const Pass *pass, int passes) {
  Crew *crew = work->crew;
  recall_forces(work, 0);
  for (size_t i = 0; i < crew->joints.count; i++) {
    SolverJoint *joint = &crew->joints.items[i];
    joint->kept = *joint->forces;
    *joint->forces = (JointForces){0};
  }
  solve(work, pass, passes);
  for (size_t i = 0; i < crew->joints.count; i++) {
    *crew->joints.items[i].forces = crew->joints.items[i].kept;
  }
}

// Relaxing cannot take back all the speed that springs give to bodies that lie inside each other,
// and they would burst apart. So they are moved by velocities of their own, which are then dropped.
static void untangle(Solver *solver, const Work *work) {
  Crew *crew = work->crew;
  SolverBody *bodies = crew->bodies.items;
  LIST_RESERVE(solver->real_bodies, crew->bodies.count);
  SolverBody *real = solver->real_bodies.items;
  for (size_t i = 0; i < crew->bodies.count; i++) {
    real[i] = bodies[i];
    bodies[i].vx = bodies[i].vy = bodies[i].spin = 0;
  }
  Pass pass = {.seconds = (float)STEP_SECONDS,
               .pushes = true,
               .is_impact = true,
               .untangles = true,
               .contact = {UNTANGLING_RATE, 1, 1},
               .joint = {0, 1, 1}};
  solve_afresh(work, &pass, UNTANGLING_PASSES);
  move(crew, pass.seconds);
  for (size_t i = 0; i < crew->bodies.count; i++) {
    bodies[i].vx = real[i].vx;
    bodies[i].vy = real[i].vy;
    bodies[i].spin = real[i].spin;
  }
  for (size_t i = 0; i < crew->joints.count; i++) {
    crew->joints.items[i].impulse = (Vec2){0, 0};
  }
}

static void note_loads(Crew *crew) {
  for (size_t i = 0; i < crew->joints.count; i++) {
    const SolverJoint *joint = &crew->joints.items[i];
    JointForces *forces = joint->forces;
    forces->load = vec2_length(joint->impulse) * WORLD_TICKS_PER_SECOND;
    if (!isfinite(forces->load + forces->lock + forces->lower + forces->upper + forces->motor)) {
      *forces = (JointForces){0};
    }
  }
}

void solver_run(Solver *solver, Crew *crew, const Effort *effort) {
  Work work = {.crew = crew};
  sort_by_colour(solver, &work);
  lay_out_batches(solver, &work);
  exchange_batches(solver, &work, NULL);
  measure_joints(crew);
  if (effort->impact_passes > 0) {
    solve_afresh(&work, &(Pass){.seconds = (float)STEP_SECONDS, .is_impact = true},
                 effort->impact_passes);
  }
  if (effort->untangles) {
    untangle(solver, &work);
  }

  double seconds = STEP_SECONDS / effort->substeps;
  double damping_ratio = effort->is_deep ? DEEP_DAMPING_RATIO : CONTACT_DAMPING_RATIO;
  Pass relaxing = {.seconds = (float)seconds};
  Pass pushing = {.seconds = (float)seconds,
                  .pushes = true,
                  .rigid_depth = effort->is_deep ? 0 : (float)SLOP,
                  .contact = softness(effort->hertz, damping_ratio, seconds),
                  .joint = softness(effort->hertz, JOINT_DAMPING_RATIO, seconds)};
  if (effort->untangles) {
    pushing.rigid_depth = INFINITY;
  }
  recall_forces(&work, pushing.seconds);
  for (int substep = 0; substep < effort->substeps; substep++) {
    accelerate(crew, pushing.seconds);
    warm_start(&work, &pushing);
    solve(&work, &pushing, effort->passes);
    move(crew, pushing.seconds);
    solve(&work, &relaxing, effort->passes);
  }
  exchange_batches(solver, &work, &relaxing);
  note_loads(crew);
}

void solver_free(Solver *solver) {
  for (Crew *crew = solver->crews; crew < solver->crews + SOLVER_CREWS; crew++) {
    LIST_FREE(crew->bodies);
    LIST_FREE(crew->accelerations);
    LIST_FREE(crew->owners);
    LIST_FREE(crew->contacts);
    LIST_FREE(crew->joints);
  }
  LIST_FREE(solver->found);
  LIST_FREE(solver->sorted);
  LIST_FREE(solver->places);
  LIST_FREE(solver->body_colours);
  LIST_FREE(solver->contact_colours);
  LIST_FREE(solver->batches);
  LIST_FREE(solver->real_bodies);
}
