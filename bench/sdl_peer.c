/* The sprites through SDL's renderer: its software one, and OpenGL on Mesa's llvmpipe, held to one thread. */
#include "contestant.h"
#include "frames.h"

#include <SDL.h>
#include <SDL_opengl.h>

#include <math.h>
#include <stdlib.h>

typedef struct sprite {
    SDL_Rect source;
    SDL_FRect place;
    double angle;
    SDL_Color color;
} sprite;

typedef struct stage {
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    SDL_Color background;
    sprite *sprites;
    size_t count;
} stage;

static void need(bool succeeded) {
    if (!succeeded) give_up("SDL: %s", SDL_GetError());
}

/* SDL's software renderer blends straight alpha only. */
static SDL_Color straighten(brio_color color) {
    float gain = color.a > 0 ? 255 / color.a : 0;
    return (SDL_Color){(Uint8)lroundf(color.r * gain), (Uint8)lroundf(color.g * gain), (Uint8)lroundf(color.b * gain),
                       (Uint8)lroundf(color.a * 255)};
}

static SDL_Texture *make_texture(SDL_Renderer *renderer, const brio_image *image) {
    int width = brio_image_width(image), height = brio_image_height(image);
    SDL_Color *texels = must_allocate((size_t)(width * height) * sizeof *texels);
    const uint8_t *from = brio_image_pixels(image);
    for (int i = 0; i < width * height; i++, from += 4) {
        texels[i] = straighten((brio_color){from[0] / 255.0f, from[1] / 255.0f, from[2] / 255.0f, from[3] / 255.0f});
    }
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormatFrom(texels, width, height, 32, width * 4, SDL_PIXELFORMAT_RGBA32);
    need(surface);
    SDL_Texture *texture = SDL_CreateTextureFromSurface(renderer, surface);
    need(texture);
    SDL_FreeSurface(surface);
    free(texels);
    return texture;
}

/* The workloads' sprites are squares about their own origin. */
static sprite make_sprite(const brio_quad *quad) {
    const float *m = quad->matrix, side = (quad->box.right - quad->box.left) * hypotf(m[0], m[1]);
    const brio_pixel_box region = quad->region;
    return (sprite){{region.left, region.top, region.right - region.left, region.bottom - region.top},
                    {m[4] - side / 2, m[5] - side / 2, side, side},
                    atan2((double)m[1], (double)m[0]) * 180 / BRIO_PI,
                    straighten(quad->color)};
}

static void draw_sprites(void *context) {
    const stage *show = context;
    SDL_SetRenderDrawColor(show->renderer, show->background.r, show->background.g, show->background.b, 255);
    SDL_RenderClear(show->renderer);
    for (const sprite *next = show->sprites; next < show->sprites + show->count; next++) {
        SDL_SetTextureColorMod(show->texture, next->color.r, next->color.g, next->color.b);
        SDL_SetTextureAlphaMod(show->texture, next->color.a);
        SDL_RenderCopyExF(show->renderer, show->texture, &next->source, &next->place, next->angle, NULL, SDL_FLIP_NONE);
    }
    uint32_t pixel; /* reading one waits for the drawing */
    need(SDL_RenderReadPixels(show->renderer, &(SDL_Rect){0, 0, 1, 1}, SDL_PIXELFORMAT_ARGB8888, &pixel, 4) == 0);
}

static void time_renderer(SDL_Renderer *renderer, int kind, double tolerance) {
    scene built;
    must(scene_build((frame_kind)kind, &built, &failure));
    stage show = {renderer, make_texture(renderer, built.images[0]), straighten(built.list.background),
                  must_allocate(built.list.count * sizeof(sprite)), built.list.count};
    for (size_t i = 0; i < show.count; i++) show.sprites[i] = make_sprite(&built.list.quads[i]);
    SDL_SetTextureBlendMode(show.texture, kind == FRAME_ADDITIVE ? SDL_BLENDMODE_ADD : SDL_BLENDMODE_BLEND);
    SDL_SetTextureScaleMode(show.texture, kind == FRAME_ALIGNED ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
    time_steps(draw_sprites, &show);

    uint8_t *pixels = must_allocate(FRAME_BYTES);
    need(SDL_RenderReadPixels(renderer, NULL, SDL_PIXELFORMAT_RGBA32, pixels, FRAME_WIDTH * 4) == 0);
    compare_with_brio(&built.list, pixels, tolerance);
    free(pixels);
    free(show.sprites);
    scene_release(&built);
    SDL_DestroyRenderer(renderer);
}

void draw_with_sdl_software(int variant) {
    SDL_Surface *frame = SDL_CreateRGBSurfaceWithFormat(0, FRAME_WIDTH, FRAME_HEIGHT, 32, SDL_PIXELFORMAT_RGB888);
    need(frame);
    SDL_Renderer *renderer = SDL_CreateSoftwareRenderer(frame);
    need(renderer);
    time_renderer(renderer, variant, 6); /* it snaps to whole pixels, and truncates every product */
    SDL_FreeSurface(frame);
}

void draw_with_llvmpipe(int variant) {
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", true);
    setenv("LP_NUM_THREADS", "0", true);
    setenv("SDL_VIDEODRIVER", "offscreen", true);
    SDL_SetHint(SDL_HINT_RENDER_DRIVER, "opengl");
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1"); /* naming a driver turns it off */
    need(SDL_Init(SDL_INIT_VIDEO) == 0);
    SDL_Window *window = SDL_CreateWindow("", 0, 0, FRAME_WIDTH, FRAME_HEIGHT, SDL_WINDOW_OPENGL);
    need(window);
    SDL_Renderer *renderer = SDL_CreateRenderer(window, -1, SDL_RENDERER_ACCELERATED);
    need(renderer);

    const GLubyte *(*get_string)(GLenum);
    void *address = SDL_GL_GetProcAddress("glGetString");
    need(address);
    memcpy(&get_string, &address, sizeof get_string);
    const char *driver = (const char *)get_string(GL_RENDERER);
    if (!driver || !strstr(driver, "llvmpipe"))
        give_up("OpenGL is drawn by %s, not llvmpipe", driver ? driver : "nothing");
    time_renderer(renderer, variant, 1.5);
    SDL_Quit();
}
