// Reports files that may have changed under some folders.
//
// Editors save in many ways, so the kind of event is ignored: a path is reported once it has been
// quiet for a moment and is not locked, and the caller reads it to see what is there. Names that
// start with a dot are skipped. When a folder that was added is replaced by another, all its files
// are reported.
#pragma once

#include "base/error.h"

typedef struct Watcher Watcher;

// NULL on failure.
Watcher *watcher_create(Error *error);
void watcher_destroy(Watcher *watcher);

// Watches the folder and all under it, now and later. It need not exist yet.
bool watcher_add_tree(Watcher *watcher, const char *folder, Error *error);

// Watches the files directly in the folder.
bool watcher_add_folder(Watcher *watcher, const char *folder, Error *error);

// Gathers events without waiting, and returns a changed path, or NULL when there are no more.
// The text is valid until the next call.
const char *watcher_next(Watcher *watcher);

// Whether a change has only just begun, and watcher_next has yet to report it.
bool watcher_is_busy(const Watcher *watcher);
