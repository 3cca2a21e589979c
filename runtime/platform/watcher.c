// A watch on a file dies when an editor replaces the file, so only folders are watched. On Linux
// each needs a watch of its own. A folder that appears is scanned for what was in it already.
// Nothing tells of a folder that is put in the place of a watched one, so those that were asked for
// by name are looked at a few times a second.
#include "platform/watcher.h"

#include <stdio.h>
#include <string.h>
#include <uv.h>

#include "base/memory.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "platform/watcher_system.h"

// Long enough for an editor's truncate and write to arrive as one change.
static const double quiet_seconds = 0.012;

// A file that changes all the time, such as a log, keeps the watcher busy for no longer than this.
static const double busy_seconds = 0.25;

static const double seconds_between_looks = 0.2;

// A file that stays locked for longer than this is not just being saved.
static const double patient_seconds = 2;

// A link back up the tree is followed no further than this.
static const int deepest_scan = 32;

typedef enum RootKind {
  ROOT_TREE,
  ROOT_FOLDER,
  ROOT_PARENT, // of a tree, watched only to see the tree appear
} RootKind;

// A folder that was asked for by name.
typedef struct Root {
  char *path;
  RootKind kind;
  FileIdentity identity;
  bool is_lost; // it was deleted or moved; a new one may be given the same identity
} Root;

typedef struct Watch {
  uv_fs_event_t handle;
  Watcher *watcher;
  char *folder;
  FileIdentity identity;
  bool is_tree;       // its subfolders are watched too
  bool reports_files; // false for a parent that is watched only to see a tree appear
} Watch;

typedef struct Change {
  char *path;
  double first_event;
  double due;      // when it is reported, unless there are more events
  bool has_warned; // that it is locked
} Change;

struct Watcher {
  uv_loop_t loop;
  LIST(Watch *) watches;
  LIST(Root) roots;
  double last_look;
  LIST(Change) changes;
  char *reported;
};

static bool is_within(const char *path, const char *folder) {
  size_t length = strlen(folder);
  return strncmp(path, folder, length) == 0 && (path[length] == 0 || path[length] == '/');
}

static bool is_in_a_tree(const Watcher *watcher, const char *path) {
  for (size_t i = 0; i < watcher->roots.count; i++) {
    const Root *root = &watcher->roots.items[i];
    if (root->kind == ROOT_TREE && is_within(path, root->path)) {
      return true;
    }
  }
  return false;
}

// Takes over the path.
static void note_change(Watcher *watcher, char *path) {
  double due = clock_now() + quiet_seconds;
  for (size_t i = 0; i < watcher->changes.count; i++) {
    if (strcmp(watcher->changes.items[i].path, path) == 0) {
      watcher->changes.items[i].due = due;
      memory_free(path);
      return;
    }
  }
  LIST_PUSH(watcher->changes, (Change){.path = path, .first_event = clock_now(), .due = due});
}

static bool is_same_file(FileIdentity a, FileIdentity b) {
  return a.device == b.device && a.number == b.number;
}

// An event about a watched folder itself comes with the folder's own name.
static void note_if_lost(Watcher *watcher, const char *folder, const char *name) {
  const char *slash = strrchr(folder, '/');
  if (!slash || strcmp(slash + 1, name) != 0) {
    return;
  }
  for (size_t i = 0; i < watcher->roots.count; i++) {
    watcher->roots.items[i].is_lost |= strcmp(watcher->roots.items[i].path, folder) == 0;
  }
}

// The path of what an event names, or NULL if that is hidden. Windows names it with backslashes.
static char *path_of_event(const Watch *watch, const char *name) {
  char *path = files_join(watch->folder, name);
  char *tail = path + strlen(watch->folder);
  for (char *at = tail; watches_cover_subfolders() && *at; at++) {
    if (*at == '\\') {
      *at = '/';
    }
  }
  if (strstr(tail, "/.")) {
    memory_free(path);
    return NULL;
  }
  return path;
}

static void on_event(uv_fs_event_t *handle, const char *name, int events, int status) {
  Watch *watch = handle->data;
  if (name && (events & UV_RENAME)) {
    note_if_lost(watch->watcher, watch->folder, name);
  }
  if (status < 0 || !name) {
    // Events were lost, or the folder has gone, so all of it is looked at again.
    if (watch->is_tree) {
      note_change(watch->watcher, memory_copy(watch->folder, strlen(watch->folder)));
    }
    return;
  }
  char *path = path_of_event(watch, name);
  bool is_wanted = path && (watch->reports_files || is_in_a_tree(watch->watcher, path));
  // A folder changes whenever a file in it does, and that file has an event of its own.
  if (is_wanted && !(events == UV_CHANGE && files_kind(path) == FILE_FOLDER)) {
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

// inotify reports its two limits as a full disk and as too many open files.
static const char *explain(int result) {
  if (result == UV_ENOSPC) {
    return "the system has run out of file watches; close other programs that watch files, or "
           "raise fs.inotify.max_user_watches with sysctl";
  }
  if (result == UV_EMFILE) {
    return "too many programs are watching files; close some, or raise "
           "fs.inotify.max_user_instances with sysctl";
  }
  return uv_strerror(result);
}

// The folder's watch, begun now if it has none; NULL on failure. Folders are told apart by
// identity, so that a link back up the tree is not followed for ever.
static Watch *watch_folder(Watcher *watcher, const char *folder, Error *error) {
  FileIdentity identity = files_identity(folder);
  for (size_t i = 0; i < watcher->watches.count; i++) {
    Watch *known = watcher->watches.items[i];
    if (is_same_file(known->identity, identity)) {
      return known;
    }
  }
  Watch *watch = memory_new(1, sizeof *watch);
  watch->watcher = watcher;
  watch->folder = memory_copy(folder, strlen(folder));
  watch->identity = identity;
  uv_fs_event_init(&watcher->loop, &watch->handle);
  watch->handle.data = watch;
  bool is_recursive = watches_cover_subfolders() && is_in_a_tree(watcher, folder);
  char *path = watchable_path(folder);
  int result =
      uv_fs_event_start(&watch->handle, on_event, path, is_recursive ? UV_FS_EVENT_RECURSIVE : 0);
  memory_free(path);
  if (result < 0) {
    uv_close((uv_handle_t *)&watch->handle, free_watch);
    error_set(error, "cannot watch %s: %s", folder, explain(result));
    return NULL;
  }
  LIST_PUSH(watcher->watches, watch);
  return watch;
}

static bool is_covered_from_above(const Watcher *watcher, const char *folder) {
  for (size_t i = 0; watches_cover_subfolders() && i < watcher->watches.count; i++) {
    const Watch *watch = watcher->watches.items[i];
    if (watch->is_tree && is_within(folder, watch->folder)) {
      return true;
    }
  }
  return false;
}

// With is_new, the files found are noted as changes.
static bool watch_tree(Watcher *watcher, const char *folder, bool is_new, int depth, Error *error) {
  if (!is_covered_from_above(watcher, folder)) {
    Watch *watch = watch_folder(watcher, folder, error);
    if (!watch || watch->is_tree) {
      return watch != NULL;
    }
    watch->is_tree = true;
    watch->reports_files = true;
  } else if (!is_new || depth > deepest_scan) {
    return true;
  }
  Bytes names;
  if (!files_list(folder, &names, error)) {
    return false;
  }
  bool ok = true;
  for (const char *name = names.data; name < names.data + names.size; name += strlen(name) + 1) {
    if (name[0] == '.') {
      continue;
    }
    char *path = files_join(folder, name);
    if (files_kind(path) == FILE_FOLDER) {
      ok = watch_tree(watcher, path, is_new, depth + 1, error) && ok;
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
  for (size_t i = 0; i < watcher->roots.count; i++) {
    memory_free(watcher->roots.items[i].path);
  }
  for (size_t i = 0; i < watcher->changes.count; i++) {
    memory_free(watcher->changes.items[i].path);
  }
  LIST_FREE(watcher->watches);
  LIST_FREE(watcher->roots);
  LIST_FREE(watcher->changes);
  memory_free(watcher->reported);
  memory_free(watcher);
}

static void note_files_in(Watcher *watcher, const char *folder) {
  Bytes names;
  Error ignored;
  if (!files_list(folder, &names, &ignored)) {
    return;
  }
  for (const char *name = names.data; name < names.data + names.size; name += strlen(name) + 1) {
    if (name[0] != '.') {
      note_change(watcher, files_join(folder, name));
    }
  }
  memory_free(names.data);
}

// With is_new, the files found are noted as changes. A root that is missing is left for later.
static bool watch_root(Watcher *watcher, Root *root, bool is_new, Error *error) {
  root->identity = files_identity(root->path);
  root->is_lost = files_kind(root->path) != FILE_FOLDER;
  if (root->is_lost) {
    return true;
  }
  if (root->kind == ROOT_TREE) {
    return watch_tree(watcher, root->path, is_new, 0, error);
  }
  Watch *watch = watch_folder(watcher, root->path, error);
  if (watch && root->kind == ROOT_FOLDER) {
    watch->reports_files = true;
    if (is_new) {
      note_files_in(watcher, root->path);
    }
  }
  return watch != NULL;
}

static bool add_root(Watcher *watcher, const char *path, size_t length, RootKind kind,
                     Error *error) {
  for (size_t i = 0; i < watcher->roots.count; i++) {
    const Root *known = &watcher->roots.items[i];
    if (known->kind == kind && strlen(known->path) == length &&
        memcmp(known->path, path, length) == 0) {
      return true;
    }
  }
  LIST_PUSH(watcher->roots, (Root){.path = memory_copy(path, length), .kind = kind});
  return watch_root(watcher, &watcher->roots.items[watcher->roots.count - 1], false, error);
}

bool watcher_add_tree(Watcher *watcher, const char *folder, Error *error) {
  const char *slash = strrchr(folder, '/');
  bool ok = !slash || slash == folder ||
            add_root(watcher, folder, (size_t)(slash - folder), ROOT_PARENT, error);
  return add_root(watcher, folder, strlen(folder), ROOT_TREE, error) && ok;
}

bool watcher_add_folder(Watcher *watcher, const char *folder, Error *error) {
  for (size_t i = 0; i < watcher->watches.count; i++) {
    const Watch *known = watcher->watches.items[i];
    if (known->is_tree && strcmp(known->folder, folder) == 0) {
      return true;
    }
  }
  return is_covered_from_above(watcher, folder) ||
         add_root(watcher, folder, strlen(folder), ROOT_FOLDER, error);
}

static bool is_replaced(const Root *root) {
  return files_kind(root->path) == FILE_FOLDER &&
         (root->is_lost || !is_same_file(root->identity, files_identity(root->path)));
}

static void warn(const Error *error) {
  fprintf(stderr, "retrace: warning: %s\n", error->message);
}

// Any watch may be dead or on the old folder, so all are begun again.
static void follow_replaced_roots(Watcher *watcher) {
  watcher->last_look = clock_now();
  bool has_any = false;
  for (size_t i = 0; i < watcher->roots.count; i++) {
    has_any = has_any || is_replaced(&watcher->roots.items[i]);
  }
  if (!has_any) {
    return;
  }
  unwatch(watcher, NULL);
  for (size_t i = 0; i < watcher->roots.count; i++) {
    Root *root = &watcher->roots.items[i];
    Error error;
    if (!watch_root(watcher, root, is_replaced(root), &error)) {
      warn(&error);
    }
  }
}

bool watcher_is_busy(const Watcher *watcher) {
  size_t count = watcher->changes.count;
  return count > 0 && clock_now() - watcher->changes.items[count - 1].first_event < busy_seconds;
}

// Nothing tells when a lock is let go, so a locked file is looked at again and again.
static bool put_off_if_locked(Change *change) {
  if (!is_file_locked(change->path)) {
    return false;
  }
  double waited = clock_now() - change->first_event;
  change->due = clock_now() + (waited < busy_seconds ? quiet_seconds : seconds_between_looks);
  if (waited > patient_seconds && !change->has_warned) {
    change->has_warned = true;
    fprintf(stderr,
            "retrace: warning: %s has changed, but another program is holding it open; "
            "it is read once it is closed there\n",
            change->path);
  }
  return true;
}

// Removes and returns the first change that has been quiet for long enough, and can be read.
static char *take_quiet_change(Watcher *watcher) {
  Change *changes = watcher->changes.items;
  for (size_t i = 0; i < watcher->changes.count; i++) {
    if (clock_now() >= changes[i].due && !put_off_if_locked(&changes[i])) {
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
  if (clock_now() - watcher->last_look >= seconds_between_looks) {
    follow_replaced_roots(watcher);
  }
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
    if (!watch_tree(watcher, path, true, 0, &error)) {
      warn(&error);
    }
  }
}
