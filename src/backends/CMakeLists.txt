# brio_sdl: a draw list on an SDL 2 renderer. SDL_RenderGeometry came with 2.0.18.
find_package(PkgConfig REQUIRED)
pkg_check_modules(BRIO_SDL2 REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.0.18)

add_library(brio_sdl sdl.c)
add_library(brio::sdl ALIAS brio_sdl)
brio_flags(brio_sdl STRICT)
target_include_directories(brio_sdl PRIVATE ..)
target_link_libraries(brio_sdl PUBLIC brio::brio PkgConfig::BRIO_SDL2)
if(BUILD_SHARED_LIBS)
    # A shared core exports only its public functions, so this library needs its own copy of the base helpers.
    target_sources(brio_sdl PRIVATE ../base/error.c ../base/memory.c)
    target_compile_definitions(brio_sdl PRIVATE BRIO_VERSION_STRING="${PROJECT_VERSION}")
endif()
