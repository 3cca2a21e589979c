// A leaf goes where it adds least to the boxes above it, and rotations on the way back up keep the
// tree good in whatever order the leaves come.
#include "geometry/tree.h"

#include "geometry/box.h"

#include "geometry/extremes.h"

void forest_free(Forest *forest) {
  LIST_FREE(forest->nodes);
  LIST_FREE(forest->nodes.vacant);
  LIST_FREE(forest->stack);
}

static void refit(TreeNode *nodes, uint32_t index) {
  TreeNode *node = &nodes[index];
  const TreeNode *left = &nodes[node->children[0]];
  const TreeNode *right = &nodes[node->children[1]];
  node->box = box_union(left->box, right->box);
  node->height = 1 + (left->height > right->height ? left->height : right->height);
}

static void replace_child(TreeNode *nodes, uint32_t *root, uint32_t parent, uint32_t old,
                          uint32_t child) {
  nodes[child].parent = parent;
  if (parent) {
    nodes[parent].children[nodes[parent].children[1] == old] = child;
  } else {
    *root = child;
  }
}

// Swaps a child with one of the other child's children, where that makes a smaller box.
static void rotate(TreeNode *nodes, uint32_t index) {
  double best_saving = 0;
  int best_side = 0;
  int best_branch = 0;
  for (int side = 0; side < 2; side++) {
    const TreeNode *child = &nodes[nodes[index].children[side]];
    const TreeNode *other = &nodes[nodes[index].children[!side]];
    for (int branch = 0; branch < 2 && other->height > 0; branch++) {
      Box after = box_union(child->box, nodes[other->children[!branch]].box);
      double saving = box_girth(other->box) - box_girth(after);
      if (saving > best_saving) {
        best_saving = saving;
        best_side = side;
        best_branch = branch;
      }
    }
  }
  if (best_saving > 0) {
    uint32_t child = nodes[index].children[best_side];
    uint32_t other = nodes[index].children[!best_side];
    uint32_t grandchild = nodes[other].children[best_branch];
    nodes[index].children[best_side] = grandchild;
    nodes[grandchild].parent = index;
    nodes[other].children[best_branch] = child;
    nodes[child].parent = other;
    refit(nodes, other);
  }
}

// Stops at the first node that comes out as it was.
static void refit_upward(TreeNode *nodes, uint32_t index, bool rotating) {
  for (; index; index = nodes[index].parent) {
    TreeNode before = nodes[index];
    if (rotating) {
      rotate(nodes, index);
    }
    refit(nodes, index);
    const TreeNode *after = &nodes[index];
    if (after->height == before.height && box_equal(after->box, before.box)) {
      return;
    }
  }
}

// The least that putting the box at or under this node can add.
static double cost_under(const TreeNode *node, Box box) {
  double joined = box_girth(box_union(node->box, box));
  return node->height == 0 ? joined : joined - box_girth(node->box) + box_girth(box);
}

static uint32_t find_sibling(const TreeNode *nodes, uint32_t index, Box box) {
  while (nodes[index].height > 0) {
    const TreeNode *node = &nodes[index];
    const TreeNode *left = &nodes[node->children[0]];
    const TreeNode *right = &nodes[node->children[1]];
    double left_cost = cost_under(left, box);
    double right_cost = cost_under(right, box);
    double girth = box_girth(node->box);
    if (girth < left_cost && girth < right_cost && !box_contains(node->box, box)) {
      break;
    }
    // Ties go to the lower side, so that a heap on one spot still makes a balanced tree.
    bool goes_right =
        right_cost == left_cost ? right->height < left->height : right_cost < left_cost;
    index = node->children[goes_right];
  }
  return index;
}

uint32_t tree_insert(Forest *forest, uint32_t *root, Box box, uint32_t item) {
  uint32_t leaf = POOL_TAKE(forest->nodes);
  forest->nodes.items[leaf] = (TreeNode){.box = box, .children = {0, item}};
  if (!*root) {
    *root = leaf;
    return leaf;
  }
  uint32_t fork = POOL_TAKE(forest->nodes);
  TreeNode *nodes = forest->nodes.items;
  uint32_t sibling = find_sibling(nodes, *root, box);
  replace_child(nodes, root, nodes[sibling].parent, sibling, fork);
  nodes[fork].children[0] = sibling;
  nodes[fork].children[1] = leaf;
  nodes[sibling].parent = nodes[leaf].parent = fork;
  refit_upward(nodes, fork, true);
  return leaf;
}

void tree_remove(Forest *forest, uint32_t *root, uint32_t leaf) {
  TreeNode *nodes = forest->nodes.items;
  uint32_t fork = nodes[leaf].parent;
  POOL_RELEASE(forest->nodes, leaf);
  if (!fork) {
    *root = 0;
    return;
  }
  uint32_t sibling = nodes[fork].children[nodes[fork].children[0] == leaf];
  replace_child(nodes, root, nodes[fork].parent, fork, sibling);
  refit_upward(nodes, nodes[fork].parent, false);
  POOL_RELEASE(forest->nodes, fork);
}

static inline bool meets(const TreeNode *node, const Box *box) {
  return (node->box.min.x <= box->max.x) & (box->min.x <= node->box.max.x) &
         (node->box.min.y <= box->max.y) & (box->min.y <= node->box.max.y);
}

// It goes straight down where it can. By way of the stack, each step would wait for the one before.
void tree_search(Forest *forest, uint32_t root, Box box, IndexList *found) {
  const TreeNode *nodes = forest->nodes.items;
  if (!root || !meets(&nodes[root], &box)) {
    return;
  }
  LIST_RESERVE(forest->stack, nodes[root].height + 2);
  uint32_t *stack = forest->stack.items;
  size_t count = 0;
  for (const TreeNode *node = &nodes[root];;) {
    if (node->height == 0) {
      LIST_PUSH(*found, node->children[1]);
    } else {
      const TreeNode *left = &nodes[node->children[0]];
      const TreeNode *right = &nodes[node->children[1]];
      bool meets_left = meets(left, &box);
      bool meets_right = meets(right, &box);
      stack[count] = node->children[0];
      count += meets_left & meets_right;
      if (meets_left | meets_right) {
        node = meets_right ? right : left;
        continue;
      }
    }
    if (count == 0) {
      return;
    }
    node = &nodes[stack[--count]];
  }
}

// Never infinite, since 0 times that is NaN.
static double inverse(double length) {
  return fabs(length) < 1e-100 ? 1e100 : 1 / length;
}

// The fraction of its motion at which the ray enters the node's box, or infinity if it never does.
static inline double entry(const TreeNode *node, const TreeRay *ray, Vec2 per_pixel) {
  Box box = box_grown(node->box, ray->radius);
  Vec2 low = {(box.min.x - ray->from.x) * per_pixel.x, (box.min.y - ray->from.y) * per_pixel.y};
  Vec2 high = {(box.max.x - ray->from.x) * per_pixel.x, (box.max.y - ray->from.y) * per_pixel.y};
  double enters = greater(greater(lesser(low.x, high.x), lesser(low.y, high.y)), 0);
  double leaves = lesser(greater(low.x, high.x), greater(low.y, high.y));
  return enters <= leaves ? enters : INFINITY;
}

void tree_cast(Forest *forest, uint32_t root, TreeRay *ray) {
  if (!root) {
    return;
  }
  const TreeNode *nodes = forest->nodes.items;
  Vec2 per_pixel = {inverse(ray->motion.x), inverse(ray->motion.y)};
  LIST_RESERVE(forest->stack, nodes[root].height + 2);
  uint32_t *stack = forest->stack.items;
  stack[0] = root;
  for (size_t count = 1; count > 0;) {
    const TreeNode *node = &nodes[stack[--count]];
    double enters = entry(node, ray, per_pixel);
    while (enters <= ray->limit && node->height > 0) {
      double left = entry(&nodes[node->children[0]], ray, per_pixel);
      double right = entry(&nodes[node->children[1]], ray, per_pixel);
      bool is_right_first = right < left;
      stack[count] = node->children[!is_right_first];
      count += greater(left, right) <= ray->limit;
      node = &nodes[node->children[is_right_first]];
      enters = lesser(left, right);
    }
    if (enters <= ray->limit) {
      ray->limit = ray->visit(ray->context, node->children[1]);
    }
  }
}
