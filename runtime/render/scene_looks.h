// The looks that take more than a few lines to draw, and what they need from scene.c.
#pragma once

#include "render/scene.h"
#include "render/texture.h"
#include "world/shape.h"

void scene_draw_shape(Renderer *renderer, const Shape *shape, const ShapeLook *look,
                      const Pose *pose);

// Draws what is seen of the sides of a shape whose foot has this pose.
void scene_draw_sides(Renderer *renderer, const Shape *shape, const ShapeLook *look,
                      const Pose *pose, double height);

void scene_draw_shadows(Renderer *renderer, const SceneWalk *walk, uint32_t slot);

void scene_draw_particles(Renderer *renderer, const Emitter *emitter, const Pose *pose,
                          double alpha);

// Leaves a quad to be drawn when the walk comes to its foot, a y in the world, in the layer of the
// object at which the walk has stopped. The matrix takes the quad to pixels.
void scene_defer(Renderer *renderer, SceneWalk *walk, Texture *texture, const Matrix *matrix,
                 const Quad *quad, const Color *color, double foot);
