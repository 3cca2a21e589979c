#include "platform/libraries.h"

#include <dlfcn.h>
#include <link.h>
#include <stddef.h>

static const struct link_map *find_loaded(const char *name) {
  struct link_map *map = NULL;
  void *handle = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
  if (handle) {
    dlinfo(handle, RTLD_DI_LINKMAP, (void *)&map);
    dlclose(handle);
  }
  return map;
}

const char *library_path(const char *name) {
  const struct link_map *map = find_loaded(name);
  return map ? map->l_name : NULL;
}

// The index-th entry with this tag in the library's dynamic section.
static const ElfW(Dyn) * find_entry(const struct link_map *map, ElfW(Sxword) tag, int index) {
  for (const ElfW(Dyn) *entry = map->l_ld; entry->d_tag != DT_NULL; entry++) {
    if (entry->d_tag == tag && index-- == 0) {
      return entry;
    }
  }
  return NULL;
}

const char *library_need(const char *name, int index) {
  const struct link_map *map = find_loaded(name);
  const ElfW(Dyn) *need = map ? find_entry(map, DT_NEEDED, index) : NULL;
  if (!need) {
    return NULL;
  }
  // The loader has already turned the string table's offset into an address.
  ElfW(Addr) names = find_entry(map, DT_STRTAB, 0)->d_un.d_ptr;
  return (const char *)(names + need->d_un.d_val); // NOLINT(performance-no-int-to-ptr)
}
