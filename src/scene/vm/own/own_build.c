/* Lua, compiled from its source package as one file, with what differs between runs and machines pinned down. The
 * libraries that reach the operating system are left out. */
#include <brio/math.h>

#include "scene/vm/object_header.h"

#include <string.h>

#define luai_makeseed(lua) 0x4272696fU /* of strings' hashes, which decide a table's layout and so `#` with holes */
#define luai_numpow(lua, base, exponent) ((void)(lua), brio_pow(base, exponent))
#define l_randomizePivot() 0U
#define strcoll strcmp /* `<` on strings ignores the host's locale */

/* What Lua's files would each define before they include its configuration. */
#define LUA_CORE
#define LUA_LIB
#define ltable_c
#define lvm_c
#include <luaconf.h>

#undef LUAI_FUNC
#undef LUAI_DDEC
#undef LUAI_DDEF
#define LUAI_FUNC static
#define LUAI_DDEC(declaration)
#define LUAI_DDEF static

#include <lstate.h>

/* An object that is a table's key is hashed by its number, not by its address. A C function has none; a scene has few
 * of those, so they share one hash. The other pointers are the binding's own, or only index a cache. */
static unsigned hash_object(const GCObject *object) {
    const char *block = (const char *)object - (object->tt == LUA_VTHREAD ? LUA_EXTRASPACE : 0);
    return (unsigned)((const object_header *)block - 1)->number;
}

#undef point2uint
#define point2uint(pointer)                                                                                            \
    _Generic((pointer), GCObject *                                                                                     \
             : hash_object((const GCObject *)(size_t)(pointer)), lua_CFunction : 0U, default                           \
             : (unsigned)(size_t)(pointer))

/* In the order that their static functions need. */
// clang-format off
// NOLINTBEGIN(bugprone-suspicious-include)
#include <lzio.c>
#include <lctype.c>
#include <lopcodes.c>
#include <lmem.c>
#include <lundump.c>
#include <ldump.c>
#include <lstate.c>
#include <lgc.c>
#include <llex.c>
#include <lcode.c>
#include <lparser.c>
#include <ldebug.c>
#include <lfunc.c>
#include <lobject.c>
#include <ltm.c>
#include <lstring.c>
#include <ltable.c>
#include <ldo.c>
#include "scene/vm/own/shortcuts.h"
#include <lvm.c>
#include <lapi.c>
#include <lauxlib.c>
#include <lbaselib.c>
#include <lcorolib.c>
#include <lmathlib.c>
#include <lstrlib.c>
#include <ltablib.c>
#include <lutf8lib.c>
// NOLINTEND(bugprone-suspicious-include)
// clang-format on
