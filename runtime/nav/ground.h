// The open ground within a box: the walkable shapes joined, less the obstacles, less a radius.
#pragma once

#include "nav/outline.h"

// One closed outline of an object, in pixels and clockwise on screen.
typedef struct Piece {
  Box box;
  uint64_t digest; // of its corners and its role
  const Vec2 *corners;
  uint32_t count;
  bool is_floor;
  bool is_flat;  // it has no area: as an obstacle it is a thin wall, and as a floor nothing
  bool is_blunt; // it can give the walls no corner sharper than a right angle
} Piece;

typedef LIST(const Piece *) Pieces;

// What a mesh is made for.
typedef struct Gauge {
  double radius; // pixels
  double scale;  // grid steps to a pixel
} Gauge;

// Describes at least two corners, which must outlive the piece.
Piece ground_piece(const Vec2 *corners, uint32_t count, bool is_floor);

// In pixels, all that can affect the ground in a box of grid steps. That is less where every piece
// within the larger answer is blunt.
Box ground_surroundings(Gauge gauge, Box box, bool is_blunt);

// Where in the box the centre of an agent can be. The pieces are all those in the surroundings.
Outline ground_trace(Gauge gauge, Box box, Box surroundings, const Pieces *pieces);
