// The shared libraries that this process was linked with, for packing a game that carries its own.
// A library is named as the linker names it ("libz.so.1"), and NULL names the program itself.
#pragma once

// The file that a library was loaded from, or NULL if it is not loaded.
const char *library_path(const char *name);

// The name of the index-th library that this one needs directly, or NULL after the last.
const char *library_need(const char *name, int index);
