// The Lua module "heap_image", on which core/heap/ is built. It copies tables and functions'
// upvalues, and puts them back in place. Metatables and functions' environments are followed too.
// An image is a list of pieces (script/image_record.h). The module is empty if LuaJIT's layout is
// not known.
//
// capture(earlier, flat, deep, stops, follows) -> image, others
//   Copies the holders in the lists `flat` and `deep`, and all that the second lead to, but for the
//   tables in the list `stops` and the functions that `follows` refuses. It shares what it can with
//   the image `earlier`, and follows the functions that that did. `others` lists all else that it
//   met, but for strings. The collector must be stopped. If it has run even so, there is no result.
// differences(image) -> a set of the holders that may not be as the image has them
// restore(image)
// bytes_beyond(image, earlier) -> about how much memory the image keeps, and the other does not
#pragma once

struct lua_State;

void image_register(struct lua_State *lua);
