// Where two convex parts press on each other, or soon may.
#pragma once

#include "physics/collider.h"

// Parts that are further apart than this have no overlap, and bodies that touched have parted.
static const double PARTED = 0.5;

// Corners that catch each other by less than this slip past, so a box slides from crate to crate.
static const double GRAZE = 0.25;

enum {
  NO_FACE = -1
};

typedef struct Overlap {
  Vec2 normal;    // from the first part to the second
  Vec2 points[2]; // midway between the surfaces, in order along vec2_across(normal)
  double gaps[2]; // negative where they overlap
  int count;
  int faces[2]; // for each part, the face that the normal is taken from, or NO_FACE
} Overlap;

bool overlap_find(const Part *a, const Part *b, double graze, Overlap *overlap);

// The same, with the normal of one chosen face of the first part.
bool overlap_with_face(const Part *a, int face, const Part *b, Overlap *overlap);

// Makes the first part the second.
void overlap_flip(Overlap *overlap);

static inline int overlap_deepest(const Overlap *overlap) {
  return overlap->count == 2 && overlap->gaps[1] < overlap->gaps[0];
}

// How far a point is outside the part, and the way out. It sets the face, if one is nearest.
Gap part_gap(const Part *part, Vec2 point, int *face);

static inline Vec2 part_face_end(const Part *part, int face) {
  return part->points[(uint32_t)face + 1 < part->count ? face + 1 : 0];
}
