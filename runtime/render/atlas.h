// Packs pictures together into a few large textures, so that going from one picture to another does
// not end a batch. Each is packed when it is first drawn.
#pragma once

#include "render/internal.h"

// Fills in texture->source, packing the picture if need be. Returns false if it is too large.
bool atlas_find(Renderer *renderer, Texture *texture);

// Gives up the picture's place, if it has one.
void atlas_release(Texture *texture);

// Frees every page. No texture may have a place.
void atlas_clear(Renderer *renderer);
