// The files compiled into the binary: the runtime's Lua, and the C headers that it gives the FFI.
#pragma once

typedef struct EmbeddedFile {
  const char *path; // "retrace/init.lua" or "world/world.h"
  const char *text;
} EmbeddedFile;

// Ends with a NULL path. runtime/cmake/embed.cmake generates it.
extern const EmbeddedFile embedded_files[];

// The Lua again, as runtime/cmake/precompile.lua writes it. It may be empty.
extern const char embedded_bytecode[], embedded_bytecode_end[];
