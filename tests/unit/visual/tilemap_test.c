#include "base/random.h"
#include "maps.h"
#include "visual/tilemap_solids.h"

#include <stdio.h>

#define SHAPED(shape) TILESET("", "<tile id='0'><objectgroup>" shape "</objectgroup></tile>")

typedef struct Solids {
  TileSolid list[64];
  int count;
} Solids;

// The solids of a map's first layer, without their points. Frees the map.
static Solids solids_of(TiledMap *map, bool layer_is_solid) {
  TileSolids *solids = tilemap_solids_create(map);
  tilemap_solids_add_tiles(solids, map->layers, layer_is_solid);
  Solids result;
  const TileSolid *list = NULL;
  assert_true(tilemap_solids_finish(solids, &list, &result.count, &map_error));
  for (int i = 0; i < result.count; i++) {
    result.list[i] = list[i];
  }
  tilemap_solids_destroy(solids);
  tiled_free(map);
  return result;
}

static void assert_solid(const TileSolid *solid, TileSolidKind kind, Vec2 centre, Vec2 size) {
  assert_int_equal(solid->kind, kind);
  assert_near(vec2_distance(solid->centre, centre), 0, 0);
  assert_near(vec2_distance(solid->size, size), 0, 0);
}

TEST(a_floor_is_one_box_across_chunks) {
  Solids solids = solids_of(
      READ_MAP(MAP("infinite='1' width='2' height='2'",
                   TILESET("", "") CSV("<chunk>1,2,3,4</chunk><chunk x='-2'>0,5,0,6</chunk>"))),
      true);
  assert_int_equal(solids.count, 1);
  assert_solid(solids.list, TILE_SOLID_BOX, (Vec2){8, 16}, (Vec2){48, 32});
}

TEST(collision_boxes_merge_and_follow_their_tiles_flips) {
  // A slab along the top: twice as it is, then flipped down, then turned to the right side.
  Solids solids =
      solids_of(READ_MAP(MAP("width='5' height='1'", SHAPED("<object width='16' height='4'/>")
                                                         CSV("1,1,1073741825,2684354561,2"))),
                false);
  assert_int_equal(solids.count, 3);
  assert_solid(&solids.list[0], TILE_SOLID_BOX, (Vec2){16, 2}, (Vec2){32, 4});
  assert_solid(&solids.list[1], TILE_SOLID_BOX, (Vec2){40, 14}, (Vec2){16, 4});
  assert_solid(&solids.list[2], TILE_SOLID_BOX, (Vec2){62, 8}, (Vec2){4, 16});
}

TEST(each_kind_of_collision_shape_is_kept) {
  Solids solids = solids_of(
      READ_MAP(MAP("width='1' height='1'",
                   SHAPED("<object x='2' width='8' height='8'><ellipse/></object>"
                          "<object><polyline points='0,0 6,8'/></object><object><point/></object>"
                          "<object><polygon points='0,16 16,0 16,16'/></object>") CSV("1"))),
      true);
  assert_int_equal(solids.count, 3);
  assert_solid(&solids.list[0], TILE_SOLID_CIRCLE, (Vec2){6, 4}, (Vec2){8, 8});
  assert_solid(&solids.list[1], TILE_SOLID_SEGMENT, (Vec2){3, 4}, (Vec2){6, 8});
  assert_solid(&solids.list[2], TILE_SOLID_POLYGON, (Vec2){8, 8}, (Vec2){16, 16});
}

TEST(merged_boxes_cover_each_solid_cell_once_and_no_other) {
  Random random = {8};
  for (int round = 0; round < 50; round++) {
    char numbers[129] = "";
    for (int i = 0; i < 64; i++) {
      snprintf(numbers + 2 * i, 3, "%d ", random_below(&random, 3) > 0);
    }
    char text[512];
    snprintf(text, sizeof text, MAP("width='8' height='8'", TILESET("", "") CSV("%s")), numbers);
    Solids solids = solids_of(READ_MAP(text), true);
    for (int i = 0; i < 64; i++) {
      int row = i / 8;
      int covers = 0;
      for (const TileSolid *box = solids.list; box < solids.list + solids.count; box++) {
        covers += fabs(i % 8 * 16 + 8 - box->centre.x) < box->size.x / 2 &&
                  fabs(row * 16 + 8 - box->centre.y) < box->size.y / 2;
      }
      assert_int_equal(covers, numbers[2 * i] - '0');
    }
  }
}

TEST(only_what_reaches_the_view_is_found) {
  TiledMap *map = READ_MAP(MAP("width='4' height='3'", TILESET("", "<tileoffset x='32' y='0'/>")
                                                           CSV("1,1,1,1, 2,3,4,5, 1,1,1,1")));
  TileFinder *finder = tilemap_finder_create(map);
  size_t count = 0;
  const TilePiece *pieces =
      tilemap_find(finder, map->layers, &(Box){{50, 20}, {60, 30}}, 0, &count);
  assert_int_equal(count, 1);
  assert_true(pieces->quad.x == 48 && pieces->quad.y == 16 && pieces->quad.source_x == 32);
  tilemap_finder_destroy(finder);
  tiled_free(map);
}

TEST(an_animation_changes_frame_on_the_millisecond_and_loops) {
  TiledMap *map =
      READ_MAP(MAP("width='1' height='1'",
                   TILESET("", "<tile id='0'><animation><frame tileid='1' duration='100'/>"
                               "<frame tileid='3' duration='50'/></animation></tile>")));
  const int ticks_and_tiles[][2] = {{0, 1}, {5, 1}, {6, 3}, {8, 3}, {9, 1}, {9006, 3}};
  for (size_t i = 0; i < sizeof ticks_and_tiles / sizeof *ticks_and_tiles; i++) {
    TilePiece piece;
    tilemap_cell_piece(map, 1 << TILED_CELL_SHIFT, 0, 0, ticks_and_tiles[i][0] / 60.0, &piece);
    assert_near(piece.quad.source_x, 16 * ticks_and_tiles[i][1], 0);
  }
  tiled_free(map);
}

TEST(isometric_points_and_coordinates_agree) {
  TiledMap *map = READ_MAP("<map orientation='isometric' width='4' height='3' tilewidth='32' "
                           "tileheight='16'/>");
  Vec2 point;
  Vec2 back;
  tilemap_point(map, 2, 1, &point);
  tilemap_coordinates(map, point.x, point.y, &back);
  assert_true(point.x == 64 && point.y == 24 && back.x == 2 && back.y == 1);
  tiled_free(map);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_floor_is_one_box_across_chunks),
      cmocka_unit_test(collision_boxes_merge_and_follow_their_tiles_flips),
      cmocka_unit_test(each_kind_of_collision_shape_is_kept),
      cmocka_unit_test(merged_boxes_cover_each_solid_cell_once_and_no_other),
      cmocka_unit_test(only_what_reaches_the_view_is_found),
      cmocka_unit_test(an_animation_changes_frame_on_the_millisecond_and_loops),
      cmocka_unit_test(isometric_points_and_coordinates_agree),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
