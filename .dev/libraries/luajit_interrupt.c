
// Added to lj_profile.c for Windows, which has no SIGPROF for Retrace's watchdog to send.
// Sets a hook and asks for a sample, from any thread, so that compiled code leaves its trace.
LUA_API void luaJIT_profile_interrupt(lua_State *L, lua_Hook hook) {
  ProfileState *ps = &profile_state;
  profile_lock(ps);
  lua_sethook(L, hook, LUA_MASKCOUNT, 1);
  profile_trigger(ps);
  profile_unlock(ps);
}
