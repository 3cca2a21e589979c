// Rigid bodies for the world's objects.
//
// The store is the truth: physics reads what scripts wrote there at the next step, and writes its
// results back. Only a step touches the solver, so every other call is safe at any time, and none
// but those that say so can change how the simulation goes. Any number is safe too: one beyond the
// limits below is clamped.
#pragma once

#include "base/snapshot.h"
#include "world/world.h"

enum {
  PHYSICS_MAX_POSITION = 1000000000,
  PHYSICS_MAX_SIZE = 10000000, // a larger shape, or one under a thousandth of a pixel, hits nothing
  PHYSICS_MAX_SPEED = 100000,
  PHYSICS_MAX_SPIN = 1000,
  PHYSICS_MAX_MASS = 1000000, // and the least is its inverse
  PHYSICS_MAX_GRAVITY = 1000000,
  PHYSICS_MAX_ANCHOR = 100000, // from a dynamic body's centre of mass

  // How many pairs of bodies may be within a few pixels of each other: the first number, and the
  // second for each body. As many pairs of convex parts may touch.
  PHYSICS_MAX_PAIRS = 250000,
  PHYSICS_PAIRS_PER_BODY = 32,
};

typedef struct Physics Physics;

typedef enum BodyType {
  BODY_DYNAMIC,
  BODY_KINEMATIC,
  BODY_STATIC,
} BodyType;

typedef struct BodySettings {
  BodyType type;
  uint32_t group,
      hits; // a bit, and a set: two bodies meet if each one's hits has the other's group
  bool sensor;
  bool fixed_rotation;
  bool one_way;       // solid only to what comes from above it, in its own space
  bool falls_through; // passes one-way bodies from every side
  bool bullet;        // it and another dynamic body both stop where their paths cross
  double height;      // it fills z to z + height; with 0 it ignores z, and is at every height
  double friction;    // a pair uses the geometric mean
  double bounce;      // a pair uses the larger
  double mass;
  double gravity_scale;
  double damping;     // the rate at which velocity and spin die away, per second
  double step_height; // how far above or below its foot a top may be for it to step there
} BodySettings;

typedef enum JointKind {
  JOINT_PIVOT,
  JOINT_SPRING,
  JOINT_ROPE,
  JOINT_WELD,
  JOINT_SLIDER,
  JOINT_WHEEL,
  JOINT_KINDS,
} JointKind;

typedef struct JointSettings {
  Handle other;              // slot 0 for the world. An object with no body is a nail that may move
  Vec2 anchor, other_anchor; // each in its own object's space
  bool collide;              // whether the two bodies still hit each other
  double break_force;        // 0 if it never breaks

  double angle; // that a weld or slider keeps: the body's less the other's
  Vec2 axis;    // of a slider or wheel, in the other's space

  // On a pivot's angle less the other's, or on how far a slider or wheel is along its axis.
  bool limited;
  double lower, upper;

  double motor_speed, motor_strength; // a slider's is a force, and the others' a torque
  double length;                      // of a rope, or of a spring at rest
  double stiffness, damping;          // of a spring or a wheel
} JointSettings;

// Two bodies that touch. The first was spawned earlier, and the normal points toward it.
typedef struct Contact {
  Handle first, second;
  Vec2 point, normal;
  double point_z, normal_z; // where one stands on the other, the normal is along z alone
} Contact;

typedef struct ContactEvent {
  Contact contact;
  bool began; // or else it ended, and either object may be gone
} ContactEvent;

typedef struct BrokenJoint {
  Handle owner, body;    // the joint's object, and the one that it held
  uint64_t spawn_number; // of the owner
  JointKind kind;
  double force;
} BrokenJoint;

// The rates of a kinematic body that only report a script's moves, and do not move it.
typedef enum ImpliedRate {
  IMPLIED_X = 1 << 0,
  IMPLIED_Y = 1 << 1,
  IMPLIED_SPIN = 1 << 2,
  IMPLIED_ALL = 7,
} ImpliedRate;

typedef struct ImpliedChange {
  uint32_t slot, rates;
} ImpliedChange;

// What the last step has to tell, besides its contact events.
typedef struct StepReport {
  const BrokenJoint *broken; // in spawn order. Each holds nothing until it is set again
  const ImpliedChange *implied;
  uint32_t broken_count, implied_count;
  uint32_t crowded; // the slot of a body that was refused a pair for the limit above, or 0
} StepReport;

Physics *physics_create(World *world);
void physics_destroy(Physics *physics);

// Forgets every body, joint and contact, for a new scene.
void physics_clear(Physics *physics);

// All of the module's state, which has no pointers in it. Once the world is as it was when the
// state was saved, loading it makes the simulation go on with the same bits.
void physics_save(const Physics *physics, Snapshot *snapshot);
void physics_load(Physics *physics, Snapshot *snapshot);

// The solver works on up to 1, 4 or 8 contacts at once, and by default on as many as the processor
// can. The results are the same bits.
void physics_limit_lanes(Physics *physics, uint32_t lanes);

void physics_set_gravity(Physics *physics, double x, double y);
void physics_set_gravity_z(Physics *physics, double z);

// Gives the object a body, or changes the one that it has. None of these writes a velocity.
void physics_set_body(Physics *physics, uint32_t slot, const BodySettings *settings);
void physics_set_implied(Physics *physics, uint32_t slot, uint32_t rates);
void physics_remove_body(Physics *physics, uint32_t slot);

// Zeroes these rates of the object in the store.
void physics_halt(Physics *physics, uint32_t slot, uint32_t rates);

// An object has at most one joint of each kind. It holds the object's body, or else that of its
// nearest ancestor with one, whenever both ends are in play.
void physics_set_joint(Physics *physics, uint32_t slot, JointKind kind,
                       const JointSettings *settings);
void physics_remove_joint(Physics *physics, uint32_t slot, JointKind kind);

// These do nothing unless the body is dynamic and not being recalled. Points are in world space,
// and NULL is the centre of mass. A force lasts for the next step; an impulse changes the store
// now. Those along z need a body with a height.
void physics_add_force(Physics *physics, uint32_t slot, double x, double y, const Vec2 *point);
void physics_add_force_z(Physics *physics, uint32_t slot, double z);
void physics_add_torque(Physics *physics, uint32_t slot, double torque);
void physics_add_impulse(Physics *physics, uint32_t slot, double x, double y, const Vec2 *point);
void physics_add_impulse_z(Physics *physics, uint32_t slot, double z);

// For the next step the body ignores gravity, and starts with this velocity plus whatever the
// carrier's then turns out to be. That is how a character keeps its footing.
void physics_ride(Physics *physics, uint32_t slot, uint32_t carrier, double x, double y);

// Simulates one tick for the objects that have all the required flags. To them the rest are
// kinematic, and nothing is written to those. A touch between two of the rest makes no event.
void physics_step(Physics *physics, uint16_t required_flags);

// What the last step has to tell. It is always at the same address.
const StepReport *physics_report(const Physics *physics);

// Takes the store as it stands, after a jump in time: no move is read into the difference, and what
// touches now counts as having touched all along.
void physics_follow(Physics *physics);

// Right after that, says otherwise of two objects: the next step has an event if it finds them
// different. Returns false unless they are two bodies in play that are near enough to meet.
bool physics_set_touching(Physics *physics, uint32_t first, uint32_t second, bool touching);

// Replaces the events with the endings of touches whose bodies have left play since the step.
void physics_end_lost_contacts(Physics *physics);

// What began and ended in the last step, ordered by the spawn numbers of each pair.
uint32_t physics_event_count(const Physics *physics);
const ContactEvent *physics_event(const Physics *physics, uint32_t index);

// These list what touched at the end of the last step, in the same order, and return how many
// there are: everywhere, or on one body. physics_contact reads the last list.
uint32_t physics_contact_count(Physics *physics);
uint32_t physics_contact_count_of(Physics *physics, uint32_t slot);
const Contact *physics_contact(const Physics *physics, uint32_t index);
