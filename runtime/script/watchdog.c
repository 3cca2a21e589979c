// A thread watches the clock and the heap. When a script must stop it interrupts Lua with a hook,
// and the hook raises the error.
#include "script/watchdog.h"

#include <lauxlib.h>
#include <luajit.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <string.h>

#include "platform/clock.h"
#include "platform/thread.h"
#include "script/heap.h"
#include "script/interrupt.h"

static const double patrol_seconds = 0.02;
static const double interrupt_seconds = 0.002;
static const double seconds_earned_by_a_spawn = 10e-6;

// An error in the runtime's own Lua could leave it half way through a change, so the hook waits
// this long for the script's code to come round.
static const double patience_seconds = 0.2;

typedef enum StopReason {
  STOP_NONE,
  STOP_COLLECT, // the heap is over the cap, perhaps with garbage alone
  STOP_TOO_LONG,
  STOP_TOO_LARGE,
} StopReason;

// A hook is given no data of ours, so this is the process's.
static struct {
  Watchdog state;
  lua_State *lua;
  bool started;
  _Atomic double limit;
  _Atomic StopReason stop_reason;
  _Atomic int32_t call_to_stop;
  _Atomic double patient_until;
  atomic_size_t collect_above;
  size_t kept_at_last_stop;
} dog;

static void request_stop(StopReason stop_reason, int32_t call_id) {
  dog.call_to_stop = call_id;
  dog.patient_until = clock_now() + patience_seconds;
  dog.stop_reason = stop_reason;
}

// Compiled code can take tens of megabytes of the heap, and can be made again.
static void collect_all(lua_State *lua) {
  lua_gc(lua, LUA_GCCOLLECT, 0);
  if (heap_used_by_scripts() > heap_cap()) {
    luaJIT_setmode(lua, 0, LUAJIT_MODE_ENGINE | LUAJIT_MODE_FLUSH);
    lua_gc(lua, LUA_GCCOLLECT, 0);
  }
}

// What an earlier stop left alive is not held against the code that runs after the fix.
static void collect_and_check(lua_State *lua) {
  collect_all(lua);
  size_t kept = heap_used_by_scripts();
  dog.collect_above = kept + heap_cap() / 8;
  if (kept > heap_cap() && kept > dog.kept_at_last_stop + heap_cap() / 16) {
    dog.kept_at_last_stop = kept;
    request_stop(STOP_TOO_LARGE, dog.state.call_id);
  } else {
    dog.kept_at_last_stop = kept > heap_cap() ? dog.kept_at_last_stop : 0;
    dog.stop_reason = STOP_NONE;
  }
}

static bool is_under(const lua_Debug *place, const char *folder) {
  return strncmp(place->source, folder, strlen(folder)) == 0;
}

// The code that catches scripts' errors has nobody to catch one of its own.
static bool catches_errors(const lua_Debug *place) {
  static const char *const catchers[] = {
      "@retrace/base/guard",
      "@retrace/base/faults",
      "@retrace/base/timings",
      "@retrace/core/objects/callbacks",
      "@retrace/core/objects/dispatch",
      "@retrace/core/sim/phase",
      "@retrace/core/timers/",
      "@retrace/app/tick",
  };
  for (size_t at = 0; at < sizeof catchers / sizeof *catchers; at++) {
    if (is_under(place, catchers[at])) {
      return true;
    }
  }
  return false;
}

static bool may_raise_at(const lua_Debug *place) {
  return !is_under(place, "@retrace/") ||
         (clock_now() > dog.patient_until && !catches_errors(place));
}

static void raise_stop(lua_State *lua, const lua_Debug *place) {
  dog.state.stops++;
  dog.patient_until = clock_now() + patience_seconds;
  if (dog.stop_reason == STOP_TOO_LONG) {
    lua_pushfstring(lua,
                    "%s:%d: the watchdog stopped this script after %f seconds: look for an endless "
                    "loop, or allow more time with --watchdog SECONDS",
                    place->short_src, place->currentline, (double)dog.limit);
  } else {
    lua_pushfstring(lua,
                    "%s:%d: out of memory: scripts hold more than the cap of %d MB; look for "
                    "something that grows without end, or raise the cap with --memory MB",
                    place->short_src, place->currentline, (int)(heap_cap() >> 20));
  }
  lua_error(lua);
}

// It stays set until that callback is over, so that pcall cannot swallow the error.
static void hook(lua_State *lua, lua_Debug *place) {
  if (dog.stop_reason == STOP_COLLECT) {
    collect_and_check(lua);
  }
  if (dog.stop_reason == STOP_NONE || dog.state.depth == 0 ||
      dog.state.call_id != dog.call_to_stop) {
    dog.stop_reason = STOP_NONE;
    lua_sethook(lua, NULL, 0, 0);
    return;
  }
  lua_getinfo(lua, "Sl", place);
  if (may_raise_at(place)) {
    raise_stop(lua, place);
  }
}

// When the running callback was first seen.
typedef struct Sample {
  int32_t call_id, spawns;
  double time, processor_time;
} Sample;

static Sample sight(void) {
  return (Sample){dog.state.call_id, dog.state.spawns, clock_now(), clock_processor_time()};
}

// Processor time counts too, so that a suspended or starved process is not taken for a stuck one.
static bool has_overrun(Sample since, Sample now) {
  uint32_t spawns = (uint32_t)now.spawns - (uint32_t)since.spawns;
  double allowed = dog.limit + spawns * seconds_earned_by_a_spawn;
  return now.time - since.time > allowed && now.processor_time - since.processor_time > allowed / 3;
}

static void patrol(void *unused) {
  (void)unused;
  Sample since = sight();
  for (;;) {
    clock_sleep(dog.stop_reason == STOP_NONE ? patrol_seconds : interrupt_seconds);
    Sample now = sight();
    if (dog.state.depth == 0 || now.call_id != since.call_id) {
      since = now;
    }
    if (heap_used_by_scripts() < heap_cap()) {
      dog.collect_above = 0;
    }
    if (dog.stop_reason != STOP_NONE) {
      interrupt_send();
    } else if (has_overrun(since, now)) {
      request_stop(STOP_TOO_LONG, now.call_id);
    } else if (heap_used_by_scripts() > heap_cap() && heap_used_by_scripts() > dog.collect_above) {
      dog.stop_reason = STOP_COLLECT;
    }
  }
}

void watchdog_attach(lua_State *lua) {
  dog.lua = lua;
}

Watchdog *watchdog_state(void) {
  return &dog.state;
}

void watchdog_start(double seconds) {
  dog.limit = seconds;
  if (dog.started) {
    return;
  }
  dog.started = true;
  interrupt_prepare(dog.lua, hook);
  thread_start(patrol, NULL);
}
