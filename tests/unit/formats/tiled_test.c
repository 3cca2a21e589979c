#include "maps.h"

// NOLINTNEXTLINE(bugprone-macro-parentheses): the body is a string to join
#define SMALL(body) MAP("width='2' height='2'", TILESET("", "") body)
#define PACKED(compression, text)                                                                  \
  SMALL("<layer><data encoding='base64' compression='" compression "'>" text "</data></layer>")
#define JSON_MAP(layer)                                                                            \
  "{\"width\": 2, \"height\": 2, \"tilewidth\": 16, \"tileheight\": 16, \"tilesets\": ["           \
  "{\"firstgid\": 1, \"tilewidth\": 16, \"tileheight\": 16, \"image\": \"set.png\"}],"             \
  "\"layers\": [" layer "]}"

TEST(every_spelling_of_tile_data_gives_the_same_cells) {
  const char *const texts[] = {
      SMALL(CSV("\r\n1,2,\r\n0,2147483651\r\n")),
      SMALL("<layer><data><tile gid='1'/><tile gid='2'/><tile/><tile "
            "gid='2147483651'/></data></layer>"),
      PACKED("", "\n AQAAAAIAAAAAAAAAAwAAgA==\n"),
      PACKED("zlib", "eJxjZGBgYGKAAGYGhgYAAMQAhw=="),
      PACKED("gzip", "H4sIAAAAAAAAA2NkYGBgYoAAZgaGBgCVaOVREAAAAA=="),
      PACKED("zstd", "KLUv/QRYgQAAAQAAAAIAAAAAAAAAAwAAgCeJdEA="),
      JSON_MAP("{\"type\": \"tilelayer\", \"data\": [1, 2, 0, 2147483651]}"),
      JSON_MAP("{\"type\": \"tilelayer\", \"encoding\": \"base64\", \"compression\": \"zlib\","
               "\"data\": \"eJxjZGBgYGKAAGYGhgYAAMQAhw==\"}"),
  };
  for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
    TiledMap *map = READ_MAP(texts[i]);
    assert_non_null(map);
    const TiledRun *runs = map->layers[0].runs;
    assert_int_equal(runs[0].cells[1], 2 << TILED_CELL_SHIFT);
    assert_int_equal(runs[1].cells[0], 0);
    assert_int_equal(runs[1].cells[1], 3 << TILED_CELL_SHIFT | TILED_FLIP_X);
    tiled_free(map);
  }
}

TEST(groups_pass_their_settings_down) {
  TiledMap *map = READ_MAP(
      SMALL("<group offsetx='3' opacity='0.5' parallaxy='0.5' visible='0' tintcolor='#ff0000'>"
            "<unknown/><imagelayer offsetx='4' opacity='0.5' parallaxy='0.5'/></group>"));
  const TiledLayer *layer = &map->layers[1];
  assert_true(map->layer_count == 2 && layer->group == 0 && !layer->visible);
  assert_true(layer->offset.x == 7 && layer->parallax.y == 0.25);
  assert_true(layer->tint.r == 1 && layer->tint.g == 0 && layer->tint.a == 0.25);
  tiled_free(map);
}

TEST(a_template_has_its_own_tileset_and_folder) {
  TiledMap *map = READ_MAP(
      SMALL("<objectgroup><object template='..\\kit\\.\\coin.tx' x='5' width='9'/></objectgroup>"),
      "kit/coin.tx",
      "<template><tileset firstgid='1' source='art/items.tsj'/><object name='c' "
      "gid='3'/></template>",
      "kit/art/items.tsj",
      "{\"tilewidth\": 64, \"tiles\": [{\"id\": 2, \"class\": \"coin\", \"image\": "
      "\"../c.png\"}]}");
  const TiledObject *object = &map->layers[0].objects[0];
  const TiledTile *tile = &map->tiles[(object->cell >> TILED_CELL_SHIFT) - 1];
  assert_string_equal(map->images[tile->image].path, "kit/c.png");
  assert_string_equal(object->name, "c");
  assert_string_equal(object->class_name, "coin");
  assert_true(object->position.x == 5 && object->size.x == 9 && object->size.y == 32);
  tiled_free(map);
}

TEST(properties_keep_their_types) {
  TiledMap *map =
      READ_MAP(SMALL("<properties><property name='a' type='color' value='#80ff0000'/>"
                     "<property name='b'>two\r\nlines &amp; é</property>"
                     "<property name='c' type='class'><properties>"
                     "<property name='d' type='file' value='../x.wav'/></properties></property>"
                     "<property name='e' type='list'><item type='float' value='1.5'/></property>"
                     "</properties>"));
  const TiledProperty *items = map->properties.items;
  assert_string_equal(items[0].text, "#ff000080");
  assert_string_equal(items[1].text, "two\nlines & é");
  assert_string_equal(items[2].members.items[0].text, "x.wav");
  assert_near(items[3].members.items[0].number, 1.5, 0);
  tiled_free(map);
}

TEST(objects_are_drawn_from_the_top_down_unless_told_otherwise) {
  TiledMap *map = READ_MAP(
      SMALL("<objectgroup><object id='1' y='9'/><object id='2'/><object id='3'/></objectgroup>"
            "<objectgroup draworder='index'><object id='4' y='9'/><object id='5'/></objectgroup>"));
  const TiledObject *sorted = map->layers[0].objects;
  assert_true(sorted[0].id == 2 && sorted[1].id == 3 && sorted[2].id == 1);
  assert_int_equal(map->layers[1].objects[0].id, 4);
  tiled_free(map);
}

TEST(bad_maps_are_refused_by_name) {
  const char *const cases[][2] = {
      {SMALL(CSV("1,2,3,9")), "gid 9 is out of range"},
      {SMALL(CSV("1,2,3,9")), "(at column 1, row 1)"},
      {SMALL(CSV("1,2,3")), "has 3 tiles, but its width and height call for 4"},
      {SMALL(CSV("1,2,x,4")), "entry 3 of the CSV"},
      {PACKED("gzip", "H4sIAAAAAAAAA2NkYGBg"), "damaged or cut short"},
      {PACKED("gzip", "H4sIAAAAAAACA+3BMQEAAADCoPVPbQ0PoAAAAAAAAAAAAAAAAAAAAAAAAAB4MAJTL5cgTgAA"),
       "unpacks to more than"},
      {PACKED("zstd", "KLUv/QRoTAAACAABAPz/ORACAgAQAAIAEAACABAAAgAQAAIAEAACABAAAxIKAMyuyjk="),
       "unpacks to more than"},
      {PACKED("lzma", "AAAA"), "compression is \"lzma\"; expected none, zlib, gzip or zstd"},
      {SMALL("\n<tileset source='../../a.tsx'/>"),
       "maps/level:2:1: cannot load the tileset: ../a.tsx"},
      {SMALL("<tileset source='level'/>"), "this is not a Tiled tileset"},
      {SMALL("<objectgroup><object x='1,5'/></objectgroup>"), "x is \"1,5\"; expected a number"},
      {MAP("width='90000' height='90000'", CSV("")), "past the limit"},
      {MAP("orientation='hexagonal'", ""), "hexagonal maps are not supported"},
      {MAP("height='1'", ""), "width is missing"},
      {"<!DOCTYPE map [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;'>]><map name='&b;'/>", "entities"},
      {"", "the file is empty; save it again from Tiled"},
      {"{\"objects\": []}", "this is not a Tiled map"},
      {MAP("infinite='1' width='1' height='1'",
           CSV("<chunk width='2' height='1'>0,0</chunk><chunk x='1'>0</chunk>")),
       "two chunks overlap"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    assert_null(READ_MAP(cases[i][0]));
    if (!strstr(map_error.message, cases[i][1])) {
      fail_msg("'%s' does not say '%s'", map_error.message, cases[i][1]);
    }
  }
}

TEST(a_map_cut_short_anywhere_is_refused) {
  char text[] = SMALL(CSV("1,2,3,4"));
  for (size_t size = sizeof text - 1; size-- > 0;) {
    text[size] = 0;
    assert_null(READ_MAP(text));
  }
}

TEST(an_old_maps_document_type_is_harmless) {
  TiledMap *map = READ_MAP("<?xml version='1.0'?><!DOCTYPE map SYSTEM 'map.dtd'>" SMALL(""));
  assert_int_equal(map->tile_count, 8);
  tiled_free(map);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_spelling_of_tile_data_gives_the_same_cells),
      cmocka_unit_test(groups_pass_their_settings_down),
      cmocka_unit_test(a_template_has_its_own_tileset_and_folder),
      cmocka_unit_test(properties_keep_their_types),
      cmocka_unit_test(objects_are_drawn_from_the_top_down_unless_told_otherwise),
      cmocka_unit_test(bad_maps_are_refused_by_name),
      cmocka_unit_test(a_map_cut_short_anywhere_is_refused),
      cmocka_unit_test(an_old_maps_document_type_is_harmless),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
