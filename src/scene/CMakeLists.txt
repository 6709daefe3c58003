# brio_scene: Lua scenes.
include(${PROJECT_SOURCE_DIR}/cmake/lua.cmake)

file(GLOB sources CONFIGURE_DEPENDS *.c */*.c)
list(FILTER sources EXCLUDE REGEX "/lua/own_build.c$") # brio_add_lua compiles it
brio_library(scene DESCRIPTION "Brio's Lua scenes" SOURCES ${sources} USES assets physics
    PRIVATE_REQUIRES jansson ${BRIO_LUA_MODULE})
target_compile_definitions(brio_scene PRIVATE _POSIX_C_SOURCE=200809L)
if(BRIO_LUA_SOURCE)
    brio_add_lua(brio_scene)
endif()
