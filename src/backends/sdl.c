/* A mesh's frame, carried out with SDL's calls. */
#include <brio/sdl.h>

#include "backends/sdl_version.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"

struct brio_sdl {
    brio_allocator allocator;
    SDL_Renderer *renderer;
    brio_mesh *mesh;
    SDL_Texture **textures; /* in the mesh's places */
    size_t texture_count, texture_capacity;
};

/* What drawing changes in a renderer. */
typedef struct renderer_state {
    SDL_Rect viewport, clip;
    bool clipped;
    draw_color color;
    SDL_BlendMode blend;
} renderer_state;

static brio_result check(bool done, const char *action, brio_error *error) {
    return done ? BRIO_OK : BRIO_FAIL(error, BRIO_ERROR_LIMIT, "SDL cannot %s: %s", action, SDL_GetError());
}

static SDL_BlendMode blend_mode(brio_mesh_blend blend) {
    const SDL_BlendFactor one = SDL_BLENDFACTOR_ONE, uncovered = SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA;
    const SDL_BlendFactor factors[][4] = {
        [BRIO_MESH_OVER] = {one, uncovered, one, uncovered},
        [BRIO_MESH_SCREEN] = {one, SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR, one, uncovered},
        [BRIO_MESH_MULTIPLY] = {SDL_BLENDFACTOR_DST_COLOR, uncovered, SDL_BLENDFACTOR_ZERO, one},
        [BRIO_MESH_UNDER] = {SDL_BLENDFACTOR_ONE_MINUS_DST_ALPHA, one, SDL_BLENDFACTOR_ONE_MINUS_DST_ALPHA, one},
    };
    const SDL_BlendFactor *row = factors[blend];
    return SDL_ComposeCustomBlendMode(row[0], row[1], SDL_BLENDOPERATION_ADD, row[2], row[3], SDL_BLENDOPERATION_ADD);
}

/* A renderer that lacks a blend would draw wrong pixels and report success. */
static bool has_blends(SDL_Renderer *renderer) {
    SDL_BlendMode usual;
    SDL_GetRenderDrawBlendMode(renderer, &usual);
    bool has_all = true;
    for (int blend = BRIO_MESH_OVER; blend <= BRIO_MESH_UNDER; blend++) {
        has_all = has_all && succeeded(SDL_SetRenderDrawBlendMode(renderer, blend_mode((brio_mesh_blend)blend)));
    }
    SDL_SetRenderDrawBlendMode(renderer, usual);
    return has_all;
}

brio_result brio_sdl_create(const brio_sdl_desc *desc, brio_sdl **out, brio_error *error) {
    *out = NULL;
    brio_sdl_desc given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "sdl", error));
    const char *name = SDL_GetRendererName(given.renderer);
    if (!name) return BRIO_INVALID(error, "sdl: renderer: %s", SDL_GetError());
    if (!has_blends(given.renderer)) {
        return BRIO_INVALID(
            error, "sdl: the renderer is \"%s\"; it must be an accelerated one, with custom blend modes", name);
    }
    brio_sdl *backend = brio_allocate(&given.allocator, 1, sizeof *backend);
    if (!backend) return BRIO_NO_MEMORY(error);
    *backend = (brio_sdl){.allocator = given.allocator, .renderer = given.renderer};
    int side = max_texture_side(given.renderer);
    brio_result result =
        brio_mesh_create(&BRIO_MESH_DESC(.allocator = given.allocator, .max_texture_side = side, .jobs = given.jobs),
                         &backend->mesh, error);
    if (result == BRIO_OK) {
        *out = backend;
    } else {
        brio_sdl_destroy(backend);
    }
    return result;
}

void brio_sdl_destroy(brio_sdl *backend) {
    if (!backend) return;
    for (size_t i = 0; i < backend->texture_count; i++) {
        if (backend->textures[i]) SDL_DestroyTexture(backend->textures[i]);
    }
    brio_allocator allocator = backend->allocator;
    brio_mesh_destroy(backend->mesh);
    brio_free(&allocator, backend->textures);
    brio_free(&allocator, backend);
}

void brio_sdl_forget_textures(brio_sdl *backend) {
    brio_mesh_forget_textures(backend->mesh);
}

static SDL_Rect to_rect(brio_pixel_box box) {
    return (SDL_Rect){box.left, box.top, box.right - box.left, box.bottom - box.top};
}

static brio_result replace_texture(SDL_Renderer *renderer, const brio_mesh_texture *wanted, SDL_Texture **texture,
                                   brio_error *error) {
    if (*texture) SDL_DestroyTexture(*texture);
    *texture = NULL;
    if (wanted->width == 0) return BRIO_OK;
    *texture =
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_STATIC, wanted->width, wanted->height);
    SDL_ScaleMode mode = wanted->filter == BRIO_FILTER_NEAREST ? SDL_SCALEMODE_NEAREST : SDL_SCALEMODE_LINEAR;
    return check(*texture && succeeded(SDL_SetTextureScaleMode(*texture, mode)), "make a texture", error);
}

static brio_result update_textures(brio_sdl *backend, const brio_mesh_frame *frame, brio_error *error) {
    BRIO_TRY(brio_grow(&backend->allocator, &backend->textures, &backend->texture_capacity, frame->texture_count,
                       sizeof(SDL_Texture *), error));
    while (backend->texture_count < frame->texture_count) backend->textures[backend->texture_count++] = NULL;
    for (size_t i = 0; i < frame->texture_count; i++) {
        if (!frame->textures[i].changed) continue;
        BRIO_TRY(replace_texture(backend->renderer, &frame->textures[i], &backend->textures[i], error));
    }
    for (size_t i = 0; i < frame->upload_count; i++) {
        const brio_mesh_upload *upload = &frame->uploads[i];
        SDL_Rect rect = to_rect(upload->box);
        BRIO_TRY(
            check(succeeded(SDL_UpdateTexture(backend->textures[upload->texture], &rect, upload->pixels, rect.w * 4)),
                  "fill a texture", error));
    }
    return BRIO_OK;
}

/* SDL_RenderClear would ignore the caller's viewport and clip. */
static brio_result fill_background(SDL_Renderer *renderer, brio_color color, brio_error *error) {
    SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_NONE);
    const Uint8 bytes[4] = {brio_to_byte(color.r), brio_to_byte(color.g), brio_to_byte(color.b), brio_to_byte(color.a)};
    set_draw_color(renderer, from_bytes(bytes));
    return check(succeeded(SDL_RenderFillRect(renderer, NULL)), "fill the background", error);
}

static brio_result draw_batch(brio_sdl *backend, const brio_mesh_frame *frame, const brio_mesh_batch *batch,
                              const renderer_state *callers, brio_error *error) {
    SDL_Rect own = to_rect(batch->clip), clip = own;
    if (callers->clipped && !SDL_GetRectIntersection(&own, &callers->clip, &clip)) return BRIO_OK;
    SDL_SetRenderClipRect(backend->renderer, &clip);
    SDL_Texture *texture = backend->textures[batch->texture];
    SDL_SetTextureBlendMode(texture, blend_mode(batch->blend));

    /* SDL checks every vertex that it is given, so to pass the whole frame's with each batch would take quadratic time.
     * Each gets its own, in plain order, which is what SDL makes of indices anyway. */
    enum { CHUNK = 3 * 512 };
    SDL_Vertex vertices[CHUNK];
    const uint32_t *indices = frame->indices + batch->first_index;
    for (uint32_t done = 0; done < batch->index_count; done += CHUNK) {
        uint32_t count = SDL_min(batch->index_count - done, CHUNK);
        for (uint32_t i = 0; i < count; i++) vertices[i] = to_vertex(&frame->vertices[indices[done + i]]);
        BRIO_TRY(check(succeeded(SDL_RenderGeometry(backend->renderer, texture, vertices, (int)count, NULL, 0)), "draw",
                       error));
    }
    return BRIO_OK;
}

static renderer_state save_state(SDL_Renderer *renderer) {
    renderer_state state = {.clipped = SDL_RenderClipEnabled(renderer), .color = get_draw_color(renderer)};
    SDL_GetRenderViewport(renderer, &state.viewport);
    SDL_GetRenderClipRect(renderer, &state.clip);
    SDL_GetRenderDrawBlendMode(renderer, &state.blend);
    return state;
}

static void restore_state(SDL_Renderer *renderer, const renderer_state *state) {
    SDL_SetRenderClipRect(renderer, state->clipped ? &state->clip : NULL);
    set_draw_color(renderer, state->color);
    SDL_SetRenderDrawBlendMode(renderer, state->blend);
}

brio_result brio_sdl_draw(brio_sdl *backend, const brio_draw_list *list, const brio_sdl_target_desc *target,
                          brio_error *error) {
    if (!backend || !list) return BRIO_INVALID(error, "the %s is NULL", backend ? "draw list" : "backend");
    brio_sdl_target_desc given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, target, "target", error));
    renderer_state callers = save_state(backend->renderer);
    if (SDL_RectEmpty(&callers.viewport)) return BRIO_OK;
    brio_mesh_target_desc area =
        BRIO_MESH_TARGET_DESC(.width = callers.viewport.w, .height = callers.viewport.h,
                              .opaque = !given.keep && list->background.a >= 1, .keep = given.keep);
    brio_mesh_frame frame;
    BRIO_TRY(brio_mesh_build(backend->mesh, list, &area, &frame, error));
    brio_result result = update_textures(backend, &frame, error);
    if (result != BRIO_OK) brio_mesh_forget_textures(backend->mesh);
    if (result == BRIO_OK && !given.keep) result = fill_background(backend->renderer, list->background, error);
    for (size_t i = 0; result == BRIO_OK && i < frame.batch_count; i++) {
        result = draw_batch(backend, &frame, &frame.batches[i], &callers, error);
    }
    restore_state(backend->renderer, &callers);
    return result;
}
