// The profiler takes a sample when it gets SIGPROF, so that signal is sent to Lua's thread.
#include "script/interrupt.h"

#include <luajit.h>
#include <pthread.h>
#include <signal.h>

// A signal handler has no argument, so this is the process's.
static struct {
  lua_State *lua;
  lua_Hook hook;
  pthread_t thread;
  struct sigaction profiler_action;
} target;

static void on_signal(int signal) {
  lua_sethook(target.lua, target.hook, LUA_MASKCOUNT, 1);
  target.profiler_action.sa_handler(signal);
}

void interrupt_prepare(lua_State *lua, lua_Hook hook) {
  target.lua = lua;
  target.hook = hook;
  target.thread = pthread_self();
  luaJIT_profile_start(lua, INTERRUPT_PROFILER_MODE, interrupt_ignore_sample, NULL);
  struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
  sigaction(SIGPROF, &action, &target.profiler_action);
}

void interrupt_send(void) {
  pthread_kill(target.thread, SIGPROF);
}
