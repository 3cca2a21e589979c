#include "lab.h"

static const Vec2 ORIGIN = {0, 0};
static const Vec2 RIGHT = {1, 0};

static void start(Lab *lab, Vec2 origin, Vec2 direction, double range, uint32_t max_runs) {
  beam_start(lab->beam, origin.x, origin.y, direction.x, direction.y, range, max_runs, 0);
}

static uint32_t trace(Lab *lab, Vec2 origin, Vec2 direction, double range, uint32_t max_runs) {
  start(lab, origin, direction, range, max_runs);
  assert_null(beam_advance(lab->beam));
  return beam_run_count(lab->beam);
}

static uint32_t upright(Lab *lab, OpticKind kind, double x) {
  return lab_segment(lab, kind, (Vec2){x, -20}, (Vec2){x, 20});
}

TEST(shares_its_range_along_a_branch_and_lists_glass_once) {
  Lab lab = lab_create();
  uint32_t glass = lab_add(&lab, OPTIC_GLASS, (Vec2){50, 0}, 0);
  shape_set_rectangle(lab.world, glass, 20, 20);
  uint32_t mirror = lab_segment(&lab, OPTIC_MIRROR, (Vec2){90, 10}, (Vec2){110, -10});
  assert_int_equal(trace(&lab, ORIGIN, RIGHT, 130, 9), 2);
  const BeamRun *runs = beam_runs(lab.beam);
  assert_int_equal(runs[0].slot, mirror);
  assert_int_equal(runs[0].pass_count, 1);
  assert_int_equal(beam_passes(lab.beam)[0].slot, glass);
  assert_int_equal(runs[1].slot, 0);
  assert_near(runs[1].to.x, 100, 1e-4);
  assert_near(runs[1].to.y, -30, 1e-4);
  lab_destroy(&lab);
}

TEST(glass_or_a_splitter_lying_on_a_wall_is_no_way_through) {
  for (int wall_first = 0; wall_first < 2; wall_first++) {
    Lab lab = lab_create();
    upright(&lab, wall_first ? OPTIC_WALL : OPTIC_GLASS, 50);
    upright(&lab, OPTIC_SPLITTER, 50);
    upright(&lab, wall_first ? OPTIC_GLASS : OPTIC_WALL, 50);
    for (uint32_t i = trace(&lab, ORIGIN, (Vec2){1, 0.1}, 500, 9); i > 0; i--) {
      assert_true(beam_runs(lab.beam)[i - 1].to.x < 50.001);
    }
    lab_destroy(&lab);
  }
}

TEST(a_solid_splitter_or_the_seam_between_two_splits_once) {
  Lab lab = lab_create();
  shape_set_rectangle(lab.world, lab_add(&lab, OPTIC_SPLITTER, (Vec2){50, 0}, 1), 40, 4);
  assert_int_equal(trace(&lab, ORIGIN, RIGHT, 500, 99), 3);
  world_clear(lab.world);
  lab_segment(&lab, OPTIC_SPLITTER, (Vec2){20, 30}, (Vec2){50, 0});
  lab_segment(&lab, OPTIC_SPLITTER, (Vec2){50, 0}, (Vec2){80, -30});
  assert_int_equal(trace(&lab, ORIGIN, RIGHT, 500, 99), 3);
  lab_destroy(&lab);
}

TEST(bounces_between_facing_mirrors_only_once_each_way) {
  Lab lab = lab_create();
  upright(&lab, OPTIC_MIRROR, 50);
  upright(&lab, OPTIC_MIRROR, -50);
  assert_int_equal(trace(&lab, ORIGIN, RIGHT, 1e9, 1024), 3);
  lab_destroy(&lab);
}

TEST(stays_inside_a_round_mirror_until_it_runs_out_of_runs) {
  Lab lab = lab_create();
  shape_set_circle(lab.world, lab_add(&lab, OPTIC_MIRROR, ORIGIN, 0), 100);
  assert_int_equal(trace(&lab, (Vec2){0, 37}, RIGHT, 1e9, 500), 500);
  for (uint32_t i = 0; i < 500; i++) {
    assert_near(vec2_length(beam_runs(lab.beam)[i].to), 100, 1e-9);
  }
  lab_destroy(&lab);
}

TEST(never_leaks_from_a_room_of_mirrors_when_aimed_at_its_corners) {
  Lab lab = lab_create();
  for (uint64_t seed = 0; seed < 400; seed++) {
    Random random = {seed};
    world_clear(lab.world);
    Vec2 centre = random_point(&random, -3000, 3000);
    uint32_t sides = 3 + random_below(&random, 8);
    Vec2 corners[10];
    Vec2 spoke = random_direction(&random);
    for (uint32_t i = 0; i < sides; i++) {
      double reach = random_between(&random, 60, 300);
      corners[i] = vec2_add(centre, vec2_scale(vec2_rotated(spoke, 2 * M_PI * i / sides), reach));
    }
    for (uint32_t i = 0; i < sides; i++) {
      lab_segment(&lab, OPTIC_MIRROR, corners[i], corners[(i + 1) % sides]);
    }
    for (uint32_t shot = 0; shot < 4 * sides; shot++) {
      Vec2 origin = vec2_add(centre, random_point(&random, -5, 5));
      Vec2 aim =
          vec2_add(corners[shot / 4], vec2_scale(random_direction(&random), shot % 4 * 1e-4));
      for (uint32_t i = trace(&lab, origin, vec2_sub(aim, origin), 1e9, 40); i > 0; i--) {
        assert_int_not_equal(beam_runs(lab.beam)[i - 1].slot, 0);
      }
    }
  }
  lab_destroy(&lab);
}

TEST(pauses_at_a_custom_optic_while_the_caller_changes_the_world) {
  Lab lab = lab_create();
  uint32_t gate = upright(&lab, OPTIC_CUSTOM, 10);
  uint32_t portal = upright(&lab, OPTIC_CUSTOM, 20);
  start(&lab, ORIGIN, RIGHT, 100, 9);
  assert_int_equal(beam_advance(lab.beam)->hit.slot, gate);
  lab_remove(&lab, gate);
  laser_update(lab.optics);
  beam_pass(lab.beam);
  assert_int_equal(beam_advance(lab.beam)->hit.slot, portal);
  beam_branch_from(lab.beam, 500, 500, 0, 2, 7);
  beam_branch(lab.beam, 1, 0, 8);
  assert_null(beam_advance(lab.beam));

  const BeamRun *runs = beam_runs(lab.beam);
  assert_int_equal(beam_run_count(lab.beam), 3);
  assert_int_equal(runs[0].slot, portal);
  assert_int_equal(runs[1].tint, 7);
  assert_near(runs[1].to.y, 580, 1e-5);
  assert_near(runs[2].to.x, 100, 1e-9);
  lab_destroy(&lab);
}

// A board of diagonal optics, and the same beam followed one cell at a time.
enum {
  SIDE = 12,
  CELL = 64
};

static const int STEP_X[] = {1, 0, -1, 0};
static const int STEP_Y[] = {0, 1, 0, -1};

typedef struct Board {
  OpticKind kind[SIDE][SIDE];
  bool rising[SIDE][SIDE];
  int left[SIDE][SIDE][4]; // how many runs start from each cell in each direction
} Board;

typedef struct Walker {
  int x, y, way;
} Walker;

static void walk_board(Board *board, Walker first) {
  Walker queue[4 * SIDE * SIDE + 1] = {first};
  for (int taken = 0, count = 1; taken < count; taken++) {
    Walker at = queue[taken];
    OpticKind kind = OPTIC_NONE;
    while (kind == OPTIC_NONE || kind == OPTIC_GLASS) {
      at.x += STEP_X[at.way];
      at.y += STEP_Y[at.way];
      bool inside = at.x >= 0 && at.y >= 0 && at.x < SIDE && at.y < SIDE;
      kind = inside ? board->kind[at.x][at.y] : OPTIC_WALL;
    }
    if (kind == OPTIC_WALL) {
      continue;
    }
    int ways[] = {board->rising[at.x][at.y] ? 3 - at.way : at.way ^ 1, at.way};
    for (int i = 0; i < (kind == OPTIC_SPLITTER ? 2 : 1); i++) {
      if (!board->left[at.x][at.y][ways[i]]) {
        board->left[at.x][at.y][ways[i]] = 1;
        queue[count++] = (Walker){at.x, at.y, ways[i]};
      }
    }
  }
}

static void fill_board(Lab *lab, Board *board, Random *random) {
  static const OpticKind KINDS[] = {OPTIC_MIRROR,   OPTIC_MIRROR,   OPTIC_MIRROR, OPTIC_SPLITTER,
                                    OPTIC_SPLITTER, OPTIC_SPLITTER, OPTIC_GLASS,  OPTIC_WALL};
  uint32_t sparseness = 8 + random_below(random, 24);
  for (int i = 0; i < SIDE * SIDE; i++) {
    int x = i % SIDE;
    int y = i / SIDE;
    uint32_t choice = random_below(random, sparseness);
    if (choice < 8) {
      board->kind[x][y] = KINDS[choice];
      board->rising[x][y] = random_below(random, 2);
      double angle = board->rising[x][y] ? -M_PI_4 : M_PI_4;
      shape_set_segment(lab->world, lab_add(lab, KINDS[choice], (Vec2){x * CELL, y * CELL}, angle),
                        CELL);
    }
  }
}

TEST(agrees_with_a_walk_from_cell_to_cell_and_draws_each_run_once) {
  Lab lab = lab_create();
  for (uint64_t seed = 0; seed < 500; seed++) {
    Random random = {seed};
    Board board = {0};
    world_clear(lab.world);
    fill_board(&lab, &board, &random);
    int row = (int)random_below(&random, SIDE);
    walk_board(&board, (Walker){-1, row, 0});

    int left[SIDE][SIDE][4] = {0};
    for (uint32_t i = trace(&lab, (Vec2){-CELL, row * CELL}, RIGHT, 1e6, 1024) - 1; i > 0; i--) {
      const BeamRun *run = &beam_runs(lab.beam)[i];
      long way = lround(atan2(run->direction.y, run->direction.x) / M_PI_2) & 3;
      left[lround(run->from.x / CELL)][lround(run->from.y / CELL)][way]++;
    }
    assert_memory_equal(left, board.left, sizeof left);
  }
  lab_destroy(&lab);
}

// Two blocks 40 wide and 10 deep. Their faces meet at `seam`.
static void flush_blocks(Lab *lab, OpticKind kind, Vec2 seam, double angle) {
  for (int side = -1; side <= 1; side += 2) {
    Vec2 centre = vec2_add(seam, vec2_rotated((Vec2){20 * side, 5}, angle));
    shape_set_rectangle(lab->world, lab_add(lab, kind, centre, angle), 40, 10);
  }
}

TEST(the_seam_between_flush_blocks_reflects_as_one_flat_face) {
  Lab lab = lab_create();
  for (uint64_t seed = 0; seed < 2000; seed++) {
    Random random = {seed};
    bool is_round = seed % 4 < 2;
    OpticKind kind = seed % 2 ? OPTIC_SPLITTER : OPTIC_MIRROR;
    Vec2 seam = is_round ? (Vec2){400, 200} : random_point(&random, -3000, 3000);
    double angle = is_round ? 0 : random_between(&random, 0, 2 * M_PI);
    double slant = seed % 5 ? random_between(&random, -1.3, 1.3) : 0;
    world_clear(lab.world);
    flush_blocks(&lab, kind, seam, angle);

    Vec2 arriving = vec2_rotated((Vec2){0, 1}, angle + slant);
    Vec2 origin = vec2_sub(seam, vec2_scale(arriving, 100));
    LaserHit hit;
    assert_true(laser_cast(lab.optics, origin.x, origin.y, arriving.x, arriving.y, 105, &hit));
    assert_near(vec2_distance(hit.normal, vec2_rotated((Vec2){0, -1}, angle)), 0, 1e-5);

    uint32_t count = trace(&lab, origin, arriving, 105, 9);
    assert_int_equal(count, kind == OPTIC_MIRROR ? 2 : 3);
    Vec2 expected = vec2_add(seam, vec2_rotated((Vec2){0, -5}, angle - slant));
    assert_near(vec2_distance(beam_runs(lab.beam)[count - 1].to, expected), 0, 0.1);
  }
  lab_destroy(&lab);
}

TEST(a_true_inside_corner_still_sends_a_beam_back) {
  Lab lab = lab_create();
  shape_set_rectangle(lab.world, lab_add(&lab, OPTIC_MIRROR, (Vec2){80, 120}, 0), 40, 40);
  shape_set_rectangle(lab.world, lab_add(&lab, OPTIC_MIRROR, (Vec2){120, 80}, 0), 40, 40);
  uint32_t count = trace(&lab, ORIGIN, (Vec2){1, 1}, 200 * M_SQRT2, 9);
  assert_near(vec2_length(beam_runs(lab.beam)[count - 1].to), 0, 1e-3);
  lab_destroy(&lab);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(shares_its_range_along_a_branch_and_lists_glass_once),
      cmocka_unit_test(glass_or_a_splitter_lying_on_a_wall_is_no_way_through),
      cmocka_unit_test(a_solid_splitter_or_the_seam_between_two_splits_once),
      cmocka_unit_test(bounces_between_facing_mirrors_only_once_each_way),
      cmocka_unit_test(stays_inside_a_round_mirror_until_it_runs_out_of_runs),
      cmocka_unit_test(never_leaks_from_a_room_of_mirrors_when_aimed_at_its_corners),
      cmocka_unit_test(pauses_at_a_custom_optic_while_the_caller_changes_the_world),
      cmocka_unit_test(agrees_with_a_walk_from_cell_to_cell_and_draws_each_run_once),
      cmocka_unit_test(the_seam_between_flush_blocks_reflects_as_one_flat_face),
      cmocka_unit_test(a_true_inside_corner_still_sends_a_beam_back),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
