// The classes in a Tiled project file. A map holds only the values that differ from their defaults,
// and in JSON it does not say what type a class's members have.
#include <stdlib.h>
#include <string.h>

#include "formats/tiled_reader.h"

struct TiledClass {
  const char *name;
  Node node;
  enum {
    CLASS_UNREAD,
    CLASS_BEING_READ,
    CLASS_READ
  } progress;
  TiledProperties defaults;
  size_t weight;
};

static int by_name(const void *first, const void *second) {
  return strcmp(((const TiledClass *)first)->name, ((const TiledClass *)second)->name);
}

void tiled_read_classes(TiledReader *reader, Node project) {
  NodeList types = {tiled_member(project, "propertyTypes"), NULL};
  size_t count = tiled_count(reader, types);
  if (count > TILED_CLASS_LIMIT) {
    tiled_fail(reader, project, "the project has more than the limit of %d custom types",
               TILED_CLASS_LIMIT);
    return;
  }
  reader->classes = tiled_allocate(reader, count + 1, sizeof(TiledClass));
  TILED_EACH(reader, type, types) {
    Node members = tiled_member(type, "members");
    if (members.value && members.value->size > TILED_MEMBER_LIMIT) {
      tiled_fail(reader, type, "the class has more than the limit of %d members",
                 TILED_MEMBER_LIMIT);
    } else if (members.value) {
      reader->classes[reader->class_count++] =
          (TiledClass){tiled_text(reader, type, "name", ""), .node = type};
    }
  }
  qsort(reader->classes, reader->class_count, sizeof(TiledClass), by_name);
}

static bool has_use(const TiledReader *reader, const TiledClass *class, const char *use) {
  NodeList uses = {tiled_member(class->node, "useAs"), NULL};
  if (!uses.container.value || uses.container.value->size > TILED_MEMBER_LIMIT) {
    return true;
  }
  TILED_EACH(reader, each, uses) {
    if (each.value->type == JSON_STRING && strcmp(each.value->string, use) == 0) {
      return true;
    }
  }
  return false;
}

TiledClass *tiled_find_class(const TiledReader *reader, const char *name, const char *use) {
  if (reader->class_count == 0 || !*name) {
    return NULL;
  }
  TiledClass key = {.name = name};
  TiledClass *found = bsearch(&key, reader->classes, reader->class_count, sizeof key, by_name);
  return found && (!use || has_use(reader, found, use)) ? found : NULL;
}

Node tiled_class_member(TiledReader *reader, const TiledClass *class, const char *name) {
  NodeList members = {class ? tiled_member(class->node, "members") : (Node){0}, NULL};
  TILED_EACH(reader, member, members) {
    if (strcmp(tiled_text(reader, member, "name", ""), name) == 0) {
      return member;
    }
  }
  return (Node){0};
}

// Tiled lets no class hold itself. In a file that does, the inner one has no defaults.
static void read_defaults(TiledReader *reader, TiledClass *class) {
  if (class->progress == CLASS_UNREAD && reader->class_depth < TILED_CLASS_DEPTH) {
    class->progress = CLASS_BEING_READ;
    reader->class_depth++;
    TiledProperties defaults =
        tiled_read_entries(reader, (NodeList){tiled_member(class->node, "members"), NULL});
    reader->class_depth--;
    class->weight = reader->failed ? 0 : tiled_properties_weight(defaults);
    class->defaults = defaults;
    class->progress = CLASS_READ;
  }
}

TiledProperties tiled_with_defaults(TiledReader *reader, TiledClass *class, Node heir,
                                    TiledProperties own) {
  if (!class) {
    return own;
  }
  read_defaults(reader, class);
  tiled_inherit(reader, heir, class->weight);
  TiledProperties defaults = class->defaults;
  if (reader->failed || defaults.count == 0) {
    return own;
  }
  if (own.count == 0) {
    return defaults;
  }
  int count = defaults.count + own.count;
  TiledProperty *items = tiled_allocate(reader, (size_t)count, sizeof *items);
  memcpy(items, defaults.items, (size_t)defaults.count * sizeof *items);
  memcpy(items + defaults.count, own.items, (size_t)own.count * sizeof *items);
  return (TiledProperties){items, count};
}

TiledProperties tiled_read_classed(TiledReader *reader, Node owner, const char *class_name,
                                   const char *use) {
  return tiled_with_defaults(reader, tiled_find_class(reader, class_name, use), owner,
                             tiled_read_properties(reader, owner));
}
