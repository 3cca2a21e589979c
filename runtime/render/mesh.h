// Triangles with a colour and a place in a picture at each corner. Their edges are not smoothed, so
// those that share one leave no seam.
#pragma once

#include "render/texture.h"

typedef struct MeshVertex {
  Vec2 position; // local
  Vec2 uv;       // from 0 to 1 across the piece, which repeats beyond that
  Color color;
} MeshVertex;

typedef struct Mesh {
  MeshVertex *vertices;
  uint32_t *indices; // three for each triangle
  uint32_t index_count;
  Texture *texture; // NULL for plain white
  Quad piece;       // of the texture; only its source and flips count
} Mesh;

// Draws the mesh multiplied by the colour, with the canvas's shader if it has one.
void mesh_draw(Renderer *renderer, const Mesh *mesh, const Color *color);
