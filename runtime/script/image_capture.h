// The walk that makes an image's pieces. See `capture` in script/image.h.
#pragma once

struct lua_State;

int image_capture(struct lua_State *lua);
