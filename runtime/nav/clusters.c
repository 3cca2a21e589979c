// A sweep from left to right over a union-find forest, whose links are the `cluster` fields.
#include "nav/clusters.h"

#include <stdlib.h>

static int by_left_edge(const void *first, const void *second) {
  const Clustered *a = first;
  const Clustered *b = second;
  if (a->box.min.x != b->box.min.x) {
    return a->box.min.x < b->box.min.x ? -1 : 1;
  }
  return a->item < b->item ? -1 : 1;
}

static int by_cluster(const void *first, const void *second) {
  const Clustered *a = first;
  const Clustered *b = second;
  if (a->cluster != b->cluster) {
    return a->cluster < b->cluster ? -1 : 1;
  }
  return a->item < b->item ? -1 : 1;
}

static uint32_t root_of(Clustered *list, uint32_t at) {
  while (list[at].cluster != at) {
    list[at].cluster = list[list[at].cluster].cluster;
    at = list[at].cluster;
  }
  return at;
}

void clusters_gather(Clustered *list, uint32_t count) {
  qsort(list, count, sizeof *list, by_left_edge);
  for (uint32_t i = 0; i < count; i++) {
    list[i].cluster = i;
  }
  for (uint32_t i = 0; i < count; i++) {
    for (uint32_t j = i + 1; j < count && list[j].box.min.x <= list[i].box.max.x; j++) {
      if (box_overlaps(list[i].box, list[j].box)) {
        uint32_t root = root_of(list, i);
        list[root_of(list, j)].cluster = root;
      }
    }
  }
  for (uint32_t i = 0; i < count; i++) {
    list[i].cluster = root_of(list, i);
  }
  qsort(list, count, sizeof *list, by_cluster);
}
