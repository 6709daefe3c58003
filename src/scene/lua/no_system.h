/* Lua's base libraries refer to files, the terminal and the clock, in functions that a scene never gets. These macros
 * make each such call fail without the system, so that the library links on a target that has none. */
#ifndef BRIO_SCENE_LUA_NO_SYSTEM_H
#define BRIO_SCENE_LUA_NO_SYSTEM_H

/* First, so that the macros leave their declarations alone. */
#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#define lua_writestring(text, size) ((void)(text), (void)(size))
#define lua_writeline() ((void)0)
#define lua_writestringerror(format, text) ((void)(text))
#undef lua_getlocaledecpoint
#define lua_getlocaledecpoint() '.'

#undef stdin
#undef getc
#undef feof
#undef ferror
#define stdin NULL
#define fopen(path, mode) NULL
#define freopen(path, mode, file) NULL
#define fclose(file) ((void)0)
#define fread(bytes, size, count, file) 0
#define getc(file) EOF
#define feof(file) 1
#define ferror(file) 1
#define strerror(number) "there are no files"
#define time(out) 0
#define abort() __builtin_trap() /* after an error outside any protected call, which the binding never makes */

#endif
