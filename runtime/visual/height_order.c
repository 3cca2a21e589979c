#include "visual/height_order.h"

#include <stdlib.h>

#include "visual/prisms.h"

enum {
  RULES_PER_OBJECT = 256, // on average. A denser heap is ordered by the rules that were found first
};

// How far a sprite or a script's drawing is taken to reach beyond the object's prism.
static const double OVERHANG = 96;

// One for each entry, and for the prism of the same number.
typedef struct Node {
  DrawEntry entry;
  Box seen;                   // its prism on screen
  double overhang;            // negative if it is not ordered by height at all
  uint32_t first_rule;        // of those in which it is the one behind; 0 for none
  uint32_t waits, firm_waits; // how many rules, and firm ones, still hold it back
  bool is_placed;
} Node;

// A firm rule is between prisms that overlap on screen. The others are for what may hang over, and
// are the first to be broken when rules form a ring.
typedef struct Rule {
  uint32_t in_front, next;
  bool is_firm;
} Rule;

typedef struct Edge {
  double left;
  uint32_t node;
} Edge;

struct HeightOrder {
  Prisms prisms;
  LIST(Node) nodes;
  LIST(Rule) rules;
  LIST(Edge) edges;
  LIST(uint32_t) ready; // a stack of nodes that have been let go since their turn went by
};

HeightOrder *height_order_create(void) {
  return memory_new(1, sizeof(HeightOrder));
}

void height_order_destroy(HeightOrder *order) {
  prisms_free(&order->prisms);
  LIST_FREE(order->nodes);
  LIST_FREE(order->rules);
  LIST_FREE(order->edges);
  LIST_FREE(order->ready);
  memory_free(order);
}

static uint32_t bearer_of(const World *world, uint32_t slot) {
  uint32_t bearer = slot;
  while (bearer && world->heights[bearer].height == 0) {
    bearer = world->family[bearer].parent;
  }
  return bearer ? bearer : slot;
}

static void add_node(HeightOrder *order, const Looks *looks, double alpha, DrawEntry entry) {
  const World *world = looks->world;
  const Prism *prism = prisms_add(&order->prisms, world, bearer_of(world, entry.slot), alpha);
  Node node = {.entry = entry,
               .seen = {{prism->plan.min.x, prism->plan.min.y - prism->top},
                        {prism->plan.max.x, prism->plan.max.y - prism->bottom}}};
  if (looks->kinds[entry.slot] & LOOK_PAINTED || !isfinite(node.seen.min.x)) {
    node.overhang = -1;
  } else if (prism->slot != entry.slot || looks->kinds[entry.slot] & ~LOOK_SHAPE ||
             world_has_flag(world, entry.slot, OBJECT_SCRIPT_DRAWN)) {
    node.overhang = OVERHANG;
  } else if (looks->kinds[entry.slot]) {
    node.overhang = looks->shapes[entry.slot].glow;
  }
  if (node.overhang >= 0) {
    LIST_PUSH(order->edges, (Edge){node.seen.min.x - node.overhang, (uint32_t)order->nodes.count});
  }
  LIST_PUSH(order->nodes, node);
}

static void add_rule(HeightOrder *order, uint32_t behind, uint32_t in_front, bool is_firm) {
  Node *nodes = order->nodes.items;
  LIST_PUSH(order->rules, (Rule){in_front, nodes[behind].first_rule, is_firm});
  nodes[behind].first_rule = (uint32_t)order->rules.count - 1;
  nodes[in_front].waits++;
  nodes[in_front].firm_waits += is_firm;
}

// Whether the boxes are less than this far apart.
static bool are_within(Box a, Box b, double reach) {
  return a.min.x < b.max.x + reach && b.min.x < a.max.x + reach && a.min.y < b.max.y + reach &&
         b.min.y < a.max.y + reach;
}

static bool is_under(const Prism *a, const Prism *b) {
  return a->top <= b->bottom + PRISM_SLACK && a->bottom + a->top < b->bottom + b->top;
}

// Negative if a is drawn first, positive if b is, and 0 if it does not matter.
static int compare_prisms(const Prisms *prisms, const Prism *a, const Prism *b) {
  if (is_under(a, b) || is_under(b, a)) {
    return is_under(a, b) ? -1 : 1;
  }
  if (a->plan.min.x < b->plan.max.x && b->plan.min.x < a->plan.max.x) {
    return prism_is_behind(prisms, a, b) ? -1 : 1;
  }
  return (b->plan.max.y <= a->plan.min.y) - (a->plan.max.y <= b->plan.min.y);
}

static void relate(HeightOrder *order, uint32_t a, uint32_t b) {
  const Node *nodes = order->nodes.items;
  const Prism *prisms = order->prisms.list.items;
  bool are_flat = prisms[a].top == prisms[a].bottom && prisms[b].top == prisms[b].bottom;
  if (are_flat ||
      !are_within(nodes[a].seen, nodes[b].seen, nodes[a].overhang + nodes[b].overhang)) {
    return;
  }
  int sign = a < b ? -1 : 1;
  if (prisms[a].slot != prisms[b].slot) {
    sign = compare_prisms(&order->prisms, &prisms[a], &prisms[b]);
  }
  if (sign != 0) {
    add_rule(order, sign < 0 ? a : b, sign < 0 ? b : a,
             are_within(nodes[a].seen, nodes[b].seen, 0));
  }
}

static int compare_edges(const void *first, const void *second) {
  const Edge *a = first;
  const Edge *b = second;
  if (a->left != b->left) {
    return a->left < b->left ? -1 : 1;
  }
  return (a->node > b->node) - (a->node < b->node);
}

// Sweeps from left to right.
static void find_rules(HeightOrder *order) {
  size_t count = order->edges.count;
  const Edge *edges = order->edges.items;
  if (count > 1) {
    qsort(order->edges.items, count, sizeof(Edge), compare_edges);
  }
  for (size_t i = 0; i < count && order->rules.count <= RULES_PER_OBJECT * count; i++) {
    const Node *node = &order->nodes.items[edges[i].node];
    for (size_t j = i + 1; j < count && edges[j].left < node->seen.max.x + node->overhang; j++) {
      relate(order, edges[i].node, edges[j].node);
    }
  }
}

// Writes the node, and then all before `turn` that were waiting only for it. Returns the end.
static DrawEntry *place(HeightOrder *order, uint32_t first, uint32_t turn, DrawEntry *out) {
  Node *nodes = order->nodes.items;
  LIST_PUSH(order->ready, first);
  while (order->ready.count > 0) {
    Node *node = &nodes[order->ready.items[--order->ready.count]];
    node->is_placed = true;
    *out++ = node->entry;
    for (uint32_t at = node->first_rule; at; at = order->rules.items[at].next) {
      const Rule *rule = &order->rules.items[at];
      Node *held = &nodes[rule->in_front];
      held->firm_waits -= rule->is_firm;
      if (--held->waits == 0 && !held->is_placed && rule->in_front < turn) {
        LIST_PUSH(order->ready, rule->in_front);
      }
    }
  }
  return out;
}

// The node to draw next when every one that is left waits for another.
static uint32_t least_held(const HeightOrder *order) {
  const Node *best = NULL;
  for (const Node *node = order->nodes.items; node < order->nodes.items + order->nodes.count;
       node++) {
    if (!node->is_placed && (!best || node->firm_waits < best->firm_waits ||
                             (node->firm_waits == best->firm_waits && node->waits < best->waits))) {
      best = node;
    }
  }
  return (uint32_t)(best - order->nodes.items);
}

static void sort_layer(HeightOrder *order, const Looks *looks, double alpha, DrawEntry *entries,
                       uint32_t count) {
  prisms_clear(&order->prisms);
  order->nodes.count = order->edges.count = order->rules.count = 0;
  LIST_PUSH(order->rules, (Rule){0});
  for (uint32_t i = 0; i < count; i++) {
    add_node(order, looks, alpha, entries[i]);
  }
  find_rules(order);
  DrawEntry *out = entries;
  for (uint32_t turn = 0; turn < count; turn++) {
    if (order->nodes.items[turn].waits == 0) {
      out = place(order, turn, turn, out);
    }
  }
  while (out < entries + count) {
    out = place(order, least_held(order), count, out);
  }
}

void height_order_sort(HeightOrder *order, const Looks *looks, double alpha, DrawEntry *entries,
                       uint32_t count) {
  const World *world = looks->world;
  for (uint32_t first = 0, end = 0; first < count; first = end) {
    bool has_height = false;
    for (; end < count && world->layer[entries[end].slot] == world->layer[entries[first].slot];
         end++) {
      has_height |= world->heights[entries[end].slot].height > 0;
    }
    if (has_height) {
      sort_layer(order, looks, alpha, entries + first, end - first);
    }
  }
}
