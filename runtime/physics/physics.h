// Rigid bodies for the world's objects.
//
// The store is the truth: physics reads what scripts wrote there at the next step, and writes its
// results back. Only a step touches the solver, so every other call is safe at any time, and none
// but those that say so can change how the simulation goes. Any number is safe too: one beyond the
// limits below is clamped.
#pragma once

#include "world/world.h"

enum {
  PHYSICS_MAX_POSITION = 1000000000,
  PHYSICS_MAX_SIZE = 10000000, // a larger shape, or one under a thousandth of a pixel, hits nothing
  PHYSICS_MAX_SPEED = 100000,
  PHYSICS_MAX_SPIN = 1000,
  PHYSICS_MAX_MASS = 1000000, // and the least is its inverse
  PHYSICS_MAX_GRAVITY = 1000000,
  PHYSICS_MAX_ANCHOR = 100000, // from a dynamic body's centre of mass
};

typedef struct Physics Physics;

typedef enum BodyType {
  BODY_DYNAMIC,
  BODY_KINEMATIC,
  BODY_STATIC,
} BodyType;

typedef struct BodySettings {
  BodyType type;
  double mass;
  double friction; // a pair uses the geometric mean
  double bounce;   // a pair uses the larger
  double gravity_scale;
  double damping;       // the rate at which velocity and spin die away, per second
  uint32_t group, hits; // bit sets: two bodies meet if each one's hits has the other's group
  bool sensor;
  bool fixed_rotation;
  bool one_way;       // solid only to what comes from above it, in its own space
  bool falls_through; // passes one-way bodies from every side
} BodySettings;

typedef enum JointKind {
  JOINT_PIVOT,
  JOINT_SPRING,
  JOINT_KINDS,
} JointKind;

typedef struct JointSettings {
  Handle other;              // slot 0 for the world. An object with no body is a nail that may move
  Vec2 anchor, other_anchor; // each in its own object's space
  bool collide;              // whether the two bodies still hit each other

  bool limited; // a pivot's angle, less the other's, stays between these
  double min_angle, max_angle;
  double motor_speed, motor_torque;

  double length, stiffness, damping; // of a spring
} JointSettings;

// Two bodies that touch. The first was spawned earlier, and the normal points toward it.
typedef struct Contact {
  Handle first, second;
  Vec2 point, normal;
} Contact;

typedef struct ContactEvent {
  Contact contact;
  bool began; // or else it ended, and either object may be gone
} ContactEvent;

Physics *physics_create(World *world);
void physics_destroy(Physics *physics);

// Forgets every body, joint and contact, for a new scene.
void physics_clear(Physics *physics);

void physics_set_gravity(Physics *physics, double x, double y);

// Gives the object a body, or changes the one that it has.
void physics_set_body(Physics *physics, uint32_t slot, const BodySettings *settings);
void physics_remove_body(Physics *physics, uint32_t slot);

// An object has at most one joint of each kind. It holds whenever both ends are in play.
void physics_set_joint(Physics *physics, uint32_t slot, JointKind kind,
                       const JointSettings *settings);
void physics_remove_joint(Physics *physics, uint32_t slot, JointKind kind);

// These do nothing unless the body is dynamic and not being recalled. Points are in world space,
// and NULL is the centre of mass. A force lasts for the next step; an impulse changes the store
// now.
void physics_add_force(Physics *physics, uint32_t slot, double x, double y, const Vec2 *point);
void physics_add_torque(Physics *physics, uint32_t slot, double torque);
void physics_add_impulse(Physics *physics, uint32_t slot, double x, double y, const Vec2 *point);

// For the next step the body ignores gravity, and starts with this velocity plus whatever the
// carrier's then turns out to be. That is how a character keeps its footing.
void physics_ride(Physics *physics, uint32_t slot, uint32_t carrier, double x, double y);

// Simulates one tick for the objects that have all the required flags. To them the rest are
// kinematic, and nothing is written to those. A touch between two of the rest makes no event.
void physics_step(Physics *physics, uint16_t required_flags);

// Takes the store as it stands, after a jump in time: no velocity is implied, and what touches now
// counts as having touched all along.
void physics_follow(Physics *physics);

// Replaces the events with the endings of touches whose bodies have left play since the step.
void physics_end_lost_contacts(Physics *physics);

// What began and ended in the last step, ordered by the spawn numbers of each pair.
uint32_t physics_event_count(const Physics *physics);
const ContactEvent *physics_event(const Physics *physics, uint32_t index);

// What touched at the end of the last step, in the same order.
uint32_t physics_contact_count(const Physics *physics);
const Contact *physics_contact(const Physics *physics, uint32_t index);
