# brio_sdl2 and brio_sdl3: a draw list on an SDL renderer, from one source. SDL_RenderGeometry came with 2.0.18.
if(BRIO_SDL2)
    brio_library(sdl2 DESCRIPTION "Brio's draw lists on an SDL 2 renderer" SOURCES sdl.c
        REQUIRES sdl2>=2.0.18 PROVIDED_BY SDL2::SDL2)
endif()
if(BRIO_SDL3)
    brio_library(sdl3 DESCRIPTION "Brio's draw lists on an SDL 3 renderer" SOURCES sdl.c
        REQUIRES sdl3>=3.2 PROVIDED_BY SDL3::SDL3)
    target_compile_definitions(brio_sdl3 PRIVATE BRIO_SDL3)
endif()
