// The list of runs is also the queue: each run is traced in turn and adds its branches at the end.
//
// Two rules keep a beam from leaking. One that goes straight on keeps its ray and asks for the next
// crossing, so it misses none, however close. One that turns starts from a point just short of the
// surface: that lies on the stretch already found clear, so it is on the right side of everything.
#include "laser/beam.h"

#include "laser/departures.h"
#include "laser/seam.h"

// How far short, relative to the coordinates: thousands of rounding errors, yet far below a pixel.
static const double STEP_BACK = 0x1p-40;

// A few rounding errors of a stored position, relative to its coordinates.
static const double ON_STORED_SURFACE = 0x1p-21;

// How to trace one run.
typedef struct Leg {
  Ray ray;
  double begins; // the distance along the ray of the run's start
  Vec2 split_at; // the normal of the splitter that it has just come through, or zero
} Leg;

// The surface that the present run has reached.
typedef struct Contact {
  BeamQuestion question;
  Crossing crossing;
  Edge edge;
  bool leaving;     // it is on the way out of a closed shape
  double clearance; // how much further back than usual a beam that turns here must start
} Contact;

struct Beam {
  Optics *optics;
  LIST(BeamRun) runs;
  LIST(Leg) legs;
  LIST(BeamPass) passes;
  Departures departures;
  uint32_t max_runs;
  uint32_t present; // the run being traced
  Contact contact;
  bool asking; // about the contact; the run ends there unless it is told to pass
};

Beam *beam_create(Optics *optics) {
  Beam *beam = memory_new(1, sizeof *beam);
  beam->optics = optics;
  return beam;
}

void beam_destroy(Beam *beam) {
  LIST_FREE(beam->runs);
  LIST_FREE(beam->legs);
  LIST_FREE(beam->passes);
  departures_free(&beam->departures);
  memory_free(beam);
}

static void add_run(Beam *beam, Vec2 from, Leg leg, uint32_t tint) {
  LIST_PUSH(beam->runs, (BeamRun){.from = from, .direction = leg.ray.direction, .tint = tint});
  LIST_PUSH(beam->legs, leg);
}

void beam_start(Beam *beam, double x, double y, double direction_x, double direction_y,
                double range, uint32_t max_runs, uint32_t emitter) {
  beam->runs.count = beam->legs.count = beam->passes.count = 0;
  departures_clear(&beam->departures);
  beam->max_runs = max_runs;
  beam->present = 0;
  beam->asking = false;
  Ray ray;
  ray_aim(&ray, (Vec2){x, y}, (Vec2){direction_x, direction_y}, range);
  ray.blind = laser_whole_optic(beam->optics, emitter);
  add_run(beam, ray.origin, (Leg){.ray = ray}, 0);
}

// Queues a run that leaves the contact, if there is room and range for it and it is a new one.
static void add_branch(Beam *beam, Vec2 from, Leg leg, uint32_t tint) {
  Departure departure = {from, leg.ray.direction, beam->contact.crossing.spawn_number, tint};
  if (beam->runs.count < beam->max_runs && leg.ray.range > leg.begins &&
      departures_add(&beam->departures, departure)) {
    add_run(beam, from, leg, tint);
  }
}

static void go_straight(Beam *beam, uint32_t tint) {
  const Contact *contact = &beam->contact;
  Leg leg = {.ray = beam->legs.items[beam->present].ray, .begins = contact->crossing.distance};
  leg.ray.after = contact->crossing;
  if (contact->edge.kind == OPTIC_SPLITTER) {
    leg.split_at = contact->question.hit.normal;
  }
  add_branch(beam, contact->question.hit.point, leg, tint);
}

// The surface being left. A beam that heads into a circle can still meet its far side.
static Blind surface_left(const Contact *contact, Vec2 direction) {
  Crossing crossing = contact->crossing;
  if (!contact->edge.round) {
    return (Blind){crossing.spawn_number, crossing.index, crossing.index};
  }
  bool turned_back = vec2_dot(direction, contact->question.hit.normal) > 0;
  bool inwards = turned_back == contact->leaving;
  return (Blind){crossing.spawn_number, CIRCLE_ENTRY, inwards ? CIRCLE_ENTRY : CIRCLE_EXIT};
}

static void turn(Beam *beam, Vec2 direction, uint32_t tint) {
  const Contact *contact = &beam->contact;
  const Ray *arriving = &beam->legs.items[beam->present].ray;
  double distance = contact->crossing.distance;
  double scale = magnitude(arriving->origin) + magnitude(contact->edge.start) + distance;
  Ray ray = {
      .origin = ray_point(arriving, fmax(0, distance - STEP_BACK * scale - contact->clearance)),
      .direction = direction,
      .blind = surface_left(contact, direction),
      .range = arriving->range - distance,
  };
  add_branch(beam, contact->question.hit.point, (Leg){.ray = ray}, tint);
}

static void reflect(Beam *beam) {
  const BeamQuestion *at = &beam->contact.question;
  Vec2 push = vec2_scale(at->hit.normal, -2 * vec2_dot(at->direction, at->hit.normal));
  turn(beam, ray_direction(vec2_add(at->direction, push)), at->tint);
}

static void note_pass(Beam *beam) {
  const LaserHit *hit = &beam->contact.question.hit;
  BeamRun *run = &beam->runs.items[beam->present];
  if (run->pass_count == 0) {
    run->first_pass = (uint32_t)beam->passes.count;
  }
  for (uint32_t i = run->pass_count; i > 0 && beam->contact.edge.closed; i--) {
    if (beam->passes.items[run->first_pass + i - 1].slot == hit->slot) {
      return;
    }
  }
  LIST_PUSH(beam->passes, (BeamPass){hit->point, hit->normal, hit->slot});
  run->pass_count++;
}

static void end_at_contact(Beam *beam) {
  const LaserHit *hit = &beam->contact.question.hit;
  BeamRun *run = &beam->runs.items[beam->present++];
  run->to = hit->point;
  run->normal = hit->normal;
  run->slot = hit->slot;
}

static void end_at_range(Beam *beam) {
  const Ray *ray = &beam->legs.items[beam->present].ray;
  beam->runs.items[beam->present++].to = ray_point(ray, ray->range);
}

// Moves the present run on to its next surface, if it has one.
static bool find_contact(Beam *beam) {
  Leg *leg = &beam->legs.items[beam->present];
  Search search = {.ray = leg->ray};
  if (!laser_search(beam->optics, &search)) {
    return false;
  }
  Contact *contact = &beam->contact;
  contact->leaving = search_describe(&search, &contact->question.hit);
  contact->question.direction = leg->ray.direction;
  contact->question.tint = beam->runs.items[beam->present].tint;
  contact->crossing = search.nearest;
  contact->edge = *search.edge;
  contact->clearance = 0;
  leg->ray.after = search.nearest;

  Seam seam;
  if (seam_find(beam->optics, &search, &seam)) {
    contact->question.hit.normal = seam.normal;
    contact->leaving = seam.leaving;
    contact->clearance = seam.clearance;
  }
  return true;
}

// Whether this is more of the surface that has just split the beam.
static bool has_just_split(const Beam *beam) {
  const Leg *leg = &beam->legs.items[beam->present];
  const LaserHit *hit = &beam->contact.question.hit;
  return hit->distance - leg->begins < SEAM && vec2_dot(leg->split_at, hit->normal) > 1 - 1e-9;
}

static void meet_contact(Beam *beam) {
  const Contact *contact = &beam->contact;
  switch (contact->edge.kind) {
  case OPTIC_MIRROR:
    reflect(beam);
    end_at_contact(beam);
    break;
  case OPTIC_SPLITTER:
    if (!contact->leaving && !has_just_split(beam)) {
      go_straight(beam, contact->question.tint);
      reflect(beam);
      end_at_contact(beam);
    }
    break;
  case OPTIC_GLASS:
    note_pass(beam);
    break;
  case OPTIC_CUSTOM:
    beam->asking = !contact->leaving;
    break;
  default:
    end_at_contact(beam);
  }
}

const BeamQuestion *beam_advance(Beam *beam) {
  if (beam->asking) {
    beam->asking = false;
    end_at_contact(beam);
  }
  while (!beam->asking && beam->present < beam->runs.count) {
    if (find_contact(beam)) {
      meet_contact(beam);
    } else {
      end_at_range(beam);
    }
  }
  return beam->asking ? &beam->contact.question : NULL;
}

void beam_pass(Beam *beam) {
  note_pass(beam);
  beam->asking = false;
}

void beam_branch(Beam *beam, double direction_x, double direction_y, uint32_t tint) {
  Vec2 direction = ray_direction((Vec2){direction_x, direction_y});
  if (magnitude(vec2_sub(direction, beam->contact.question.direction)) < 1e-12) {
    go_straight(beam, tint);
  } else {
    turn(beam, direction, tint);
  }
}

void beam_branch_from(Beam *beam, double x, double y, double direction_x, double direction_y,
                      uint32_t tint) {
  Vec2 origin = {x, y};
  if (magnitude(vec2_sub(origin, beam->contact.question.hit.point)) == 0) {
    beam_branch(beam, direction_x, direction_y, tint);
    return;
  }
  double range = beam->legs.items[beam->present].ray.range - beam->contact.crossing.distance;
  Ray ray;
  ray_aim(&ray, origin, (Vec2){direction_x, direction_y}, range);
  // A portal's exit is worked out from stored floats, so it may lie a little behind the other
  // portal.
  ray.after.distance = fmax(ray.after.distance, ON_STORED_SURFACE * magnitude(origin));
  add_branch(beam, origin, (Leg){.ray = ray}, tint);
}

uint32_t beam_run_count(const Beam *beam) {
  return (uint32_t)beam->runs.count;
}

const BeamRun *beam_runs(const Beam *beam) {
  return beam->runs.items;
}

const BeamPass *beam_passes(const Beam *beam) {
  return beam->passes.items;
}
