// Objects and templates. An instance starts as a copy of its template, and each field that it has
// replaces the copy's.
#include "formats/tiled_reader.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const TiledObject BLANK = {.name = "", .class_name = "", .opacity = 1, .visible = true};

static const char *const BLANKS = " \t\r\n";

// XML writes points as "x,y x,y".
static size_t parse_points(TiledReader *reader, Node element, Vec2 *points) {
  const char *text = tiled_text(reader, element, "points", "");
  const char *end = text + strlen(text);
  size_t count = 0;
  for (text += strspn(text, BLANKS); *text && count <= TILED_POINT_LIMIT; count++) {
    Vec2 *point = &points[count];
    size_t x_size = number_parse(text, (size_t)(end - text), &point->x);
    const char *y_text = x_size > 0 && text[x_size] == ',' ? text + x_size + 1 : end;
    size_t y_size = number_parse(y_text, (size_t)(end - y_text), &point->y);
    if (y_size == 0 || fabs(point->x) > INT_MAX || fabs(point->y) > INT_MAX) {
      tiled_fail(reader, element, "point %zu is broken; expected points like \"0,0 16,-8\"",
                 count + 1);
      return 0;
    }
    text = y_text + y_size + strspn(y_text + y_size, BLANKS);
  }
  return count;
}

static void read_points(TiledReader *reader, Node node, TiledObject *object) {
  Vec2 points[TILED_POINT_LIMIT + 1];
  size_t count = 0;
  if (node.file->is_xml) {
    count = parse_points(reader, node, points);
  } else {
    NodeList list = {node, NULL};
    TILED_EACH(reader, point, list) {
      if (count <= TILED_POINT_LIMIT) {
        points[count++] = tiled_pair(reader, point, "x", "y", (Vec2){0, 0});
      }
    }
  }
  if (count > TILED_POINT_LIMIT) {
    tiled_fail(reader, node, "this shape has more than the limit of %d points; split it",
               TILED_POINT_LIMIT);
  }
  object->points = tiled_keep(reader, points, count * sizeof *points);
  object->point_count = (int)count;
}

static const TiledText *read_text(TiledReader *reader, Node node) {
  static const char *const across[] = {"left", "center", "right", "justify", NULL};
  static const char *const down[] = {"top", "center", "bottom", NULL};
  TiledText *text = tiled_allocate(reader, 1, sizeof *text);
  text->text = tiled_name(reader, node, node.file->is_xml ? "" : "text", "");
  text->size = tiled_integer(reader, node, "pixelsize", 1, SHRT_MAX, 16);
  text->color = tiled_color(reader, tiled_member(node, "color"), (Color){0, 0, 0, 1});
  text->align.x = tiled_choice(reader, node, "halign", across) % 3 / 2.0;
  text->align.y = tiled_choice(reader, node, "valign", down) / 2.0;
  text->wrap = tiled_flag(reader, tiled_member(node, "wrap"), false);
  return text;
}

static void read_shape(TiledReader *reader, Node node, TiledObject *object) {
  static const char *const keys[] = {
      [TILED_ELLIPSE] = "ellipse", [TILED_CAPSULE] = "capsule",   [TILED_POINT] = "point",
      [TILED_POLYGON] = "polygon", [TILED_POLYLINE] = "polyline", [TILED_TEXT] = "text",
  };
  for (TiledShape shape = TILED_ELLIPSE; shape <= TILED_TEXT; shape++) {
    Node member = tiled_member(node, keys[shape]);
    if (!member.value || member.value->type == JSON_FALSE) {
      continue;
    }
    object->shape = shape;
    if (shape == TILED_POLYGON || shape == TILED_POLYLINE) {
      read_points(reader, member, object);
    } else if (shape == TILED_TEXT) {
      object->text = read_text(reader, member);
    }
  }
}

static void read_fields(TiledReader *reader, Node node, TiledObject *object) {
  object->id = tiled_integer(reader, node, "id", 0, INT_MAX, 0);
  object->name = tiled_name(reader, node, "name", object->name);
  object->class_name = tiled_class(reader, node, object->class_name);
  object->position = tiled_pair(reader, node, "x", "y", (Vec2){0, 0});
  object->size = tiled_pair(reader, node, "width", "height", object->size);
  Node rotation = tiled_member(node, "rotation");
  if (rotation.value) {
    object->angle = tiled_number(reader, rotation, INT_MAX, 0) / 180 * M_PI;
  }
  object->opacity = tiled_opacity(reader, node, object->opacity);
  object->visible = tiled_flag(reader, tiled_member(node, "visible"), object->visible);
  object->template_properties = object->properties;
  object->properties = tiled_read_properties(reader, node);
  read_shape(reader, node, object);
}

static void read_cell(TiledReader *reader, Node node, GidRanges gids, TiledObject *object) {
  Node field = tiled_member(node, "gid");
  uint32_t gid = (uint32_t)(int64_t)tiled_number(reader, field, UINT32_MAX, 0);
  if (gid != 0) {
    object->cell = tiled_cell(reader, gids, gid, field);
  }
}

static const TiledObject *read_template(TiledReader *reader, TiledFile *file) {
  if (!file->original) {
    Node node = tiled_member(file->root, "object");
    Node tileset = tiled_member(file->root, "tileset");
    GidRange range = tileset.value ? tiled_read_tileset(reader, tileset) : (GidRange){0};
    TiledObject *object = tiled_keep(reader, &BLANK, sizeof BLANK);
    read_fields(reader, node, object);
    read_cell(reader, node, (GidRanges){&range, tileset.value ? 1 : 0}, object);
    file->original = object;
  }
  return file->original;
}

// Making a shape of a polygon takes time by the square of its points.
static size_t template_weight(const TiledObject *original) {
  size_t points = (size_t)original->point_count;
  return tiled_properties_weight(original->properties) + points + points * points / 256 +
         tiled_text_weight(original->name) + tiled_text_weight(original->class_name) +
         (original->text ? tiled_text_weight(original->text->text) : 0);
}

static void inherit_from_tile(TiledReader *reader, Node node, TiledObject *object) {
  const TiledTile *tile = &reader->tiles.items[(object->cell >> TILED_CELL_SHIFT) - 1];
  tiled_inherit(reader, node,
                tiled_properties_weight(tile->properties) + tiled_text_weight(tile->class_name));
  object->shape = TILED_TILE;
  object->class_name = *object->class_name ? object->class_name : tile->class_name;
  object->size.x = object->size.x != 0 ? object->size.x : tile->width;
  object->size.y = object->size.y != 0 ? object->size.y : tile->height;
}

static TiledObject read_object(TiledReader *reader, Node node, bool shapes_only) {
  TiledFile *file =
      shapes_only ? NULL : tiled_file(reader, tiled_member(node, "template"), TILED_TEMPLATE_FILE);
  TiledObject object = file ? *read_template(reader, file) : BLANK;
  tiled_inherit(reader, node, template_weight(&object));
  read_fields(reader, node, &object);
  if (!shapes_only) {
    read_cell(reader, node, reader->gids, &object);
  }
  if (object.cell != 0) {
    inherit_from_tile(reader, node, &object);
  }
  TiledClass *class = tiled_find_class(reader, object.class_name, "object");
  object.class_properties = tiled_with_defaults(reader, class, node, (TiledProperties){0});
  return object;
}

TiledObject *tiled_read_objects(TiledReader *reader, Node layer, bool shapes_only, int *count) {
  NodeList list = tiled_list(layer, "objects", "object");
  size_t listed = tiled_count(reader, list);
  *count = 0;
  reader->object_total += listed;
  if (reader->object_total > TILED_OBJECT_LIMIT) {
    tiled_fail(reader, layer, "the map has more than the limit of %d objects; split it",
               TILED_OBJECT_LIMIT);
    return NULL;
  }
  TiledObject *objects = tiled_allocate(reader, listed, sizeof *objects);
  TILED_EACH(reader, node, list) {
    objects[(*count)++] = read_object(reader, node, shapes_only);
  }
  return objects;
}
