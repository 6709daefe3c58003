/* The window's picture: a scene and an overlay, drawn by the GPU or by the rasteriser. */
#ifndef APP_PLAYER_CANVAS_H
#define APP_PLAYER_CANVAS_H

#include "export/painter.h"
#include "player/choices.h"

#include <brio/sdl.h>

#include <SDL.h>

/* A texture of the window's size. */
typedef struct sized_texture {
    SDL_Texture *texture;
    int32_t width, height;
} sized_texture;

typedef struct canvas {
    SDL_Renderer *renderer;
    painter *brush;
    brio_sdl *gpu;       /* NULL where the CPU draws everything */
    brio_raster *raster; /* for the overlay */
    brio_draw_list list;
    sized_texture layer, stream; /* for the GPU to draw into, and for the CPU's pixels */
    brio_target_desc pixels;
    bool on_gpu; /* the frame in hand */
} canvas;

/* Close it before the renderer goes, even after a failure. */
brio_result canvas_open(canvas *self, SDL_Renderer *renderer, painter *brush, renderer_choice choice,
                        brio_error *error);
void canvas_close(canvas *self);
/* When SDL says that the device was reset. */
void canvas_forget_textures(canvas *self);

/* A frame is begun, is given a scene or left blank, and is ended. Only a failure in the middle is the scene's. */
brio_result canvas_begin(canvas *self, const brio_frame_desc *frame, brio_error *error);
brio_result canvas_paint(canvas *self, brio_scene *loaded, const brio_frame_desc *frame, brio_error *error);
void canvas_blank(canvas *self);
/* It does not present. */
brio_result canvas_end(canvas *self, const brio_draw_list *overlay, brio_error *error);

#endif
