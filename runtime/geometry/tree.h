// Trees of boxes, which find the items near a place. Any number of trees share one pool of nodes,
// and each is known by its root: 0 while it is empty.
#pragma once

#include "base/pool.h"
#include "base/vec.h"

typedef struct TreeNode {
  Box box;
  uint32_t parent;
  uint32_t children[2]; // a leaf has 0 and then its item
  uint32_t height;      // 0 for a leaf
} TreeNode;

typedef struct Forest {
  POOL(TreeNode) nodes;
  IndexList stack; // of a search
} Forest;

void forest_free(Forest *forest);

// Returns the new leaf.
uint32_t tree_insert(Forest *forest, uint32_t *root, Box box, uint32_t item);
void tree_remove(Forest *forest, uint32_t *root, uint32_t leaf);

// Adds to the list, in no useful order, the items whose boxes meet the box.
void tree_search(Forest *forest, uint32_t root, Box box, IndexList *found);

typedef struct TreeRay {
  Vec2 from, motion;
  double radius;
  double limit; // the fraction of the motion beyond which nothing is wanted
  double (*visit)(void *context, uint32_t item); // returns the new limit, and must not search
  void *context;
} TreeRay;

// Visits the items whose boxes the ray meets within its limit, roughly from the nearest.
void tree_cast(Forest *forest, uint32_t root, TreeRay *ray);
