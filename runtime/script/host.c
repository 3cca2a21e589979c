#include "script/host.h"

#include <lauxlib.h>
#include <lualib.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "script/apart.h"
#include "script/embedded.h"
#include "script/heap.h"
#include "script/image.h"
#include "script/json_read.h"
#include "script/json_write.h"
#include "script/key_order.h"
#include "script/string_table.h"
#include "script/watchdog.h"

struct Host {
  lua_State *lua;
};

// These two stay at the bottom of the Lua stack.
enum {
  TRACEBACK_INDEX = 1,
  ENTRY_POINTS_INDEX = 2,
};

static int add_traceback(lua_State *lua) {
  luaL_traceback(lua, lua, lua_tostring(lua, 1), 1);
  return 1;
}

static void require_success(lua_State *lua, int status) {
  if (status != 0) {
    fprintf(stderr, "retrace: internal error: %s\n", lua_tostring(lua, -1));
    exit(EXIT_FAILURE);
  }
}

static void push_embedded_files(lua_State *lua) {
  lua_newtable(lua);
  for (const EmbeddedFile *file = embedded_files; file->path; file++) {
    lua_pushstring(lua, file->text);
    lua_setfield(lua, -2, file->path);
  }
}

// Runs boot.lua with the embedded files and their bytecode, and leaves its result on the stack.
static void boot(lua_State *lua) {
  push_embedded_files(lua);
  lua_getfield(lua, -1, "boot.lua");
  const char *source = lua_tostring(lua, -1);
  require_success(lua, luaL_loadbuffer(lua, source, strlen(source), "@retrace/boot.lua"));
  lua_remove(lua, -2);
  lua_insert(lua, -2);
  lua_pushlstring(lua, embedded_bytecode,
                  (uintptr_t)embedded_bytecode_end - (uintptr_t)embedded_bytecode);
  require_success(lua, lua_pcall(lua, 2, 1, TRACEBACK_INDEX));
}

Host *host_create(void) {
  static Host host;
  host.lua = heap_new_state();
  if (!host.lua) {
    fputs("retrace: there is not enough memory to start Lua\n", stderr);
    exit(EXIT_FAILURE);
  }
  string_table_open(host.lua);
  watchdog_attach(host.lua);
  luaL_openlibs(host.lua);
  json_read_register(host.lua);
  json_write_register(host.lua);
  key_order_register(host.lua);
  apart_register(host.lua);
  image_register(host.lua);
  lua_pushthread(host.lua); // Lua has no way of its own to name it
  lua_setfield(host.lua, LUA_REGISTRYINDEX, "main_thread");
  lua_pushcfunction(host.lua, add_traceback);
  boot(host.lua);
  return &host;
}

// Calls an entry point with the arguments on top of the stack. True counts as 1, and nil as 0.
static double call(Host *host, const char *name, int argument_count) {
  lua_State *lua = host->lua;
  lua_getfield(lua, ENTRY_POINTS_INDEX, name);
  lua_insert(lua, -1 - argument_count);
  require_success(lua, lua_pcall(lua, argument_count, 1, TRACEBACK_INDEX));
  double result = lua_isnumber(lua, -1) ? lua_tonumber(lua, -1) : lua_toboolean(lua, -1);
  lua_pop(lua, 1);
  return result;
}

int host_run_command(Host *host, int count, char **arguments) {
  lua_createtable(host->lua, count, 0);
  for (int i = 0; i < count; i++) {
    lua_pushstring(host->lua, arguments[i]);
    lua_rawseti(host->lua, -2, i + 1);
  }
  return (int)call(host, "run_command", 1);
}

double host_begin_frame(Host *host) {
  return call(host, "begin_frame", 0);
}

void host_tick(Host *host) {
  call(host, "tick", 0);
}

double host_end_frame(Host *host, double alpha) {
  lua_pushnumber(host->lua, alpha);
  return call(host, "end_frame", 1);
}

bool host_is_running(Host *host) {
  return call(host, "is_running", 0) != 0;
}

int host_finish(Host *host) {
  return (int)call(host, "finish", 0);
}
