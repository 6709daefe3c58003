/* A draw list on your own SDL renderer, in batches. Link brio::sdl2 or brio::sdl3, whichever your SDL is. */
#ifndef BRIO_SDL_H
#define BRIO_SDL_H

#include <brio/draw.h>

#ifdef __cplusplus
extern "C" {
#endif

struct SDL_Renderer;

/* The textures of the images in use. It belongs to the renderer's thread. */
typedef struct brio_sdl brio_sdl;

typedef struct brio_sdl_desc {
    uint32_t struct_size;
    brio_allocator allocator;
    struct SDL_Renderer *renderer; /* borrowed; destroy it after this */
    brio_jobs jobs;                /* optional; as for a mesh */
} brio_sdl_desc;
#define BRIO_SDL_DESC(...) ((brio_sdl_desc){.struct_size = sizeof(brio_sdl_desc), __VA_ARGS__})

/* A renderer that cannot blend premultiplied colours, such as SDL's software one, is a BRIO_ERROR_INVALID. There, draw
 * with brio/raster.h into a streaming texture. */
BRIO_API brio_result brio_sdl_create(const brio_sdl_desc *desc, brio_sdl **out, brio_error *error);
BRIO_API void brio_sdl_destroy(brio_sdl *backend);

typedef struct brio_sdl_target_desc {
    uint32_t struct_size;
    bool keep; /* draw over what is there, and ignore the list's background */
} brio_sdl_target_desc;
#define BRIO_SDL_TARGET_DESC(...) ((brio_sdl_target_desc){.struct_size = sizeof(brio_sdl_target_desc), __VA_ARGS__})

/* Draws into the renderer's present target, viewport and clip rectangle, and leaves its state as it was. It does not
 * present. The list's images may be destroyed
 * as soon as it returns. A failure of SDL's is a BRIO_ERROR_LIMIT, and may leave part of the list drawn. */
BRIO_API brio_result brio_sdl_draw(brio_sdl *backend, const brio_draw_list *list, const brio_sdl_target_desc *target,
                                   brio_error *error);
/* Call it on SDL_RENDER_DEVICE_RESET. */
BRIO_API void brio_sdl_forget_textures(brio_sdl *backend);

#ifdef __cplusplus
}
#endif

#endif
