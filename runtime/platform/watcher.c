// libuv's watches are not recursive, and one on a file dies when an editor replaces the file.
// So every folder has a watch of its own, and a folder that appears is scanned for what was put
// in it before its watch began.
#include "platform/watcher.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <uv.h>

#include "base/memory.h"
#include "platform/clock.h"
#include "platform/files.h"

// Long enough for an editor's truncate and write to arrive as one change.
static const double quiet_seconds = 0.012;

typedef struct Watch {
  uv_fs_event_t handle;
  Watcher *watcher;
  char *folder;
  dev_t device;
  ino_t inode;
  bool is_tree;       // its subfolders are watched too
  bool reports_files; // false for a parent that is watched only to see a tree appear
} Watch;

typedef struct Change {
  char *path;
  double last_event;
} Change;

struct Watcher {
  uv_loop_t loop;
  LIST(Watch *) watches;
  LIST(char *) trees;
  LIST(Change) changes;
  char *reported;
};

static char *join(const char *folder, const char *name) {
  size_t size = strlen(folder) + strlen(name) + 2;
  char *path = memory_new(size, 1);
  snprintf(path, size, "%s/%s", folder, name);
  return path;
}

static bool is_within(const char *path, const char *folder) {
  size_t length = strlen(folder);
  return strncmp(path, folder, length) == 0 && (path[length] == 0 || path[length] == '/');
}

static bool is_in_a_tree(const Watcher *watcher, const char *path) {
  for (size_t i = 0; i < watcher->trees.count; i++) {
    if (is_within(path, watcher->trees.items[i])) {
      return true;
    }
  }
  return false;
}

// Takes over the path.
static void note_change(Watcher *watcher, char *path) {
  for (size_t i = 0; i < watcher->changes.count; i++) {
    if (strcmp(watcher->changes.items[i].path, path) == 0) {
      watcher->changes.items[i].last_event = clock_now();
      memory_free(path);
      return;
    }
  }
  LIST_PUSH(watcher->changes, (Change){path, clock_now()});
}

static void on_event(uv_fs_event_t *handle, const char *name, int events, int status) {
  (void)events;
  Watch *watch = handle->data;
  if (status < 0 || !name || name[0] == '.') {
    return;
  }
  char *path = join(watch->folder, name);
  if (watch->reports_files || is_in_a_tree(watch->watcher, path)) {
    note_change(watch->watcher, path);
  } else {
    memory_free(path);
  }
}

static void free_watch(uv_handle_t *handle) {
  Watch *watch = handle->data;
  memory_free(watch->folder);
  memory_free(watch);
}

// Drops the watches on a folder and all under it, or on every folder if it is NULL.
static void unwatch(Watcher *watcher, const char *folder) {
  size_t kept = 0;
  for (size_t i = 0; i < watcher->watches.count; i++) {
    Watch *watch = watcher->watches.items[i];
    if (!folder || is_within(watch->folder, folder)) {
      uv_close((uv_handle_t *)&watch->handle, free_watch);
    } else {
      watcher->watches.items[kept++] = watch;
    }
  }
  watcher->watches.count = kept;
}

// The folder's watch, begun now if it has none; NULL on failure. Folders are told apart by inode,
// so that a link back up the tree is not followed for ever.
static Watch *watch_folder(Watcher *watcher, const char *folder, Error *error) {
  struct stat status = {0};
  stat(folder, &status);
  for (size_t i = 0; i < watcher->watches.count; i++) {
    Watch *known = watcher->watches.items[i];
    if (known->device == status.st_dev && known->inode == status.st_ino) {
      return known;
    }
  }
  Watch *watch = memory_new(1, sizeof *watch);
  watch->watcher = watcher;
  watch->folder = memory_copy(folder, strlen(folder));
  watch->device = status.st_dev;
  watch->inode = status.st_ino;
  uv_fs_event_init(&watcher->loop, &watch->handle);
  watch->handle.data = watch;
  int result = uv_fs_event_start(&watch->handle, on_event, folder, 0);
  if (result < 0) {
    uv_close((uv_handle_t *)&watch->handle, free_watch);
    error_set(error, "cannot watch %s: %s", folder, uv_strerror(result));
    return NULL;
  }
  LIST_PUSH(watcher->watches, watch);
  return watch;
}

// With is_new, the files found are noted as changes.
static bool watch_tree(Watcher *watcher, const char *folder, bool is_new, Error *error) {
  Watch *watch = watch_folder(watcher, folder, error);
  if (watch && watch->is_tree) {
    return true;
  }
  Bytes names;
  if (!watch || !files_list(folder, &names, error)) {
    return false;
  }
  watch->is_tree = true;
  watch->reports_files = true;
  bool ok = true;
  for (const char *name = names.data; name < names.data + names.size; name += strlen(name) + 1) {
    if (name[0] == '.') {
      continue;
    }
    char *path = join(folder, name);
    if (files_kind(path) == FILE_FOLDER) {
      ok = watch_tree(watcher, path, is_new, error) && ok;
    } else if (is_new) {
      note_change(watcher, memory_copy(path, strlen(path)));
    }
    memory_free(path);
  }
  memory_free(names.data);
  return ok;
}

Watcher *watcher_create(Error *error) {
  Watcher *watcher = memory_new(1, sizeof *watcher);
  int result = uv_loop_init(&watcher->loop);
  if (result < 0) {
    error_set(error, "cannot watch files: %s", uv_strerror(result));
    memory_free(watcher);
    return NULL;
  }
  return watcher;
}

void watcher_destroy(Watcher *watcher) {
  unwatch(watcher, NULL);
  uv_run(&watcher->loop, UV_RUN_DEFAULT);
  uv_loop_close(&watcher->loop);
  for (size_t i = 0; i < watcher->trees.count; i++) {
    memory_free(watcher->trees.items[i]);
  }
  for (size_t i = 0; i < watcher->changes.count; i++) {
    memory_free(watcher->changes.items[i].path);
  }
  LIST_FREE(watcher->watches);
  LIST_FREE(watcher->trees);
  LIST_FREE(watcher->changes);
  memory_free(watcher->reported);
  memory_free(watcher);
}

bool watcher_add_tree(Watcher *watcher, const char *folder, Error *error) {
  LIST_PUSH(watcher->trees, memory_copy(folder, strlen(folder)));
  const char *slash = strrchr(folder, '/');
  if (slash && slash > folder) {
    char *parent = memory_copy(folder, (size_t)(slash - folder));
    Watch *watch = watch_folder(watcher, parent, error);
    memory_free(parent);
    if (!watch) {
      return false;
    }
  }
  return files_kind(folder) != FILE_FOLDER || watch_tree(watcher, folder, false, error);
}

bool watcher_add_folder(Watcher *watcher, const char *folder, Error *error) {
  Watch *watch = watch_folder(watcher, folder, error);
  if (watch) {
    watch->reports_files = true;
  }
  return watch != NULL;
}

// Removes and returns the first change that has been quiet for long enough.
static char *take_quiet_change(Watcher *watcher) {
  Change *changes = watcher->changes.items;
  for (size_t i = 0; i < watcher->changes.count; i++) {
    if (clock_now() - changes[i].last_event >= quiet_seconds) {
      char *path = changes[i].path;
      watcher->changes.count--;
      memmove(changes + i, changes + i + 1, (watcher->changes.count - i) * sizeof *changes);
      return path;
    }
  }
  return NULL;
}

const char *watcher_next(Watcher *watcher) {
  uv_run(&watcher->loop, UV_RUN_NOWAIT);
  for (;;) {
    memory_free(watcher->reported);
    char *path = take_quiet_change(watcher);
    watcher->reported = path;
    if (!path || !is_in_a_tree(watcher, path)) {
      return path;
    }
    // It may be a folder that was deleted, or made anew under the same name.
    unwatch(watcher, path);
    if (files_kind(path) != FILE_FOLDER) {
      return path;
    }
    Error error;
    if (!watch_tree(watcher, path, true, &error)) {
      fprintf(stderr, "retrace: warning: %s\n", error.message);
    }
  }
}
