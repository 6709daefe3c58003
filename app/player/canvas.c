#include "player/canvas.h"

#include "base/error.h"
#include "player/window.h"

#include <stdlib.h>
#include <string.h>

brio_result canvas_open(canvas *self, SDL_Renderer *renderer, painter *brush, renderer_choice choice,
                        brio_error *error) {
    *self = (canvas){.renderer = renderer, .brush = brush};
    if (choice != RENDERER_CPU) {
        brio_result result = brio_sdl_create(&BRIO_SDL_DESC(.renderer = renderer), &self->gpu, error);
        if (result != BRIO_OK && choice == RENDERER_GPU) {
            return brio_fail(error, result, "cannot draw on a GPU (%s); leave out --renderer gpu", error->message);
        }
    }
    return brio_raster_create(&BRIO_RASTER_DESC(.simd = BRIO_SIMD_AUTO), &self->raster, error);
}

static void drop_texture(sized_texture *old) {
    if (old->texture) SDL_DestroyTexture(old->texture);
    *old = (sized_texture){0};
}

void canvas_forget_textures(canvas *self) {
    drop_texture(&self->layer);
    drop_texture(&self->stream);
    if (self->gpu) brio_sdl_forget_textures(self->gpu);
}

void canvas_close(canvas *self) {
    canvas_forget_textures(self);
    brio_sdl_destroy(self->gpu);
    brio_raster_destroy(self->raster);
    brio_draw_list_free(&self->list);
    free(self->pixels.pixels);
    *self = (canvas){0};
}

static bool fit_texture(const canvas *self, sized_texture *fitted, int access) {
    int32_t width = self->pixels.width, height = self->pixels.height;
    if (fitted->texture && fitted->width == width && fitted->height == height) return true;
    drop_texture(fitted);
    *fitted = (sized_texture){SDL_CreateTexture(self->renderer, SDL_PIXELFORMAT_RGBA32, access, width, height), width,
                              height};
    return fitted->texture != NULL;
}

brio_result canvas_begin(canvas *self, const brio_frame_desc *frame, brio_error *error) {
    if (self->pixels.pixels && frame->width == self->pixels.width && frame->height == self->pixels.height)
        return BRIO_OK;
    free(self->pixels.pixels);
    /* Premultiplied pixels, copied without blending, are the scene over black. */
    self->pixels =
        BRIO_TARGET_DESC(.pixels = calloc((size_t)frame->width * (size_t)frame->height, 4), .width = frame->width,
                         .height = frame->height, .format = BRIO_PIXELS_PREMULTIPLIED);
    return self->pixels.pixels ? BRIO_OK : BRIO_NO_MEMORY(error);
}

static bool multiplies(const brio_draw_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->quads[i].blend == BRIO_BLEND_MULTIPLY) return true;
    }
    return false;
}

/* Multiplying depends on the alpha underneath, which a window does not keep and a texture does. */
static bool draw_on_gpu(canvas *self) {
    const brio_draw_list *list = &self->list;
    if (list->background.a >= 1 || !multiplies(list))
        return brio_sdl_draw(self->gpu, list, &BRIO_SDL_TARGET_DESC(.keep = false), NULL) == BRIO_OK;
    if (!fit_texture(self, &self->layer, SDL_TEXTUREACCESS_TARGET)) return false;
    if (SDL_SetRenderTarget(self->renderer, self->layer.texture) != 0) return false;
    bool drawn = brio_sdl_draw(self->gpu, list, &BRIO_SDL_TARGET_DESC(.keep = false), NULL) == BRIO_OK;
    SDL_SetRenderTarget(self->renderer, NULL);
    return drawn && SDL_RenderCopy(self->renderer, self->layer.texture, NULL, NULL) == 0;
}

/* Motion blur is left to the CPU: SDL's targets have 8 bits, too few to sum sub-frames in. */
static bool is_shutter_open(brio_world *world, double time) {
    brio_value shutter;
    return brio_get(world, brio_world_scene(world), "shutter", time, &shutter, NULL) == BRIO_OK &&
           shutter.as.number > 0;
}

brio_result canvas_paint(canvas *self, brio_scene *loaded, const brio_frame_desc *frame, brio_error *error) {
    self->on_gpu = false;
    brio_result result = self->gpu ? brio_scene_advance(loaded, frame->time, error) : BRIO_OK;
    if (result == BRIO_OK && self->gpu && !is_shutter_open(brio_scene_world(loaded), frame->time)) {
        brio_draw_list_clear(&self->list);
        result = brio_world_draw(brio_scene_world(loaded), frame, &self->list, error);
        /* What is too much for the GPU goes to the rasteriser, which also reports what is wrong with a list. */
        self->on_gpu = result == BRIO_OK && draw_on_gpu(self);
    }
    return result != BRIO_OK || self->on_gpu ? result : painter_paint(self->brush, loaded, frame, &self->pixels, error);
}

void canvas_blank(canvas *self) {
    self->on_gpu = false;
    memset(self->pixels.pixels, 0, (size_t)self->pixels.width * (size_t)self->pixels.height * 4);
}

brio_result canvas_end(canvas *self, const brio_draw_list *overlay, brio_error *error) {
    if (self->on_gpu)
        return overlay->count ? brio_sdl_draw(self->gpu, overlay, &BRIO_SDL_TARGET_DESC(.keep = true), error) : BRIO_OK;
    brio_target_desc over = self->pixels;
    over.keep = true;
    brio_result result = overlay->count ? brio_raster_draw(self->raster, overlay, &over, error) : BRIO_OK;
    if (result != BRIO_OK) return result;
    bool shown = fit_texture(self, &self->stream, SDL_TEXTUREACCESS_STREAMING) &&
                 SDL_UpdateTexture(self->stream.texture, NULL, over.pixels, over.width * 4) == 0 &&
                 SDL_RenderCopy(self->renderer, self->stream.texture, NULL, NULL) == 0;
    return shown ? BRIO_OK : sdl_failure("draw in the window", error);
}
