// The ground for one radius, as a tree of boxes that are halved until each has few corners.
//
// The tree depends only on the pieces that it was last given. It is kept so that, when they change,
// only the patches near the change are baked again.
#pragma once

#include "nav/ground.h"
#include "nav/mesh.h"

typedef struct Patches Patches;

Patches *patches_create(double radius);
void patches_destroy(Patches *patches);

// Brings the mesh up to date, and returns how many patches that baked. The box holds all the
// floors. The list is used as working room, and is as it was afterwards.
uint32_t patches_update(Patches *patches, Pieces *pieces, Box floors);

Mesh *patches_mesh(Patches *patches);
