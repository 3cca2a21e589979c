#include "nav/patches.h"

#include <string.h>

#include "base/hash.h"
#include "nav/sew.h"

enum {
  MOST_CORNERS = 128, // in a patch that can be halved. Fewer bake faster, and more search faster
  KEPT_VERSIONS = 4,  // of each patch, so that a door that shuts again needs no bake
  FINEST_SCALE = 4096,
};

typedef struct Version {
  uint64_t digest; // of the pieces that it was baked from
  Patch *patch;
} Version;

typedef struct Node {
  Box box;
  uint64_t digest;                 // of the pieces in its widest surroundings
  struct Node *halves;             // two, or NULL in a leaf
  Version versions[KEPT_VERSIONS]; // a leaf's, the present one first
} Node;

struct Patches {
  Gauge gauge;
  Box floors; // in grid steps
  Node root;
  Mesh mesh;
  uint32_t bake_count; // in this update
  LIST(Box) changed;   // the boxes of the leaves that have another patch since the last update
  LIST(Patch *) leaves;
  GridPoints neighbours;
  Pieces near;
};

Patches *patches_create(double radius) {
  Patches *patches = memory_new(1, sizeof *patches);
  patches->gauge.radius = radius;
  return patches;
}

static void clear_node(Node *node) {
  if (node->halves) {
    clear_node(&node->halves[0]);
    clear_node(&node->halves[1]);
    memory_free(node->halves);
  }
  for (int i = 0; i < KEPT_VERSIONS; i++) {
    patch_destroy(node->versions[i].patch);
  }
  *node = (Node){.box = node->box};
}

void patches_destroy(Patches *patches) {
  if (patches) {
    clear_node(&patches->root);
    mesh_free(&patches->mesh);
    LIST_FREE(patches->changed);
    LIST_FREE(patches->leaves);
    LIST_FREE(patches->neighbours);
    LIST_FREE(patches->near);
    memory_free(patches);
  }
}

static Box half_of(Box box, int which) {
  Vec2 middle = vec2_lerp(box.min, box.max, 0.5);
  Vec2 *moved = which == 0 ? &box.max : &box.min;
  if (box.max.x - box.min.x >= box.max.y - box.min.y) {
    moved->x = middle.x;
  } else {
    moved->y = middle.y;
  }
  return box;
}

// A patch much smaller than its surroundings would save nothing.
static bool can_halve(const Patches *patches, Box box) {
  double half = (box.max.y - box.min.y) / 2;
  return half >= MESH_SEAM_SPACING && half >= 2 * patches->gauge.radius * patches->gauge.scale;
}

// Leaves out halves that have no floor, for as long as there is one such.
static Box trimmed(const Patches *patches, Box box) {
  while (can_halve(patches, box)) {
    bool first = box_overlaps(half_of(box, 0), patches->floors);
    if (first == box_overlaps(half_of(box, 1), patches->floors)) {
      break;
    }
    box = half_of(box, first ? 0 : 1);
  }
  return box;
}

static bool is_crowded(const Patches *patches, Box box, const Pieces *pieces, size_t first) {
  box = box_scaled(box, 1 / patches->gauge.scale);
  size_t count = 0;
  for (size_t i = first; i < pieces->count && count <= MOST_CORNERS; i++) {
    const Piece *piece = pieces->items[i];
    for (uint32_t j = 0; j < piece->count; j++) {
      count += box_overlaps(box, (Box){piece->corners[j], piece->corners[j]});
    }
  }
  return count > MOST_CORNERS;
}

// Appends to `into` those of the pieces from `first` on that reach a box. Returns their digest.
static uint64_t select_pieces(const Pieces *pieces, size_t first, Box box, Pieces *into) {
  size_t end = pieces->count;
  LIST_RESERVE(*into, into->count + end - first);
  uint64_t digest = 1;
  for (size_t i = first; i < end; i++) {
    const Piece *piece = pieces->items[i];
    if (box_overlaps(piece->box, box)) {
      into->items[into->count++] = piece;
      digest += piece->digest;
    }
  }
  return digest;
}

static void update_leaf(Patches *patches, Node *leaf, const Pieces *pieces, size_t first) {
  bool is_blunt = true;
  for (size_t i = first; i < pieces->count; i++) {
    is_blunt &= pieces->items[i]->is_blunt;
  }
  Box surroundings = ground_surroundings(patches->gauge, leaf->box, is_blunt);
  patches->near.count = 0;
  uint64_t digest =
      hash_integer(select_pieces(pieces, first, surroundings, &patches->near), is_blunt);
  int at = 0;
  while (at < KEPT_VERSIONS - 1 && leaf->versions[at].digest != digest) {
    at++;
  }
  Version version = leaf->versions[at];
  if (version.digest != digest) {
    patch_destroy(version.patch);
    Outline outline = ground_trace(patches->gauge, leaf->box, surroundings, &patches->near);
    version = (Version){digest, patch_create(leaf->box, outline)};
    patches->bake_count++;
  }
  if (at > 0) {
    memmove(&leaf->versions[1], &leaf->versions[0], (size_t)at * sizeof(Version));
    leaf->versions[0] = version;
    LIST_PUSH(patches->changed, leaf->box);
  }
}

// The pieces from `inherited` on are the parent's. The node's own go after them meanwhile.
static void update_node(Patches *patches, Node *node, Box box, Pieces *pieces, size_t inherited) {
  box = trimmed(patches, box);
  if (!box_equal(box, node->box)) {
    LIST_PUSH(patches->changed, node->box);
    clear_node(node);
    node->box = box;
  }
  size_t first = pieces->count;
  uint64_t digest =
      select_pieces(pieces, inherited, ground_surroundings(patches->gauge, box, false), pieces);
  if (digest != node->digest) {
    bool is_halved = can_halve(patches, box) && is_crowded(patches, box, pieces, first);
    if (is_halved != (node->halves != NULL)) {
      clear_node(node);
      node->halves = is_halved ? memory_new(2, sizeof(Node)) : NULL;
    }
    node->digest = digest;
    if (node->halves) {
      update_node(patches, &node->halves[0], half_of(box, 0), pieces, first);
      update_node(patches, &node->halves[1], half_of(box, 1), pieces, first);
    } else {
      update_leaf(patches, node, pieces, first);
    }
  }
  pieces->count = first;
}

static void gather_neighbours(const Node *node, const Patch *patch, GridPoints *points) {
  const Patch *other = node->versions[0].patch;
  if (other == patch || !box_overlaps(node->box, patch->box)) {
    return;
  }
  if (node->halves) {
    gather_neighbours(&node->halves[0], patch, points);
    gather_neighbours(&node->halves[1], patch, points);
    return;
  }
  for (size_t i = 0; i < other->rim.count; i++) {
    Vec2 point = grid_to_vec2(other->rim.items[i]);
    if (box_overlaps(patch->box, (Box){point, point})) {
      LIST_PUSH(*points, other->rim.items[i]);
    }
  }
}

static bool touches_a_change(const Patches *patches, Box box) {
  for (size_t i = 0; i < patches->changed.count; i++) {
    if (box_overlaps(box, patches->changed.items[i])) {
      return true;
    }
  }
  return false;
}

// Lists the patches, and cuts those whose seams may have changed.
static void gather_leaves(Patches *patches, const Node *node) {
  if (node->halves) {
    gather_leaves(patches, &node->halves[0]);
    gather_leaves(patches, &node->halves[1]);
    return;
  }
  Patch *patch = node->versions[0].patch;
  if (patch->cut_for == 0 || touches_a_change(patches, node->box)) {
    patches->neighbours.count = 0;
    gather_neighbours(&patches->root, patch, &patches->neighbours);
    patch_cut(patch, &patches->neighbours);
  }
  LIST_PUSH(patches->leaves, patch);
}

// As fine as lets the floors fit the grid, with room to spare at its edge.
static double scale_for(Box floors) {
  double reach = fmax(fmax(-floors.min.x, floors.max.x), fmax(-floors.min.y, floors.max.y));
  double scale = FINEST_SCALE;
  while (reach * scale > GRID_LIMIT - MESH_SEAM_SPACING) {
    scale /= 2;
  }
  return scale;
}

// Makes the next update visit every node: any of them may be trimmed differently.
static void forget_digests(Node *node) {
  node->digest = 0;
  if (node->halves) {
    forget_digests(&node->halves[0]);
    forget_digests(&node->halves[1]);
  }
}

uint32_t patches_update(Patches *patches, Pieces *pieces, Box floors) {
  double scale = scale_for(floors);
  if (scale != patches->gauge.scale) {
    clear_node(&patches->root);
    patches->gauge.scale = scale;
  }
  if (!box_equal(box_scaled(floors, scale), patches->floors)) {
    forget_digests(&patches->root);
    patches->floors = box_scaled(floors, scale);
  }
  patches->bake_count = 0;
  patches->changed.count = 0;
  Vec2 origin = {MESH_SEAM_OFFSET, MESH_SEAM_OFFSET};
  update_node(patches, &patches->root, box_grown((Box){origin, origin}, GRID_LIMIT), pieces, 0);
  if (patches->changed.count > 0) {
    patches->leaves.count = 0;
    gather_leaves(patches, &patches->root);
    sew_patches(&patches->mesh, patches->leaves.items, patches->leaves.count, scale);
  }
  return patches->bake_count;
}

Mesh *patches_mesh(Patches *patches) {
  return &patches->mesh;
}
