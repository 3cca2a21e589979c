// Joins patches into a mesh along their seams.
#pragma once

#include "nav/patch.h"

// Makes a zeroed or used mesh one of just these patches, which must last until it is next sewn.
// Those that it already has, and that have not been cut again, stay where they are.
void sew_patches(Mesh *mesh, Patch *const *patches, size_t count, double scale);
