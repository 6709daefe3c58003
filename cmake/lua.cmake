# The target brio_lua: Lua 5.4 as Brio builds it from BRIO_LUA_SOURCE, or else the system's.
set(BRIO_LUA_SOURCE "" CACHE PATH "Lua 5.4's unpacked source; if empty, the system's Lua is linked (docs/embedding.md)")

if(NOT BRIO_LUA_SOURCE)
    find_package(PkgConfig REQUIRED)
    pkg_search_module(LUA REQUIRED IMPORTED_TARGET GLOBAL lua5.4 lua-5.4 lua54 lua>=5.4)
    add_library(brio_lua ALIAS PkgConfig::LUA)
    return()
endif()
if(NOT EXISTS ${BRIO_LUA_SOURCE}/src/lua.h)
    message(FATAL_ERROR "BRIO_LUA_SOURCE is ${BRIO_LUA_SOURCE}, which has no src/lua.h")
endif()

# Its functions get a prefix, so that a game can link a Lua of its own beside this one.
set(generated ${PROJECT_BINARY_DIR}/lua)
set(renames "#define lua_ident brio_lua_ident\n")
foreach(header IN ITEMS lua.h lauxlib.h lualib.h)
    file(READ ${BRIO_LUA_SOURCE}/src/${header} text)
    string(REGEX MATCHALL "(_API [^;()]*\\(?lua[A-Za-z0-9_]+\\)? *\\()" declarations "${text}")
    list(TRANSFORM declarations REPLACE ".*[ (*](lua[A-Za-z0-9_]+)\\)? *\\($" "#define \\1 brio_\\1\n")
    string(APPEND renames ${declarations})
endforeach()
file(CONFIGURE OUTPUT ${generated}/lua_renames.h CONTENT "${renames}")
file(CONFIGURE OUTPUT ${generated}/lua5.4-deb-multiarch.h CONTENT "") # Debian's luaconf.h includes it

add_library(brio_lua STATIC ${PROJECT_SOURCE_DIR}/src/scene/vm/own/own_build.c)
brio_flags(brio_lua)
set_target_properties(brio_lua PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_include_directories(brio_lua SYSTEM PUBLIC ${BRIO_LUA_SOURCE}/src ${generated})
target_include_directories(brio_lua PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(brio_lua PUBLIC "LUA_USER_H=<lua_renames.h>" LUA_COMPAT_5_3)
target_link_libraries(brio_lua PRIVATE brio::brio)
if(UNIX) # for _longjmp, which leaves the signal mask alone
    target_compile_definitions(brio_lua PRIVATE LUA_USE_POSIX _XOPEN_SOURCE=700)
endif()
