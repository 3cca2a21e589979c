// The looks that take more than a few lines to draw, for scene.c.
#pragma once

#include "render/renderer.h"
#include "visual/looks.h"
#include "world/shape.h"

void scene_draw_shape(Renderer *renderer, const Shape *shape, const ShapeLook *look,
                      const Pose *pose);

void scene_draw_particles(Renderer *renderer, const Emitter *emitter, const Pose *pose,
                          double alpha);
