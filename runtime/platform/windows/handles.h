// Files and processes, for the rest of this folder.
#pragma once

#include <stdbool.h>
#include <windows.h>

// Opens a file or a folder, and keeps no other program from changing or deleting it.
// INVALID_HANDLE_VALUE on failure, with the reason in GetLastError.
HANDLE open_shared(const char *path, DWORD access, DWORD creation);

// Editors, indexers and virus scanners hold a file for a moment after each change. Call this after
// a failure, with a count that starts at 0: it waits a little if another try is worth making.
bool wait_for_holder(int *tries);

bool is_process_running(int id);

// The user's folder for temporary files. The caller frees it.
char *files_temporary_root(void);
