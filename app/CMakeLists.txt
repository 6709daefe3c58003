find_package(Threads REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/lua.cmake)

# The pool stands alone, because the benchmark and the tests lend it to the library too.
add_library(brio_threads STATIC threads.c)
brio_flags(brio_threads STRICT)
target_include_directories(brio_threads PUBLIC .)
target_link_libraries(brio_threads PUBLIC brio::brio Threads::Threads)

pkg_check_modules(APP REQUIRED IMPORTED_TARGET cgif jansson libpng sdl2 zlib)
pkg_check_modules(WEBP_ENCODER REQUIRED IMPORTED_TARGET libwebp)

file(GLOB sources CONFIGURE_DEPENDS *.c check/*.c export/*.c lua/*.c player/*.c sound/*.c store/*.c)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/threads.c)
file(GLOB definitions CONFIGURE_DEPENDS definitions/*.lua)
brio_embed(written_definitions ${definitions})
brio_embed(starter_scene ${CMAKE_CURRENT_SOURCE_DIR}/starter.lua)
add_executable(brio ${sources} ${written_definitions} ${starter_scene})
brio_flags(brio STRICT)
target_compile_definitions(brio PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(brio PRIVATE brio::brio brio::assets brio::physics brio_lua brio_threads PkgConfig::APP)
target_link_libraries(brio PRIVATE PkgConfig::WEBP_ENCODER)
target_link_libraries(brio PRIVATE brio::sdl2)

# Not as an imported target: the mixer passes on its decoders' flags, and those lower _XOPEN_SOURCE.
pkg_check_modules(GAMES REQUIRED SDL2_mixer>=2.6 sqlite3>=3.35)
target_include_directories(brio SYSTEM PRIVATE ${GAMES_INCLUDE_DIRS})
target_link_libraries(brio PRIVATE ${GAMES_LINK_LIBRARIES})
