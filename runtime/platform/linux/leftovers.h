// Temporary files and folders that a killed process could not delete.
//
// Each is named PREFIX, then its process's id, then anything that starts with no digit. While it is
// in use it is also locked, since a process in another container has an id that means nothing here.
#pragma once

// Marks an open file or folder as in use, until it is closed or the process ends.
void leftovers_hold(int file);

// Deletes this user's entries of a folder that have such a name, and whose process has ended.
void leftovers_remove(const char *folder, const char *prefix);
