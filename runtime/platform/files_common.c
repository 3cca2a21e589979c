// The part of files.h that is the same on every system.
#include "platform/files.h"

#include <string.h>

// A link back up the tree would otherwise be followed for ever.
static const int deepest = 8;

char *files_join(const char *folder, const char *name) {
  char *path = memory_new(strlen(folder) + strlen(name) + 2, 1);
  stpcpy(stpcpy(stpcpy(path, folder), "/"), name);
  return path;
}

static void visit_folder(const char *folder, int depth, FileVisitor *visit, void *data) {
  Bytes names;
  Error ignored; // a folder that is missing or closed has no files to offer
  if (depth > deepest || !files_list(folder, &names, &ignored)) {
    return;
  }
  for (const char *name = names.data; name < names.data + names.size; name += strlen(name) + 1) {
    char *path = files_join(folder, name);
    FileKind kind = files_kind(path);
    if (kind == FILE_FOLDER) {
      visit_folder(path, depth + 1, visit, data);
    } else if (kind == FILE_REGULAR) {
      visit(path, data);
    }
    memory_free(path);
  }
  memory_free(names.data);
}

void files_visit(const char *folder, FileVisitor *visit, void *data) {
  visit_folder(folder, 0, visit, data);
}
