// A* over views. A view is all that can be seen from one root (the start, or a corner that the path
// bends round) through part of one side of a cell. Expanding it carries it across the cell, and
// makes a new root of any corner that it grazes.
//
// A view is bounded by two whole-number directions, never by computed points, so every decision
// about what is visible is exact. Floating point only orders the queue.
#include "nav/search.h"

#include "nav/locate.h"
#include "nav/regions.h"

// Grid steps by which rounding can move a wall off its line.
static const double KINK = 4;

// The directions from `left` clockwise to `right`, both included: less than half a turn.
typedef struct Cone {
  GridPoint left, right;
} Cone;

typedef struct View {
  double walked; // from the start to the root
  Cone cone;
  int32_t root;
  int32_t entry; // the side that it looks in through
} View;

// The best way found to a corner.
typedef struct Root {
  double walked;
  GridPoint point;
  int32_t previous;
  uint32_t search_number; // the rest is left over from an earlier search unless this matches
} Root;

typedef struct Queued {
  double estimate;
  size_t view;
} Queued;

struct Search {
  const Mesh *mesh;
  uint32_t number;
  Place start, goal;
  LIST(int32_t) goal_ranks; // of the region's cells that hold the goal
  LIST(Root) roots;         // one for each corner of the mesh, and then the start
  LIST(View) views;
  LIST(Queued) queue; // a binary heap
  double best_length;
  int32_t best_root;
  LIST(Vec2) path;
};

Search *search_create(void) {
  return memory_new(1, sizeof(Search));
}

void search_destroy(Search *search) {
  LIST_FREE(search->start.cells);
  LIST_FREE(search->goal.cells);
  LIST_FREE(search->goal_ranks);
  LIST_FREE(search->roots);
  LIST_FREE(search->views);
  LIST_FREE(search->queue);
  LIST_FREE(search->path);
  memory_free(search);
}

static void queue_push(Search *search, Queued item) {
  LIST_PUSH(search->queue, item);
  Queued *heap = search->queue.items;
  size_t at = search->queue.count - 1;
  for (; at > 0 && heap[(at - 1) / 2].estimate > item.estimate; at = (at - 1) / 2) {
    heap[at] = heap[(at - 1) / 2];
  }
  heap[at] = item;
}

static size_t queue_pop(Search *search) {
  Queued *heap = search->queue.items;
  size_t first = heap[0].view;
  size_t count = --search->queue.count;
  size_t at = 0;
  for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
    child += heap[child + 1].estimate < heap[child].estimate; // at worst, that is the last item
    if (heap[child].estimate >= heap[count].estimate) {
      break;
    }
    heap[at] = heap[child];
  }
  heap[at] = heap[count];
  return first;
}

static double length_of(GridPoint offset) {
  return vec2_length(grid_to_vec2(offset));
}

// The least that a path through the view can measure. Everything is relative to its root.
static double estimate(const Search *search, const View *view) {
  const Side *entry = &search->mesh->sides[view->entry];
  GridPoint root = search->roots.items[view->root].point;
  Vec2 start = grid_to_vec2(grid_sub(entry->start, root));
  Vec2 along = grid_to_vec2(grid_sub(side_end(search->mesh, entry), entry->start));
  Vec2 goal = grid_to_vec2(grid_sub(search->goal.point, root));

  // A goal on the root's side of the entry is as far away as its mirror image.
  double beyond = vec2_cross(along, vec2_sub(goal, start));
  if (beyond < 0) {
    double depth = 2 * beyond / vec2_dot(along, along);
    goal = vec2_add(goal, (Vec2){along.y * depth, -along.x * depth});
  }

  Vec2 edge = grid_to_vec2(view->cone.left);
  if (vec2_cross(edge, goal) >= 0) {
    edge = grid_to_vec2(view->cone.right);
    if (vec2_cross(edge, goal) <= 0) {
      return view->walked + vec2_length(goal);
    }
  } else if (vec2_cross(grid_to_vec2(view->cone.right), goal) > 0) {
    return view->walked + vec2_length(goal); // straight behind: only rounding gets here
  }
  Vec2 bend = vec2_scale(edge, vec2_cross(start, along) / vec2_cross(edge, along));
  return view->walked + vec2_length(bend) + vec2_distance(bend, goal);
}

static inline bool is_worth_crossing(const Search *search, const Side *side) {
  const int32_t *ranks = search->goal_ranks.items;
  for (size_t i = search->goal_ranks.count - 1; i > 0; i--) {
    if (cell_run_holds(side->leads_to, ranks[i])) {
      return true;
    }
  }
  return cell_run_holds(side->leads_to, ranks[0]);
}

static bool holds_goal(const Search *search, int32_t cell) {
  for (size_t i = 0; i < search->goal.cells.count; i++) {
    if (search->goal.cells.items[i] == cell) {
      return true;
    }
  }
  return false;
}

// Notes that the goal can be seen from this root.
static void reach_goal(Search *search, int32_t root) {
  const Root *from = &search->roots.items[root];
  double length = from->walked + length_of(grid_sub(search->goal.point, from->point));
  if (length < search->best_length) {
    search->best_length = length;
    search->best_root = root;
  }
}

// Adds a view out through each side of the cell that faces the root. Directions beyond `left` or
// `right` are cut off; a zero direction cuts off nothing.
static void look_across(Search *search, int32_t root, int32_t cell, GridPoint left,
                        GridPoint right) {
  const Mesh *mesh = search->mesh;
  const Root from = search->roots.items[root]; // a copy, which writing a view cannot change
  const Side *side = &mesh->sides[mesh->cells[cell].first_side];
  const Side *end = side + mesh->cells[cell].side_count;
  size_t count = search->views.count;
  if (count + (size_t)(end - side) > search->views.capacity) {
    LIST_RESERVE(search->views, count + (size_t)(end - side));
  }
  for (View *views = search->views.items; side < end; side++) {
    if (!is_worth_crossing(search, side)) {
      continue;
    }
    Cone cone = {grid_sub(side->start, from.point), grid_sub(side_end(mesh, side), from.point)};
    if (grid_cross(cone.left, cone.right) <= 0) {
      continue;
    }
    if (grid_cross(left, cone.left) < 0) {
      cone.left = left;
    }
    if (grid_cross(cone.right, right) < 0) {
      cone.right = right;
    }
    if (grid_cross(cone.left, cone.right) > 0) {
      views[count++] = (View){from.walked, cone, root, side->twin};
    }
  }
  search->views.count = count;
  if (holds_goal(search, cell)) {
    GridPoint goal = grid_sub(search->goal.point, from.point);
    if (grid_cross(left, goal) >= 0 && grid_cross(goal, right) >= 0) {
      reach_goal(search, root);
    }
  }
}

// Makes the start of this side a root, unless a way to it at least as short is known.
static bool claim_corner(Search *search, const View *view, const Side *side) {
  Root *corner = &search->roots.items[side->corner];
  GridPoint step = grid_sub(side->start, search->roots.items[view->root].point);
  double walked = view->walked + length_of(step);
  if (corner->search_number == search->number && corner->walked <= walked) {
    return false;
  }
  *corner = (Root){walked, side->start, view->root, search->number};
  return true;
}

static const Side *side_before(const Mesh *mesh, const Side *side) {
  const Cell *cell = &mesh->cells[side->cell];
  return side == &mesh->sides[cell->first_side] ? side + cell->side_count - 1 : side - 1;
}

// The view's left edge may graze the end of its entry. If the line of sight goes on past that
// corner into this cell, looks from the corner at all that lies between the line and the wall.
static void bend_left(Search *search, const View *view) {
  const Mesh *mesh = search->mesh;
  const Side *side = &mesh->sides[mesh->sides[view->entry].next];
  GridPoint heading = view->cone.left;
  GridPoint none = {0, 0};
  if (side->corner == MESH_OPEN ||
      grid_cross(heading, grid_sub(side->start, search->roots.items[view->root].point)) != 0) {
    return;
  }
  int64_t shadow = grid_cross(grid_sub(side_end(mesh, side), side->start), heading);
  if (shadow < 0 || (shadow == 0 && side->twin == MESH_WALL) || !claim_corner(search, view, side)) {
    return;
  }
  look_across(search, side->corner, side->cell, none, heading);
  while (is_worth_crossing(search, side)) {
    side = &mesh->sides[mesh->sides[side->twin].next];
    look_across(search, side->corner, side->cell, none, none);
  }
}

// The mirror image of bend_left, at the start of the entry.
static void bend_right(Search *search, const View *view) {
  const Mesh *mesh = search->mesh;
  const Side *entry = &mesh->sides[view->entry];
  GridPoint heading = view->cone.right;
  GridPoint none = {0, 0};
  if (entry->corner == MESH_OPEN ||
      grid_cross(heading, grid_sub(entry->start, search->roots.items[view->root].point)) != 0) {
    return;
  }
  const Side *side = side_before(mesh, entry);
  int64_t shadow = grid_cross(heading, grid_sub(side->start, entry->start));
  if (shadow < 0 || (shadow == 0 && side->twin == MESH_WALL) ||
      !claim_corner(search, view, entry)) {
    return;
  }
  look_across(search, entry->corner, side->cell, heading, none);
  while (is_worth_crossing(search, side)) {
    side = side_before(mesh, &mesh->sides[side->twin]);
    look_across(search, entry->corner, side->cell, none, none);
  }
}

// Queues the views from `first` on, but for the most promising, which it returns.
static Queued queue_all_but_best(Search *search, size_t first) {
  Queued best = {estimate(search, &search->views.items[first]), first};
  for (size_t i = first + 1; i < search->views.count; i++) {
    Queued other = {estimate(search, &search->views.items[i]), i};
    bool is_better = other.estimate < best.estimate;
    queue_push(search, is_better ? best : other);
    best = is_better ? other : best;
  }
  return best;
}

// Goes on from view to view for as long as the queue has no choice to make: while a view leads to
// just one other, or to one that would be the next out of the queue.
static void expand(Search *search, View view) {
  for (;;) {
    size_t first = search->views.count;
    int32_t cell = search->mesh->sides[view.entry].cell;
    look_across(search, view.root, cell, view.cone.left, view.cone.right);
    bend_left(search, &view);
    bend_right(search, &view);
    if (search->views.count == first) {
      return;
    }
    if (search->views.count == first + 1) {
      view = search->views.items[--search->views.count];
      continue;
    }
    Queued best = queue_all_but_best(search, first);
    if (best.estimate > search->queue.items[0].estimate || best.estimate >= search->best_length) {
      queue_push(search, best);
      return;
    }
    view = search->views.items[best.view];
  }
}

// Returns whether the goal is in the region at all.
static bool aim_at_goal(Search *search, int32_t region) {
  search->goal_ranks.count = 0;
  for (size_t i = 0; i < search->goal.cells.count; i++) {
    const Cell *cell = &search->mesh->cells[search->goal.cells.items[i]];
    if (cell->region == region) {
      LIST_PUSH(search->goal_ranks, cell->rank);
    }
  }
  return search->goal_ranks.count > 0;
}

static void begin(Search *search, int32_t region) {
  size_t root_count = (size_t)search->mesh->corner_count + 1;
  if (++search->number == 0) {
    search->number = 1;
    search->roots.count = 0;
  }
  while (search->roots.count < root_count) {
    LIST_PUSH(search->roots, (Root){0});
  }
  search->views.count = search->queue.count = 0;

  int32_t start = search->mesh->corner_count;
  search->roots.items[start] = (Root){0, search->start.point, start, search->number};
  for (size_t i = 0; i < search->start.cells.count; i++) {
    int32_t cell = search->start.cells.items[i];
    if (search->mesh->cells[cell].region == region) {
      look_across(search, start, cell, (GridPoint){0}, (GridPoint){0});
    }
  }
  if (search->views.count > 0) {
    queue_push(search, queue_all_but_best(search, 0));
  }
}

// Returns whether the region has a path shorter than the best so far.
static bool search_region(Search *search, int32_t region) {
  if (!aim_at_goal(search, region)) {
    return false;
  }
  double limit = search->best_length;
  begin(search, region);
  while (search->queue.count > 0 && search->queue.items[0].estimate < search->best_length) {
    View view = search->views.items[queue_pop(search)];
    if (view.walked == search->roots.items[view.root].walked) {
      expand(search, view);
    }
  }
  return search->best_length < limit;
}

// Whether one of the start's first `count` cells is in the region.
static bool starts_in(const Search *search, size_t count, int32_t region) {
  for (size_t i = 0; i < count; i++) {
    if (search->mesh->cells[search->start.cells.items[i]].region == region) {
      return true;
    }
  }
  return false;
}

// Rounding puts a kink in a slanting wall where it crosses a seam, which is no corner.
static bool is_bend(GridPoint before, GridPoint point, GridPoint after) {
  double kink = mesh_may_be_on_seam(point) ? KINK * length_of(grid_sub(after, before)) : 0;
  return fabs((double)grid_turn(before, point, after)) > kink;
}

// Follows the roots back from the goal, leaving out corners that the path only brushes.
static void trace_back(Search *search, Vec2 from, Vec2 to) {
  const Root *roots = search->roots.items;
  search->path.count = 0;
  LIST_PUSH(search->path, to);
  GridPoint later = search->goal.point;
  for (int32_t at = search->best_root; at != roots[at].previous; at = roots[at].previous) {
    if (is_bend(roots[roots[at].previous].point, roots[at].point, later)) {
      later = roots[at].point;
      LIST_PUSH(search->path, vec2_scale(grid_to_vec2(later), 1 / search->mesh->scale));
    }
  }
  LIST_PUSH(search->path, from);

  Vec2 *points = search->path.items;
  for (size_t i = 0, j = search->path.count - 1; i < j; i++, j--) {
    Vec2 swapped = points[i];
    points[i] = points[j];
    points[j] = swapped;
  }
}

uint32_t search_path(Search *search, Mesh *mesh, Vec2 from, Vec2 to, double limit,
                     const Vec2 **points) {
  search->mesh = mesh;
  if (!mesh_locate(mesh, from, &search->start) || !mesh_locate(mesh, to, &search->goal)) {
    return 0;
  }
  search->best_length = limit * mesh->scale;
  search->path.count = 0;
  // A start where regions touch is in each of them.
  for (size_t i = 0; i < search->start.cells.count; i++) {
    int32_t region = regions_find(mesh, search->start.cells.items[i]);
    if (!starts_in(search, i, region) && search_region(search, region)) {
      trace_back(search, from, to);
      *points = search->path.items;
    }
  }
  return (uint32_t)search->path.count;
}
