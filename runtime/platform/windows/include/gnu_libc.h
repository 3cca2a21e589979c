// What glibc has and MinGW lacks. The Windows build includes this in every file.
#pragma once

#include <stddef.h>

void *memmem(const void *bytes, size_t size, const void *part, size_t part_size);
char *stpcpy(char *to, const char *from);
void *reallocarray(void *block, size_t count, size_t item_size);

// Has exit call the function with its status. There can be only one.
int on_exit(void (*function)(int status, void *data), void *data);

// Stable, as glibc's is. The Windows build's qsort is too.
void qsort_r(void *items, size_t count, size_t item_size,
             int (*compare)(const void *, const void *, void *), void *context);
