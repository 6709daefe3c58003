/* What differs between SDL 2 and SDL 3, so that test_sdl.c is written once, in SDL 3's names. */
#ifndef TESTS_SDL_VERSION_H
#define TESTS_SDL_VERSION_H

#include "app/pictures.h"

#ifdef BRIO_SDL3

#include <SDL3/SDL.h>

static inline SDL_Renderer *create_gpu_renderer(int width, int height) {
    return SDL_CreateRenderer(SDL_CreateWindow("", width, height, 0), "opengl");
}

static inline bool read_pixels(SDL_Renderer *renderer, picture out) {
    SDL_Surface *read = SDL_RenderReadPixels(renderer, NULL);
    bool done = read && SDL_ConvertPixels(out.width, out.height, read->format, read->pixels, read->pitch,
                                          SDL_PIXELFORMAT_RGBA32, out.pixels, out.width * 4);
    SDL_DestroySurface(read);
    return done;
}

#else

#include <SDL.h>

#define SDL_CreateSurface(width, height, format) SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, format)
#define SDL_DestroySurface SDL_FreeSurface
#define SDL_GetRenderClipRect SDL_RenderGetClipRect
#define SDL_RectsEqual SDL_RectEquals
#define SDL_RenderPoint SDL_RenderDrawPoint
#define SDL_SetRenderClipRect SDL_RenderSetClipRect
#define SDL_SetRenderViewport SDL_RenderSetViewport

static inline SDL_Renderer *create_gpu_renderer(int width, int height) {
    return SDL_CreateRenderer(SDL_CreateWindow("", 0, 0, width, height, 0), -1, SDL_RENDERER_ACCELERATED);
}

static inline bool read_pixels(SDL_Renderer *renderer, picture out) {
    return SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGBA32, out.pixels, out.width * 4) == 0;
}

#endif

#endif
