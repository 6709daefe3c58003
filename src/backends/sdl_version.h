/* What differs between SDL 2 and SDL 3, so that sdl.c is written once, in SDL 3's names. */
#ifndef BRIO_BACKENDS_SDL_VERSION_H
#define BRIO_BACKENDS_SDL_VERSION_H

#include <brio/mesh.h>

#ifdef BRIO_SDL3

#include <SDL3/SDL.h>

typedef SDL_FColor draw_color;

static inline bool succeeded(bool status) {
    return status;
}

static inline int max_texture_side(SDL_Renderer *renderer) {
    return (int)SDL_GetNumberProperty(SDL_GetRendererProperties(renderer), SDL_PROP_RENDERER_MAX_TEXTURE_SIZE_NUMBER,
                                      0);
}

static inline draw_color get_draw_color(SDL_Renderer *renderer) {
    draw_color color = {0};
    SDL_GetRenderDrawColorFloat(renderer, &color.r, &color.g, &color.b, &color.a);
    return color;
}

static inline void set_draw_color(SDL_Renderer *renderer, draw_color color) {
    SDL_SetRenderDrawColorFloat(renderer, color.r, color.g, color.b, color.a);
}

static inline draw_color from_bytes(const uint8_t bytes[4]) {
    return (draw_color){(float)bytes[0] / 255, (float)bytes[1] / 255, (float)bytes[2] / 255, (float)bytes[3] / 255};
}

#else

#include <SDL.h>

#define SDL_GetRectIntersection SDL_IntersectRect
#define SDL_GetRenderClipRect SDL_RenderGetClipRect
#define SDL_GetRenderViewport SDL_RenderGetViewport
#define SDL_RenderClipEnabled SDL_RenderIsClipEnabled
#define SDL_SetRenderClipRect SDL_RenderSetClipRect
#define SDL_SCALEMODE_LINEAR SDL_ScaleModeLinear
#define SDL_SCALEMODE_NEAREST SDL_ScaleModeNearest

typedef SDL_Color draw_color;

static inline bool succeeded(int status) {
    return status == 0;
}

static inline const char *SDL_GetRendererName(SDL_Renderer *renderer) {
    SDL_RendererInfo info;
    return SDL_GetRendererInfo(renderer, &info) == 0 ? info.name : NULL;
}

static inline int max_texture_side(SDL_Renderer *renderer) {
    SDL_RendererInfo info = {0};
    SDL_GetRendererInfo(renderer, &info);
    return SDL_min(info.max_texture_width, info.max_texture_height);
}

static inline draw_color get_draw_color(SDL_Renderer *renderer) {
    draw_color color = {0};
    SDL_GetRenderDrawColor(renderer, &color.r, &color.g, &color.b, &color.a);
    return color;
}

static inline void set_draw_color(SDL_Renderer *renderer, draw_color color) {
    SDL_SetRenderDrawColor(renderer, color.r, color.g, color.b, color.a);
}

static inline draw_color from_bytes(const uint8_t bytes[4]) {
    return (draw_color){bytes[0], bytes[1], bytes[2], bytes[3]};
}

#endif

static inline SDL_Vertex to_vertex(const brio_mesh_vertex *vertex) {
    return (SDL_Vertex){{vertex->x, vertex->y}, from_bytes(vertex->color), {vertex->u, vertex->v}};
}

#endif
