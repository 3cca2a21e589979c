// Follows a beam through the optics, as a list of straight runs in breadth-first order.
//
// A trace pauses at each custom optic: beam_advance returns a question, and the caller answers with
// beam_pass, with beam_branch as often as it likes, or with nothing to stop the run there. In the
// meantime it may cast, trace another Beam or change the world. A Beam keeps its memory, so tracing
// with it again allocates nothing.
//
// A closed splitter or custom optic acts where a beam enters it and lets it out freely.
#pragma once

#include "laser/laser.h"

enum {
  BEAM_MAX_RUNS = 100000
};

typedef struct BeamRun {
  Vec2 from, to;
  Vec2 direction;
  Vec2 normal;   // at `to`, when an optic ended the run
  uint32_t slot; // that optic, or 0 at the end of the range
  uint32_t tint; // the caller's number for the run's colour
  uint32_t first_pass, pass_count;
} BeamRun;

// Where a run first went through glass, or through a custom optic that let it pass.
typedef struct BeamPass {
  Vec2 point, normal;
  uint32_t slot;
} BeamPass;

typedef struct BeamQuestion {
  LaserHit hit;
  Vec2 direction;
  uint32_t tint;
} BeamQuestion;

typedef struct Beam Beam;

Beam *beam_create(Optics *optics);
void beam_destroy(Beam *beam);

// Begins a trace with tint 0, dropping any earlier one. `range` is the finite length along each
// branch, and max_runs is from 1 to BEAM_MAX_RUNS. The first run ignores the optic in the slot
// `emitter`, unless that is 0. Here and below, a direction is finite and not zero.
void beam_start(Beam *beam, double x, double y, double direction_x, double direction_y,
                double range, uint32_t max_runs, uint32_t emitter);

// Traces on to the next custom optic. NULL once the beam is complete.
const BeamQuestion *beam_advance(Beam *beam);

// Answers: the run goes on as through glass.
void beam_pass(Beam *beam);

// Answers: a new run leaves from the point that was hit, or from another.
void beam_branch(Beam *beam, double direction_x, double direction_y, uint32_t tint);
void beam_branch_from(Beam *beam, double x, double y, double direction_x, double direction_y,
                      uint32_t tint);

// The complete beam, valid until the next beam_start. Runs index the passes.
uint32_t beam_run_count(const Beam *beam);
const BeamRun *beam_runs(const Beam *beam);
const BeamPass *beam_passes(const Beam *beam);
