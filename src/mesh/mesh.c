/* From quads to batches. A quad joins the batch before it unless its page, its blend or its clip differs. */
#include <brio/mesh.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "draw/detail.h"
#include "mesh/pages.h"
#include "mesh/ribbons.h"
#include "mesh/triangles.h"
#include "raster/check.h"
#include "raster/edges.h"

#include <math.h>
#include <string.h>

#define MIN_TEXTURE_SIDE 512
#define USUAL_TEXTURE_SIDE 8192

struct brio_mesh {
    brio_pages pages;
    brio_mesh_batch *batches;
    size_t batch_count, batch_capacity;
    brio_triangles triangles;
};

brio_result brio_mesh_create(const brio_mesh_desc *desc, brio_mesh **out, brio_error *error) {
    *out = NULL;
    brio_mesh_desc given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "mesh", error));
    if (given.max_texture_side == 0) given.max_texture_side = USUAL_TEXTURE_SIDE;
    BRIO_TRY(brio_check_range("mesh: max_texture_side", given.max_texture_side, MIN_TEXTURE_SIDE, HUGE_VAL, error));
    brio_mesh *mesh = brio_allocate(&given.allocator, 1, sizeof *mesh);
    if (!mesh) return BRIO_NO_MEMORY(error);
    mesh->pages.allocator = mesh->triangles.allocator = given.allocator;
    mesh->pages.max_side = given.max_texture_side;
    *out = mesh;
    return BRIO_OK;
}

void brio_mesh_destroy(brio_mesh *mesh) {
    if (!mesh) return;
    brio_allocator allocator = mesh->pages.allocator;
    brio_pages_release(&mesh->pages);
    brio_free(&allocator, mesh->triangles.vertices);
    brio_free(&allocator, mesh->triangles.indices);
    brio_free(&allocator, mesh->batches);
    brio_free(&allocator, mesh);
}

void brio_mesh_forget_textures(brio_mesh *mesh) {
    mesh->pages.lost = true;
}

static brio_result add_batch(brio_mesh *mesh, const brio_mesh_batch *batch, brio_error *error) {
    brio_mesh_batch *last = mesh->batch_count ? &mesh->batches[mesh->batch_count - 1] : NULL;
    if (last && last->texture == batch->texture && last->blend == batch->blend &&
        memcmp(&last->clip, &batch->clip, sizeof batch->clip) == 0) {
        last->index_count += batch->index_count;
        return BRIO_OK;
    }
    BRIO_TRY(brio_grow(&mesh->pages.allocator, &mesh->batches, &mesh->batch_capacity, mesh->batch_count + 1,
                       sizeof *mesh->batches, error));
    mesh->batches[mesh->batch_count++] = *batch;
    return BRIO_OK;
}

static brio_coloring make_coloring(const brio_mesh *mesh, const brio_quad *quad, const brio_patch_slot *slot) {
    const brio_mesh_texture *texture = &mesh->pages.textures[slot->page];
    const float tint[4] = {quad->color.r, quad->color.g, quad->color.b,
                           quad->blend == BRIO_BLEND_ADD ? 0 : quad->color.a};
    brio_coloring coloring = {.texel = {1.0 / texture->width, 1.0 / texture->height}};
    for (int c = 0; c < 4; c++) coloring.color[c] = brio_clamp((double)tint[c], 0, 1) * 255;
    for (int i = 0; i < 2; i++) coloring.corner[i] = slot->corner[i] * coloring.texel[i];
    return coloring;
}

/* The patch is set only for a quad with an image. */
static brio_result find_texels(brio_mesh *mesh, const brio_quad *quad, double footprint, brio_patch *patch,
                               brio_patch_slot *slot, brio_error *error) {
    if (!quad->image) return brio_pages_find_ramp(&mesh->pages, slot, error);
    if (brio_patch_choose(quad, footprint, mesh->pages.max_side, patch))
        return brio_pages_find(&mesh->pages, patch, slot, error);
    return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "no mip level of the region fits a texture of %d a side",
                     mesh->pages.max_side);
}

static brio_result add_strip(brio_mesh *mesh, const brio_quad *quad, uint32_t *page, brio_error *error) {
    brio_patch patch;
    brio_patch_slot slot;
    BRIO_TRY(find_texels(mesh, quad, quad->image ? brio_strip_footprint(quad) : 1, &patch, &slot, error));
    const brio_coloring coloring = make_coloring(mesh, quad, &slot);
    *page = slot.page;
    return brio_add_strip(&mesh->triangles, quad, quad->image ? &patch : NULL, &coloring, error);
}

static brio_result add_figure(brio_mesh *mesh, brio_figure *figure, uint32_t *page, brio_error *error) {
    const brio_quad *quad = figure->quad;
    brio_patch patch;
    brio_patch_slot slot;
    BRIO_TRY(find_texels(mesh, quad, quad->image ? brio_figure_footprint(figure) : 1, &patch, &slot, error));
    if (quad->image && slot.clear_rim) brio_figure_drop_ramps(figure);
    for (int i = 0; i < 2; i++)
        brio_figure_stops(figure, i, quad->image ? &patch.axes[i] : NULL, &mesh->triangles.stops[i]);
    brio_coloring coloring = make_coloring(mesh, quad, &slot);
    *page = slot.page;
    return (figure->ellipse ? brio_add_ellipse : brio_add_grid)(&mesh->triangles, figure, &coloring, error);
}

static brio_result add_quad(brio_mesh *mesh, const brio_quad *quad, const brio_mesh_target_desc *target,
                            brio_error *error) {
    BRIO_TRY(brio_check_quad(quad, error));
    brio_mesh_batch batch = {.first_index = (uint32_t)mesh->triangles.index_count,
                             .clip = {0, 0, (int16_t)target->width, (int16_t)target->height}};
    if (quad->flags & BRIO_QUAD_CLIP) batch.clip = brio_pixel_box_overlap(batch.clip, quad->clip);
    if (brio_pixel_box_is_empty(batch.clip)) return BRIO_OK;
    brio_figure figure;
    if (brio_quad_detail(quad) && quad->detail->strip) {
        batch.clip = brio_strip_clip(quad, batch.clip);
        if (!brio_pixel_box_is_empty(batch.clip)) BRIO_TRY(add_strip(mesh, quad, &batch.texture, error));
    } else if (brio_figure_measure(quad, batch.clip, &figure)) {
        BRIO_TRY(add_figure(mesh, &figure, &batch.texture, error));
    }
    batch.index_count = (uint32_t)mesh->triangles.index_count - batch.first_index;
    if (batch.index_count == 0) return BRIO_OK;
    if (quad->blend == BRIO_BLEND_SCREEN) batch.blend = BRIO_MESH_SCREEN;
    if (quad->blend == BRIO_BLEND_MULTIPLY) batch.blend = BRIO_MESH_MULTIPLY;
    BRIO_TRY(add_batch(mesh, &batch, error));
    if (batch.blend != BRIO_MESH_MULTIPLY || target->opaque) return BRIO_OK;
    batch.blend = BRIO_MESH_UNDER;
    return add_batch(mesh, &batch, error);
}

brio_result brio_mesh_build(brio_mesh *mesh, const brio_draw_list *list, const brio_mesh_target_desc *target,
                            brio_mesh_frame *out, brio_error *error) {
    *out = (brio_mesh_frame){0};
    brio_mesh_target_desc given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, target, "target", error));
    BRIO_TRY(brio_within(error, brio_image_check_size(given.width, given.height, error), "target"));
    if (!mesh || !list) return BRIO_INVALID(error, "the %s is NULL", mesh ? "draw list" : "mesh");
    if (list->count > 0 && !list->quads) return BRIO_INVALID(error, "the draw list's quads are NULL");

    brio_pages *pages = &mesh->pages;
    brio_triangles *triangles = &mesh->triangles;
    brio_pages_begin_frame(pages);
    mesh->batch_count = triangles->vertex_count = triangles->index_count = 0;
    for (size_t i = 0; i < list->count; i++) {
        brio_result result = add_quad(mesh, &list->quads[i], &given, error);
        if (result == BRIO_OK) continue;
        brio_mesh_forget_textures(mesh); /* the host will never see this frame's uploads */
        return BRIO_FAIL_WITHIN(error, result, "quad %zu", i);
    }
    brio_pages_end_frame(pages);
    *out = (brio_mesh_frame){pages->textures,        pages->uploads,   triangles->vertices, triangles->indices,
                             mesh->batches,          pages->count,     pages->upload_count, triangles->vertex_count,
                             triangles->index_count, mesh->batch_count};
    return BRIO_OK;
}
