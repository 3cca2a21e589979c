// Runs tests/fuzz/$FUZZ_TARGET_fuzz.lua in the real runtime, with libFuzzer guided by the lines of
// Lua that run as well as by the C.
#include "base/hash.h"
#include "fuzz.h"
#include "script/host.h"

#include <lauxlib.h>

enum {
  COUNTER_COUNT = 1 << 16
};

// NOLINTNEXTLINE(readability-identifier-naming)
int LLVMFuzzerRunDriver(int *argc, char ***argv, int (*test)(const char *data, size_t size));

__attribute__((section("__libfuzzer_extra_counters"))) static uint8_t counters[COUNTER_COUNT];

// libFuzzer's callback takes no argument to keep these in.
static lua_State *running;
static int fuzzer_argc;
static char **fuzzer_argv;

// Functions that start on the same line of different files share counters, which does no harm.
static void count_line(lua_State *lua, lua_Debug *event) {
  lua_getinfo(lua, "S", event);
  uint64_t place = (uint64_t)event->linedefined << 32 | (uint32_t)event->currentline;
  counters[hash_scramble(place) % COUNTER_COUNT] = 1;
}

static int test_input(const char *data, size_t size) {
  lua_sethook(running, count_line, LUA_MASKLINE, 0);
  lua_pushvalue(running, 1);
  lua_pushlstring(running, data, size);
  if (lua_pcall(running, 1, 0, 0) != 0) {
    fprintf(stderr, "%s\n", lua_tostring(running, -1));
    abort();
  }
  return 0;
}

// Lua calls this with the function to give each input to. It ends the process.
int fuzz_run(lua_State *lua) {
  running = lua;
  return LLVMFuzzerRunDriver(&fuzzer_argc, &fuzzer_argv, test_input);
}

int main(int argc, char **argv) {
  fuzzer_argc = argc;
  fuzzer_argv = argv;
  const char *target = getenv("FUZZ_TARGET");
  REQUIRE(target);
  char script[256];
  snprintf(script, sizeof script, "tests/fuzz/%s_fuzz.lua", target);
  char *arguments[] = {"test", "--watchdog", "0", script};
  return host_run_command(host_create(), sizeof arguments / sizeof *arguments, arguments);
}
