// What the watcher must know of the system under libuv.
#pragma once

#include <stdbool.h>

// Whether one watch covers all the folders under its own. Then they get none: on Windows, a watch
// would keep the user from renaming the folders above it.
bool watches_cover_subfolders(void);

// Whether another program keeps the file from being read, as some editors do while they save.
bool is_file_locked(const char *path);

// How to name a folder to libuv. The caller frees it.
char *watchable_path(const char *folder);
