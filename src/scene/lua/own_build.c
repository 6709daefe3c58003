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

#include "scene/lua/no_system.h"
#include "scene/vm/steps.h"

#include <lstate.h>

/* `lua` is NULL in a raw comparison. */
static void count_comparison(lua_State *lua, const TString *one, const TString *other) {
    size_t shorter = tsslen(one) < tsslen(other) ? tsslen(one) : tsslen(other);
    if (lua) count_steps(lua, shorter / BYTES_PER_STEP);
}

static const void *find_byte(lua_State *lua, const char *text, int byte, size_t size) {
    const char *found = memchr(text, byte, size);
    count_steps_or_raise(lua, (found ? (size_t)(found - text) : size) / BYTES_PER_STEP);
    return found;
}

/* Each loop of the table library reads an element. */
static int get_counted(lua_State *lua, int table, lua_Integer key) {
    count_steps_or_raise(lua, 1);
    return lua_geti(lua, table, key);
}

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
#include <counting_ldo.c>
#include "scene/lua/shortcuts.h"
#include <counting_lvm.c>
#define luaC_fullgc(L, urgent) (count_steps(L, gettotalbytes(G(L)) / BYTES_PER_STEP), luaC_fullgc(L, urgent))
#include <lapi.c>
#include <lauxlib.c>
#include <lbaselib.c>
#include <lcorolib.c>
#include <lmathlib.c>
#include <counting_lstrlib.c>
#undef lua_geti
#define lua_geti get_counted
#include <ltablib.c>
#include <counting_lutf8lib.c>
// NOLINTEND(bugprone-suspicious-include)
// clang-format on
