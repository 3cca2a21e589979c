// Files and folders. Paths are UTF-8, and those that come back have forward slashes on every
// system. An error's message gives the reason without the path. Every char * and Bytes that comes
// back is the caller's, to free with memory_free.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"
#include "base/memory.h"

typedef enum FileKind {
  FILE_MISSING,
  FILE_REGULAR,
  FILE_FOLDER,
  FILE_OTHER, // a pipe, socket or device
} FileKind;

// The path of a name in a folder.
char *files_join(const char *folder, const char *name);

// Follows links.
FileKind files_kind(const char *path);

// Whether the last name in the path of an existing file has the same capitals as on the disk.
bool files_has_exact_case(const char *path);

// Tells files apart, whatever paths lead to them. It is all zeros for a file that is missing.
typedef struct FileIdentity {
  uint64_t device, number;
} FileIdentity;

FileIdentity files_identity(const char *path);

// Whether the file exists, and is marked as not to be written or is not ours to write.
bool files_is_read_only(const char *path);

// Reads a whole regular file of at most limit bytes.
bool files_read(const char *path, size_t limit, Bytes *contents, Error *error);

// Replaces the file, or what it links to, in one step: a crash or a full disk leaves the old one
// whole. It keeps the old file's permissions. A pipe or device is simply written to.
// Drafts that killed processes left in the same folder are deleted.
bool files_write(const char *path, const char *bytes, size_t size, Error *error);

// Moves a file or folder within a disk. A file takes the place of any that is there.
bool files_rename(const char *from, const char *to, Error *error);

// Lets everyone run the file, on a system that asks.
bool files_make_executable(const char *path, Error *error);

// Makes the folder and any that lead to it.
bool files_make_folders(const char *path, Error *error);

// The names in a folder, sorted, each followed by a zero byte.
bool files_list(const char *path, Bytes *names, Error *error);

// Calls a function with the path of each file under a folder, down to eight folders deep.
typedef void FileVisitor(const char *path, void *data);
void files_visit(const char *folder, FileVisitor *visit, void *data);

// Deletes a file, or a folder with all that is in it. Links are deleted, not followed.
bool files_remove_tree(const char *path, Error *error);

// The absolute path with no links in it, or NULL if there is no such file.
char *files_real_path(const char *path);

// Makes a private folder in the system's temporary folder, and deletes those of processes that
// have ended. NULL on failure.
char *files_make_temporary_folder(Error *error);

// The path of the running program, or NULL if the system will not say.
char *files_program_path(void);

// The user's home folder, or NULL.
char *files_home_folder(void);

// Where programs keep this user's saves and settings, or NULL.
char *files_data_folder(void);
