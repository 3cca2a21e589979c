// Stops scripts that run for too long or keep too much memory, by raising an error inside them.
#pragma once

#include <stdint.h>

struct lua_State;

// How Lua tells the watchdog what is running. Lua writes it; the watchdog's thread only reads.
typedef struct Watchdog {
  volatile int32_t depth;   // above 0 while a script is running
  volatile int32_t call_id; // changes whenever another callback begins
  volatile int32_t spawns;  // each spawn earns the running callback a little more time
  volatile uint32_t slot;   // the object whose callback it is, or 0
  volatile int32_t stops;   // the one field that C writes: how many errors it has raised
} Watchdog;

// The host calls this once, on the thread that runs Lua.
void watchdog_attach(struct lua_State *lua);

Watchdog *watchdog_state(void);

// Starts watching, or changes the time that one callback may take. For Lua's thread to call.
void watchdog_start(double seconds);
