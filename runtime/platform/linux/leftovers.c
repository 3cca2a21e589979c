#include "platform/linux/leftovers.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/files.h"

enum {
  MOST_DIGITS = 9, // of a process id
};

void leftovers_hold(int file) {
  flock(file, LOCK_EX | LOCK_NB);
}

static bool names_ended_process(const char *name, const char *prefix) {
  if (strncmp(name, prefix, strlen(prefix)) != 0) {
    return false;
  }
  const char *id = name + strlen(prefix);
  size_t digits = strspn(id, "0123456789");
  return digits > 0 && digits <= MOST_DIGITS && id[digits] != '\0' &&
         kill((pid_t)strtol(id, NULL, 10), 0) != 0 && errno == ESRCH;
}

static void remove_unless_held(const char *path) {
  int file = open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
  if (file < 0) {
    return;
  }
  struct stat status;
  if (fstat(file, &status) == 0 && status.st_uid == geteuid() &&
      flock(file, LOCK_EX | LOCK_NB) == 0) {
    Error ignored; // it is tried again next time
    files_remove_tree(path, &ignored);
  }
  close(file);
}

void leftovers_remove(const char *folder, const char *prefix) {
  DIR *listing = opendir(folder);
  if (!listing) {
    return;
  }
  for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
    char path[PATH_MAX];
    if (names_ended_process(entry->d_name, prefix) &&
        snprintf(path, sizeof path, "%s/%s", folder, entry->d_name) < (int)sizeof path) {
      remove_unless_held(path);
    }
  }
  closedir(listing);
}
