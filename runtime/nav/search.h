// The true shortest path across a mesh, by Polyanya (Cui, Harabor and Grastien, 2017).
#pragma once

#include "nav/mesh.h"

// Working memory, for any number of searches on any meshes. Nothing carries over between them.
typedef struct Search Search;

Search *search_create(void);
void search_destroy(Search *search);

// Returns how many points the path has, both ends included, or 0 if there is none shorter than the
// limit. They are in pixels, and valid until the next search.
uint32_t search_path(Search *search, Mesh *mesh, Vec2 from, Vec2 to, double limit,
                     const Vec2 **points);
