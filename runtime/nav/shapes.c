#include "nav/shapes.h"

#include "geometry/tree.h"
#include "world/marks.h"
#include "world/shape.h"

typedef struct Mirror {
  uint32_t generation; // of the object that was given the roles
  uint32_t roles;
  uint32_t member; // its place among the members plus one, or 0 while it takes no part
  bool is_unfiled;
} Mirror;

typedef struct Member {
  Box box;
  uint64_t digest;
  uint32_t slot;
  uint32_t leaf; // an obstacle's, once it has been filed
  bool is_floor, is_passing;
  Vec2 *corners;
  LIST(Piece) pieces;
} Member;

struct Shapes {
  World *world;
  Mirror *mirrors;
  bool has_roles;       // whether any object has ever had one
  LIST(Member) members; // in no order
  uint64_t digest;      // the sum of the members' own
  uint64_t floor_digest, passing_digest;

  // Obstacles by place. They are filed only when a search needs them.
  Forest forest;
  uint32_t standing_root, passing_root;
  IndexList unfiled, found; // slots

  Vec2 outline[SHAPE_MAX_POINTS];
};

Shapes *shapes_create(World *world) {
  Shapes *shapes = memory_new(1, sizeof *shapes);
  shapes->world = world;
  shapes->mirrors = world_new_column(world, sizeof(Mirror));
  return shapes;
}

static void free_member(Member *member) {
  memory_free(member->corners);
  LIST_FREE(member->pieces);
}

void shapes_destroy(Shapes *shapes) {
  for (size_t i = 0; i < shapes->members.count; i++) {
    free_member(&shapes->members.items[i]);
  }
  LIST_FREE(shapes->members);
  forest_free(&shapes->forest);
  LIST_FREE(shapes->unfiled);
  LIST_FREE(shapes->found);
  memory_free(shapes->mirrors);
  memory_free(shapes);
}

void shapes_set_role(Shapes *shapes, uint32_t slot, NavRole role, bool on) {
  Mirror *mirror = &shapes->mirrors[slot];
  if (mirror->generation != shapes->world->generation[slot]) {
    if (!on) {
      return;
    }
    mirror->generation = shapes->world->generation[slot];
    mirror->roles = 0;
  }
  mirror->roles = on ? mirror->roles | role : mirror->roles & ~(uint32_t)role;
  shapes->has_roles = true;
  world_mark_for(shapes->world, slot, MARK_NAV);
}

// Fills in `outline`, and returns its length. An object that has left the finite numbers has none.
static uint32_t trace_outline(Shapes *shapes, uint32_t slot) {
  const Shape *shape = &shapes->world->shapes[slot];
  Pose pose = world_pose(shapes->world, slot);
  if (shape->kind == SHAPE_CIRCLE && (shapes->mirrors[slot].roles & NAV_OBSTACLE)) {
    // The outline's sides, not its corners, must touch the circle, or paths would cut into it.
    double growth = 1 / cos(M_PI / SHAPE_CIRCLE_POINTS);
    pose.scale = vec2_scale(pose.scale, growth);
    pose.shear *= growth;
  }
  uint32_t count = shape_outline(shape, &pose, shapes->outline);
  for (uint32_t i = 0; i < count; i++) {
    if (!isfinite(vec2_dot(shapes->outline[i], shapes->outline[i]))) {
      return 0;
    }
  }
  return count;
}

static void add_member(Shapes *shapes, uint32_t slot) {
  uint32_t count = trace_outline(shapes, slot);
  if (count < 2) {
    return;
  }
  Mirror *mirror = &shapes->mirrors[slot];
  Member member = {
      .box = {shapes->outline[0], shapes->outline[0]},
      .slot = slot,
      .is_floor = !(mirror->roles & NAV_OBSTACLE),
      .is_passing = (mirror->roles & NAV_OBSTACLE) && (mirror->roles & NAV_PASSING),
      .corners = memory_copy(shapes->outline, count * sizeof(Vec2)),
  };
  uint32_t size = shape_piece_size(&shapes->world->shapes[slot]);
  member.pieces.capacity = count / size;
  member.pieces.items = memory_new(member.pieces.capacity, sizeof(Piece));
  for (uint32_t first = 0; first < count; first += size) {
    Piece piece = ground_piece(member.corners + first, size, member.is_floor);
    if (!(piece.is_floor && piece.is_flat)) {
      LIST_PUSH(member.pieces, piece);
      member.box = box_union(member.box, piece.box);
      member.digest += piece.digest;
    }
  }
  shapes->digest += member.digest;
  shapes->floor_digest += member.is_floor ? member.digest : 0;
  shapes->passing_digest += member.is_passing ? member.digest : 0;
  LIST_PUSH(shapes->members, member);
  mirror->member = (uint32_t)shapes->members.count;
  if (!member.is_floor && !mirror->is_unfiled) {
    mirror->is_unfiled = true;
    LIST_PUSH(shapes->unfiled, slot);
  }
}

// NULL if the object takes no part.
static Member *member_in(const Shapes *shapes, uint32_t slot) {
  uint32_t place = shapes->mirrors[slot].member;
  return place != 0 ? &shapes->members.items[place - 1] : NULL;
}

static uint32_t *root_for(Shapes *shapes, const Member *member) {
  return member->is_passing ? &shapes->passing_root : &shapes->standing_root;
}

static void file_obstacles(Shapes *shapes) {
  for (size_t i = 0; i < shapes->unfiled.count; i++) {
    uint32_t slot = shapes->unfiled.items[i];
    Member *member = member_in(shapes, slot);
    shapes->mirrors[slot].is_unfiled = false;
    if (member && !member->is_floor) {
      member->leaf = tree_insert(&shapes->forest, root_for(shapes, member), member->box, slot);
    }
  }
  shapes->unfiled.count = 0;
}

static void remove_member(Shapes *shapes, Mirror *mirror) {
  Member *member = &shapes->members.items[mirror->member - 1];
  shapes->digest -= member->digest;
  shapes->floor_digest -= member->is_floor ? member->digest : 0;
  shapes->passing_digest -= member->is_passing ? member->digest : 0;
  if (member->leaf) {
    tree_remove(&shapes->forest, root_for(shapes, member), member->leaf);
  }
  free_member(member);
  *member = shapes->members.items[--shapes->members.count];
  shapes->mirrors[member->slot].member = mirror->member;
  mirror->member = 0;
}

static void catch_up(Shapes *shapes) {
  World *world = shapes->world;
  if (!shapes->has_roles || !world_has_marks(world, MARK_NAV)) {
    return;
  }
  SlotList marked = world_take_marks(world, MARK_NAV);
  for (uint32_t i = 0; i < marked.count; i++) {
    uint32_t slot = marked.slots[i];
    Mirror *mirror = &shapes->mirrors[slot];
    if (mirror->member != 0) {
      remove_member(shapes, mirror);
    }
    if ((mirror->roles & (NAV_WALKABLE | NAV_OBSTACLE)) &&
        mirror->generation == world->generation[slot] &&
        world_has_flag(world, slot, OBJECT_IN_PLAY)) {
      add_member(shapes, slot);
    }
  }
}

// What an agent sees of the passing obstacles.
typedef struct Outlook {
  uint32_t agent;
  Vec2 eye;
  double sight;
} Outlook;

static Outlook outlook_of(const Shapes *shapes, Selection selection) {
  bool sees_all = isinf(selection.sight) || shapes->passing_digest == 0;
  Vec2 eye = sees_all ? (Vec2){0, 0} : world_pose(shapes->world, selection.agent).position;
  return (Outlook){selection.agent, eye, sees_all ? INFINITY : selection.sight};
}

static bool heeds(const Outlook *outlook, const Member *member) {
  return member->slot != outlook->agent &&
         (!member->is_passing || isinf(outlook->sight) ||
          box_squared_distance(member->box, outlook->eye) < outlook->sight * outlook->sight);
}

static uint64_t digest_in_sight(Shapes *shapes, const Outlook *outlook) {
  file_obstacles(shapes);
  shapes->found.count = 0;
  // With a pixel to spare, so that `heeds` alone decides whatever the rounding.
  Box around = box_grown((Box){outlook->eye, outlook->eye}, outlook->sight + 1);
  tree_search(&shapes->forest, shapes->passing_root, around, &shapes->found);
  uint64_t digest = 0;
  for (size_t i = 0; i < shapes->found.count; i++) {
    const Member *member = member_in(shapes, shapes->found.items[i]);
    digest += heeds(outlook, member) ? member->digest : 0;
  }
  return digest;
}

uint64_t shapes_digest(Shapes *shapes, Selection selection) {
  catch_up(shapes);
  const Member *own = member_in(shapes, selection.agent);
  if (selection.floors_only) {
    return shapes->floor_digest - (own && own->is_floor ? own->digest : 0);
  }
  Outlook outlook = outlook_of(shapes, selection);
  if (isinf(outlook.sight)) {
    return shapes->digest - (own ? own->digest : 0);
  }
  uint64_t standing =
      shapes->digest - shapes->passing_digest - (own && !own->is_passing ? own->digest : 0);
  return standing + (outlook.sight > 0 ? digest_in_sight(shapes, &outlook) : 0);
}

Box shapes_gather(const Shapes *shapes, Selection selection, Pieces *pieces) {
  Outlook outlook = outlook_of(shapes, selection);
  Box floors = {0};
  bool has_floor = false;
  pieces->count = 0;
  for (size_t i = 0; i < shapes->members.count; i++) {
    const Member *member = &shapes->members.items[i];
    if ((selection.floors_only && !member->is_floor) || !heeds(&outlook, member) ||
        member->pieces.count == 0) {
      continue;
    }
    for (size_t j = 0; j < member->pieces.count; j++) {
      LIST_PUSH(*pieces, &member->pieces.items[j]);
    }
    if (member->is_floor) {
      floors = has_floor ? box_union(floors, member->box) : member->box;
      has_floor = true;
    }
  }
  return floors;
}

static double distance_to_line(Vec2 point, Vec2 from, Vec2 to) {
  Vec2 along = vec2_sub(to, from);
  double reach = vec2_dot(vec2_sub(point, from), along);
  if (reach <= 0 || reach >= vec2_dot(along, along)) {
    return vec2_distance(point, reach <= 0 ? from : to);
  }
  return vec2_distance(point, vec2_lerp(from, to, reach / vec2_dot(along, along)));
}

static bool is_between(Vec2 from, Vec2 to, Vec2 a, Vec2 b) {
  Vec2 along = vec2_sub(to, from);
  return vec2_cross(along, vec2_sub(a, from)) * vec2_cross(along, vec2_sub(b, from)) < 0;
}

static bool piece_blocks(const Piece *piece, Vec2 from, Vec2 to, double distance) {
  bool holds_start = false;
  Vec2 a = piece->corners[piece->count - 1];
  for (uint32_t i = 0; i < piece->count; a = piece->corners[i++]) {
    Vec2 b = piece->corners[i];
    if (distance_to_line(b, from, to) < distance || distance_to_line(from, a, b) < distance ||
        distance_to_line(to, a, b) < distance ||
        (is_between(from, to, a, b) && is_between(a, b, from, to))) {
      return true;
    }
    holds_start ^= (a.y > from.y) != (b.y > from.y) &&
                   from.x < a.x + (from.y - a.y) / (b.y - a.y) * (b.x - a.x);
  }
  return holds_start;
}

bool shapes_block(Shapes *shapes, Selection selection, Vec2 from, Vec2 to, double distance) {
  Outlook outlook = outlook_of(shapes, selection);
  Box swept = box_grown(box_union((Box){from, from}, (Box){to, to}), distance);
  file_obstacles(shapes);
  shapes->found.count = 0;
  tree_search(&shapes->forest, shapes->standing_root, swept, &shapes->found);
  tree_search(&shapes->forest, shapes->passing_root, swept, &shapes->found);
  for (size_t i = 0; i < shapes->found.count; i++) {
    const Member *member = member_in(shapes, shapes->found.items[i]);
    if (!heeds(&outlook, member)) {
      continue;
    }
    for (size_t j = 0; j < member->pieces.count; j++) {
      const Piece *piece = &member->pieces.items[j];
      if (box_overlaps(piece->box, swept) && piece_blocks(piece, from, to, distance)) {
        return true;
      }
    }
  }
  return false;
}
