/* An SVG as an image, which keeps its graphic and so can be drawn again at any size. */
#include <brio/image_cache.h>
#include <brio/image_file.h>
#include <brio/raster.h>

#include "assets/image/decoders.h"
#include "assets/svg/build.h"
#include "base/hash.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/strings.h"
#include "draw/image.h"

#include <math.h>

#define MAX_PLAIN_TEXELS (4096.0 * 4096)

static brio_result paint(brio_world *world, const brio_image *image, brio_rect area, const brio_target_desc *target,
                         brio_draw_list *list, brio_error *error) {
    const brio_vec2 scale = {target->width / area.width, target->height / area.height};
    BRIO_TRY(brio_set(world, brio_world_scene(world), BRIO_SETTINGS({"size", BRIO_VEC2(target->width, target->height)}),
                      error));
    BRIO_TRY(brio_spawn(world, "svg",
                        BRIO_SETTINGS({"file", BRIO_GRAPHIC(image->drawing_user)}, {"origin", BRIO_VEC2(0, 0)},
                                      {"x", BRIO_NUMBER(-area.x * scale.x)}, {"y", BRIO_NUMBER(-area.y * scale.y)},
                                      {"width", BRIO_NUMBER(brio_image_width(image) * scale.x)},
                                      {"height", BRIO_NUMBER(brio_image_height(image) * scale.y)}),
                        NULL, error));
    BRIO_TRY(brio_world_draw(world, &BRIO_FRAME_DESC(.time = 0), list, error));
    list->background = (brio_color){0};
    brio_raster *raster;
    BRIO_TRY(brio_raster_create(&BRIO_RASTER_DESC(.allocator = list->allocator), &raster, error));
    const brio_result result = brio_raster_draw(raster, list, target, error);
    brio_raster_destroy(raster);
    return result;
}

static brio_result draw(const brio_image *image, brio_rect area, int32_t width, int32_t height,
                        const brio_allocator *allocator, brio_image **out, brio_error *error) {
    void *pixels = brio_allocate(allocator, (size_t)width * (size_t)height, 4);
    if (!pixels) return BRIO_NO_MEMORY(error);
    const brio_target_desc target =
        BRIO_TARGET_DESC(.pixels = pixels, .width = width, .height = height, .format = BRIO_PIXELS_PREMULTIPLIED);
    brio_draw_list list = {.allocator = *allocator};
    brio_world *world;
    brio_result result = brio_world_create(&BRIO_WORLD_DESC(.allocator = *allocator), &world, error);
    if (result == BRIO_OK) result = paint(world, image, area, &target, &list, error);
    brio_draw_list_free(&list);
    brio_world_destroy(world);
    if (result == BRIO_OK) {
        result = brio_image_create(&BRIO_IMAGE_DESC(.allocator = *allocator, .pixels = pixels, .width = width,
                                                    .height = height, .format = BRIO_PIXELS_PREMULTIPLIED),
                                   out, error);
    }
    brio_free(allocator, pixels);
    return result;
}

static void release(void *graphic) {
    brio_graphic_destroy(graphic);
}

void brio_svg_attach_drawing(brio_image *image, brio_graphic *graphic, uint64_t fingerprint) {
    static const brio_image_drawing drawing = {draw, release};
    image->drawing = &drawing;
    image->drawing_user = graphic;
    image->fingerprint = fingerprint | 1;
}

/* Its own size is the file's in whole pixels, or less if that is too large for an image. */
static brio_result make_image(const brio_decoding *job, brio_graphic *graphic, brio_image **out) {
    const brio_vec2 size = graphic->size;
    const double wanted = job->file && job->file->side > 0 ? job->file->side / brio_min(size.x, size.y) : 1;
    const double scale = brio_min(brio_min(wanted, sqrt(MAX_PLAIN_TEXELS / size.x / size.y)),
                                  BRIO_MAX_IMAGE_SIDE / brio_max(size.x, size.y));
    const int32_t width = (int32_t)brio_max(size.x * scale + 0.5, 1),
                  height = (int32_t)brio_max(size.y * scale + 0.5, 1);
    const brio_result result = brio_image_create_blank(job->allocator, width, height, out, job->error);
    if (result != BRIO_OK) {
        brio_graphic_destroy(graphic);
        return result;
    }
    brio_svg_attach_drawing(*out, graphic, brio_hash_bytes(0, job->bytes, job->size));
    if (job->deferred) return BRIO_OK;
    brio_image *drawn;
    BRIO_TRY(draw(*out, (brio_rect){0, 0, width, height}, width, height, job->allocator, &drawn, job->error));
    brio_image_take_pixels(*out, drawn);
    brio_image_destroy(drawn);
    return BRIO_OK;
}

brio_result brio_decode_svg(brio_decoding *job) {
    const brio_image_file_desc *file = job->file ? job->file : &(const brio_image_file_desc){0};
    const brio_graphic_file_desc desc =
        BRIO_GRAPHIC_FILE_DESC(.allocator = *job->allocator, .path = file->path, .bytes = job->bytes, .size = job->size,
                               .warn = file->warn, .on_file = file->on_file, .user = file->user, .font = file->font);
    BRIO_TRY(brio_grow(job->allocator, &job->frames, &job->frame_capacity, 1, sizeof *job->frames, job->error));
    brio_graphic *graphic;
    brio_error cause;
    const brio_result result = brio_graphic_read_from(job->files, &desc, &graphic, &cause);
    if (result != BRIO_OK) { /* the caller names the file */
        const char *name = desc.path ? desc.path : "graphic", *rest = cause.message;
        if (brio_starts_with(rest, name)) rest += strlen(name) + 1;
        return BRIO_FAIL(job->error, result, "%s%s", *rest >= '0' && *rest <= '9' ? "line " : "",
                         rest + (*rest == ' '));
    }
    if (graphic->fps > 0) {
        brio_graphic_destroy(graphic);
        return BRIO_FAIL(job->error, BRIO_ERROR_FILE, "it is a Lottie animation; show it with lottie{}");
    }
    job->frames[job->frame_count++] = (brio_decoded_frame){0};
    return make_image(job, graphic, &job->frames->image);
}
