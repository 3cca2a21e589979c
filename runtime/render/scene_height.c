// What makes height read: the shaded sides of a shape, and the shadows on its top.
#include <stdlib.h>

#include "render/internal.h"
#include "render/scene_looks.h"
#include "render/shapes.h"
#include "visual/shadows.h"

enum {
  CORNER_POINTS = 5
};

// The share of its colour that a side keeps. The light is above, and a little to the left.
static const double FACING_US = 0.68;
static const double FACING_LEFT = 0.2; // more than that
static const double AT_THE_FOOT = 0.7; // of what it has at the top

static const Color SHADOW = {0.03F, 0.03F, 0.1F, 1};

// An edge of the outline that faces down the screen, and so runs from right to left.
typedef struct Face {
  Vec2 right, left;
  bool joins_next; // whether another face starts at its left end
} Face;

static uint32_t rounded_outline(const Shape *shape, const ShapeLook *look, const Pose *pose,
                                Vec2 *points) {
  Vec2 half = pose_stretch_box(pose, shape->half_size);
  double radius = fmin(look->corner_radius, fmin(half.x, half.y));
  for (int corner = 0; corner < 4; corner++) {
    Vec2 centre = {(corner % 3 == 0 ? 1 : -1) * (half.x - radius),
                   (corner < 2 ? 1 : -1) * (half.y - radius)};
    for (int i = 0; i < CORNER_POINTS; i++) {
      double angle = (corner + i / (CORNER_POINTS - 1.0)) * M_PI / 2;
      Vec2 point = vec2_add(centre, vec2_rotated((Vec2){radius, 0}, angle));
      *points++ = vec2_add(pose->position, vec2_rotated(point, pose->angle));
    }
  }
  return 4 * CORNER_POINTS;
}

static uint32_t find_faces(const Shape *shape, const ShapeLook *look, const Pose *pose,
                           Face *faces) {
  Vec2 points[SHAPE_MAX_POINTS];
  bool is_rounded = shape->kind == SHAPE_RECTANGLE && look->corner_radius > 0 && pose->shear == 0;
  uint32_t count =
      is_rounded ? rounded_outline(shape, look, pose, points) : shape_outline(shape, pose, points);
  uint32_t size = is_rounded ? count : shape_piece_size(shape);
  uint32_t found = 0;
  for (uint32_t i = 0; i < count; i++) {
    const Vec2 *piece = &points[i - i % size];
    Vec2 left = piece[(i + 1) % size];
    if (left.x < points[i].x && isfinite(left.y + points[i].y)) {
      faces[found++] = (Face){points[i], left, piece[(i + 2) % size].x < left.x};
    }
  }
  return found;
}

static int compare_faces(const void *first, const void *second) {
  const Face *a = first;
  const Face *b = second;
  double nearer = (a->left.y + a->right.y) - (b->left.y + b->right.y);
  return nearer != 0 ? (nearer > 0) - (nearer < 0)
                     : (a->left.x > b->left.x) - (a->left.x < b->left.x);
}

static Color shaded(Color color, double share) {
  return (Color){(float)(color.r * share), (float)(color.g * share), (float)(color.b * share),
                 color.a};
}

// It reaches a pixel under the next face and under the top, so that no seam shows.
static void draw_face(Renderer *renderer, const Face *face, Color color, double height) {
  double pixel = 1 / matrix_scale(&renderer->state.matrix);
  Vec2 along = vec2_normalized(vec2_sub(face->left, face->right));
  Vec2 left = {face->left.x - (face->joins_next ? pixel : 0), face->left.y};
  Vec2 points[] = {face->right,
                   left,
                   {left.x, left.y - height - pixel},
                   {face->right.x, face->right.y - height - pixel}};
  double light = FACING_US - FACING_LEFT * along.y;
  Paint paint = {shaded(color, light), shaded(color, light * AT_THE_FOOT),
                 .gradient = GRADIENT_DOWN};
  shapes_polygon(renderer, points, 4, &paint);
}

void scene_draw_sides(Renderer *renderer, const Shape *shape, const ShapeLook *look,
                      const Pose *pose, double height) {
  Face faces[SHAPE_MAX_POINTS];
  uint32_t count = find_faces(shape, look, pose, faces);
  qsort(faces, count, sizeof *faces, compare_faces);
  Blend outer = canvas_set_blend(renderer, look->blend);
  for (uint32_t i = 0; i < count; i++) {
    draw_face(renderer, &faces[i], look->side, height);
  }
  canvas_set_blend(renderer, outer);
}

static void draw_shadow(void *renderer, const Shadow *shadow) {
  Paint paint = {.color = SHADOW};
  paint.color.a = (float)shadow->opacity;
  shapes_polygon(renderer, shadow->points, shadow->count, &paint);
}

void scene_draw_shadows(Renderer *renderer, const SceneWalk *walk, uint32_t slot) {
  shadows_on(walk->looks->shadows, walk->looks, slot, draw_shadow, renderer);
}
