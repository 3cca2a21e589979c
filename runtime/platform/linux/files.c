#include "platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <uv.h>

#include "platform/linux/leftovers.h"

// How temporary names start. A process id follows.
#define DRAFT_PREFIX ".retrace-"
#define FOLDER_PREFIX "retrace-run-"

static bool fail_with_errno(Error *error) {
  return error_set(error, "%s", strerror(errno));
}

static char *copy_text(const char *text) {
  return memory_copy(text, strlen(text));
}

FileKind files_kind(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) {
    return FILE_MISSING;
  }
  if (S_ISDIR(status.st_mode)) {
    return FILE_FOLDER;
  }
  return S_ISREG(status.st_mode) ? FILE_REGULAR : FILE_OTHER;
}

bool files_has_exact_case(const char *path) {
  (void)path;
  return true;
}

FileIdentity files_identity(const char *path) {
  struct stat status = {0};
  stat(path, &status);
  return (FileIdentity){status.st_dev, status.st_ino};
}

bool files_is_read_only(const char *path) {
  struct stat status;
  // The superuser may write anything, so the permissions themselves count too.
  return stat(path, &status) == 0 && ((status.st_mode & 0222) == 0 || access(path, W_OK) != 0);
}

static bool read_open_file(int file, size_t limit, Bytes *contents, Error *error) {
  struct stat status;
  if (fstat(file, &status) != 0) {
    return fail_with_errno(error);
  }
  if (!S_ISREG(status.st_mode)) {
    return error_set(error, "it is not a regular file");
  }
  size_t size = (size_t)status.st_size;
  if (size > limit) {
    return error_set(error, "it is too large: %.1f MB, and the limit is %.4g MB",
                     (double)size / 1048576, (double)limit / 1048576);
  }
  *contents = (Bytes){memory_new(size + 1, 1), 0};
  while (contents->size < size) {
    ssize_t got = read(file, contents->data + contents->size, size - contents->size);
    if (got == 0) {
      break;
    }
    if (got < 0 && errno != EINTR) {
      fail_with_errno(error);
      memory_free(contents->data);
      return false;
    }
    contents->size += got > 0 ? (size_t)got : 0;
  }
  return true;
}

bool files_read(const char *path, size_t limit, Bytes *contents, Error *error) {
  // Without O_NONBLOCK, opening a named pipe would wait for a writer.
  int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0) {
    return fail_with_errno(error);
  }
  bool ok = read_open_file(file, limit, contents, error);
  close(file);
  return ok;
}

static bool write_all(int file, const char *bytes, size_t size) {
  while (size > 0) {
    ssize_t written = write(file, bytes, size);
    if (written < 0 && errno != EINTR) {
      return false;
    }
    if (written > 0) {
      bytes += written;
      size -= (size_t)written;
    }
  }
  return true;
}

static bool write_directly(const char *path, const char *bytes, size_t size, Error *error) {
  int file = open(path, O_WRONLY | O_CLOEXEC);
  if (file < 0) {
    return fail_with_errno(error);
  }
  bool ok = write_all(file, bytes, size) || fail_with_errno(error);
  close(file);
  return ok;
}

// The length of the path's folder, with its last slash.
static int folder_length(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? (int)(slash - path) + 1 : 0;
}

// Makes the rename itself survive a power cut.
static void sync_folder(const char *folder) {
  int file = open(folder, O_RDONLY | O_CLOEXEC);
  if (file >= 0) {
    fsync(file);
    close(file);
  }
}

static bool replace_file(const char *path, const char *bytes, size_t size, Error *error) {
  char folder[PATH_MAX];
  snprintf(folder, sizeof folder, "%.*s.", folder_length(path), path);
  leftovers_remove(folder, DRAFT_PREFIX);

  char draft[PATH_MAX];
  snprintf(draft, sizeof draft, "%.*s" DRAFT_PREFIX "%d.tmp", folder_length(path), path,
           (int)getpid());
  unlink(draft);
  int file = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (file < 0) {
    return fail_with_errno(error);
  }
  leftovers_hold(file);
  struct stat old;
  if (stat(path, &old) == 0) {
    fchmod(file, old.st_mode & 0777);
  }
  bool ok = (write_all(file, bytes, size) && fsync(file) == 0 && rename(draft, path) == 0) ||
            fail_with_errno(error);
  close(file);
  if (ok) {
    sync_folder(folder);
  } else {
    unlink(draft);
  }
  return ok;
}

bool files_write(const char *path, const char *bytes, size_t size, Error *error) {
  if (files_kind(path) == FILE_OTHER) {
    return write_directly(path, bytes, size, error);
  }
  char *target = files_real_path(path);
  bool ok = replace_file(target ? target : path, bytes, size, error);
  memory_free(target);
  return ok;
}

bool files_rename(const char *from, const char *to, Error *error) {
  return rename(from, to) == 0 || fail_with_errno(error);
}

bool files_make_executable(const char *path, Error *error) {
  struct stat status;
  return (stat(path, &status) == 0 && chmod(path, status.st_mode | 0111) == 0) ||
         fail_with_errno(error);
}

static bool make_folder(const char *path, Error *error) {
  if (files_kind(path) == FILE_FOLDER || mkdir(path, 0777) == 0) {
    return true;
  }
  // Another process may have made it meanwhile.
  return (errno == EEXIST && files_kind(path) == FILE_FOLDER) || fail_with_errno(error);
}

bool files_make_folders(const char *path, Error *error) {
  char *partial = copy_text(path);
  bool ok = true;
  for (size_t at = 1; ok && at < strlen(path); at++) {
    if (partial[at] == '/') {
      partial[at] = 0;
      ok = make_folder(partial, error);
      partial[at] = '/';
    }
  }
  memory_free(partial);
  return ok && make_folder(path, error);
}

bool files_list(const char *path, Bytes *names, Error *error) {
  uv_fs_t request;
  int status = uv_fs_scandir(NULL, &request, path, 0, NULL);
  if (status >= 0) {
    LIST(char) list = {0};
    LIST_RESERVE(list, 1);
    uv_dirent_t entry;
    while (uv_fs_scandir_next(&request, &entry) != UV_EOF) {
      size_t size = strlen(entry.name) + 1;
      LIST_RESERVE(list, list.count + size + 1);
      memcpy(list.items + list.count, entry.name, size);
      list.count += size;
    }
    list.items[list.count] = 0;
    *names = (Bytes){list.items, list.count};
  }
  uv_fs_req_cleanup(&request);
  return status >= 0 || error_set(error, "%s", uv_strerror(status));
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
  (void)status;
  (void)type;
  (void)walk;
  return remove(path);
}

bool files_remove_tree(const char *path, Error *error) {
  enum {
    OPEN_FOLDERS = 16
  };
  return nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT ||
         fail_with_errno(error);
}

char *files_real_path(const char *path) {
  char real[PATH_MAX];
  return realpath(path, real) ? copy_text(real) : NULL;
}

char *files_make_temporary_folder(Error *error) {
  char name[64];
  snprintf(name, sizeof name, "/" FOLDER_PREFIX "%d-XXXXXX", (int)getpid());
  char path[PATH_MAX];
  size_t length = sizeof path - sizeof name;
  int status = uv_os_tmpdir(path, &length);
  if (status < 0) {
    error_set(error, "%s", uv_strerror(status));
    return NULL;
  }
  leftovers_remove(path, FOLDER_PREFIX);
  memcpy(path + length, name, strlen(name) + 1);
  if (!mkdtemp(path)) {
    fail_with_errno(error);
    return NULL;
  }
  leftovers_hold(open(path, O_RDONLY | O_CLOEXEC)); // open for as long as the process lives
  return copy_text(path);
}

char *files_program_path(void) {
  char path[PATH_MAX];
  size_t length = sizeof path;
  return uv_exepath(path, &length) == 0 ? copy_text(path) : NULL;
}

char *files_home_folder(void) {
  const char *home = getenv("HOME");
  return home && home[0] ? copy_text(home) : NULL;
}

char *files_data_folder(void) {
  // The XDG specification calls a relative path invalid: saves would follow the working directory.
  const char *chosen = getenv("XDG_DATA_HOME");
  if (chosen && chosen[0] == '/') {
    return copy_text(chosen);
  }
  const char *home = getenv("HOME");
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/.local/share", home && home[0] ? home : ".");
  return copy_text(path);
}
