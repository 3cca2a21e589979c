#include "nav/shapes.h"

#include "world/marks.h"
#include "world/shape.h"

typedef struct Mirror {
  uint32_t generation; // of the object that was given the roles
  uint32_t roles;
  uint32_t member; // its place among the members plus one, or 0 while it takes no part
} Mirror;

typedef struct Member {
  Box box;
  uint64_t digest;
  uint32_t slot;
  bool is_floor;
  Vec2 *corners;
  LIST(Piece) pieces;
} Member;

struct Shapes {
  World *world;
  Mirror *mirrors;
  bool has_roles;       // whether any object has ever had one
  LIST(Member) members; // in no order
  uint64_t digest;      // the sum of the members' own
  uint64_t floor_digest;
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
  Member member = {
      .box = {shapes->outline[0], shapes->outline[0]},
      .slot = slot,
      .is_floor = !(shapes->mirrors[slot].roles & NAV_OBSTACLE),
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
  LIST_PUSH(shapes->members, member);
  shapes->mirrors[slot].member = (uint32_t)shapes->members.count;
}

static void remove_member(Shapes *shapes, Mirror *mirror) {
  Member *member = &shapes->members.items[mirror->member - 1];
  shapes->digest -= member->digest;
  shapes->floor_digest -= member->is_floor ? member->digest : 0;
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
    if (mirror->roles != 0 && mirror->generation == world->generation[slot] &&
        world_has_flag(world, slot, OBJECT_IN_PLAY)) {
      add_member(shapes, slot);
    }
  }
}

static bool is_selected(const Member *member, Selection selection) {
  return member->slot != selection.ignored && (member->is_floor || !selection.floors_only);
}

uint64_t shapes_digest(Shapes *shapes, Selection selection) {
  catch_up(shapes);
  uint64_t digest = selection.floors_only ? shapes->floor_digest : shapes->digest;
  uint32_t place = shapes->mirrors[selection.ignored].member;
  const Member *ignored = place != 0 ? &shapes->members.items[place - 1] : NULL;
  return ignored && (ignored->is_floor || !selection.floors_only) ? digest - ignored->digest
                                                                  : digest;
}

Box shapes_gather(const Shapes *shapes, Selection selection, Pieces *pieces) {
  Box floors = {0};
  bool has_floor = false;
  pieces->count = 0;
  for (size_t i = 0; i < shapes->members.count; i++) {
    const Member *member = &shapes->members.items[i];
    if (!is_selected(member, selection) || member->pieces.count == 0) {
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

bool shapes_block(const Shapes *shapes, Vec2 from, Vec2 to, double distance, uint32_t ignored) {
  Box swept = box_grown(box_union((Box){from, from}, (Box){to, to}), distance);
  for (size_t i = 0; i < shapes->members.count; i++) {
    const Member *member = &shapes->members.items[i];
    if (!box_overlaps(member->box, swept) || member->is_floor || member->slot == ignored) {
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
