/* The canvas and the frames that every decoder fills. */
#include "assets/image_decoders.h"
#include "base/error.h"
#include "base/memory.h"

#include <brio/image_cache.h>

#include <string.h>

static brio_result add_blank_frame(brio_decoding *job, int32_t width, int32_t height) {
    bool transposed = job->orientation >= 5 && job->orientation <= 8;
    job->width = transposed ? height : width;
    job->height = transposed ? width : height;
    BRIO_TRY(brio_grow(job->allocator, &job->frames, &job->frame_capacity, 1, sizeof *job->frames, job->error));
    job->frames[0] = (brio_decoded_frame){0};
    BRIO_TRY(brio_image_create_blank(job->allocator, job->width, job->height, &job->frames[0].image, job->error));
    job->frame_count = 1;
    return BRIO_ERROR_LIMIT;
}

brio_result brio_decoding_begin(brio_decoding *job, int64_t width, int64_t height, size_t frames) {
    if (width < 1 || height < 1) return BRIO_FAIL(job->error, BRIO_ERROR_FILE, "the image has no pixels");
    BRIO_TRY(brio_image_check_size(width, height, job->error));
    if (frames > BRIO_MAX_FRAMES || (int64_t)frames * width * height > BRIO_MAX_ATLAS_PIXELS) {
        return BRIO_FAIL(job->error, BRIO_ERROR_LIMIT,
                         "it has %zu frames of %lldx%lld; the limit is %d frames and %d pixels in all", frames,
                         (long long)width, (long long)height, BRIO_MAX_FRAMES, BRIO_MAX_ATLAS_PIXELS);
    }
    if (job->deferred && frames == 1) return add_blank_frame(job, (int32_t)width, (int32_t)height);
    job->canvas = brio_allocate(job->allocator, (size_t)height, (size_t)width * 4);
    if (!job->canvas) return BRIO_NO_MEMORY(job->error);
    job->width = (int32_t)width;
    job->height = (int32_t)height;
    return BRIO_OK;
}

brio_result brio_decoding_orient(brio_decoding *job) {
    unsigned orientation = job->orientation;
    if (orientation < 2 || orientation > 8) return BRIO_OK;
    size_t width = (size_t)job->width, height = (size_t)job->height;
    uint8_t *upright = brio_allocate(job->allocator, height, width * 4);
    if (!upright) return BRIO_NO_MEMORY(job->error);
    /* The stored picture is mirrored on its own axes, and then its rows become columns. */
    bool mirror_x = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    bool mirror_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    bool transpose = orientation >= 5;
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            size_t column = mirror_x ? width - 1 - x : x, row = mirror_y ? height - 1 - y : y;
            size_t place = transpose ? column * height + row : row * width + column;
            memcpy(upright + place * 4, job->canvas + (y * width + x) * 4, 4);
        }
    }
    brio_free(job->allocator, job->canvas);
    job->canvas = upright;
    job->width = (int32_t)(transpose ? height : width);
    job->height = (int32_t)(transpose ? width : height);
    return BRIO_OK;
}

brio_result brio_decoding_add(brio_decoding *job, double duration) {
    BRIO_TRY(brio_grow(job->allocator, &job->frames, &job->frame_capacity, job->frame_count + 1, sizeof *job->frames,
                       job->error));
    brio_image_desc desc =
        BRIO_IMAGE_DESC(.allocator = *job->allocator, .pixels = job->canvas, .width = job->width, .height = job->height,
                        .format = job->premultiplied ? BRIO_PIXELS_PREMULTIPLIED : BRIO_PIXELS_STRAIGHT);
    brio_image *image;
    BRIO_TRY(brio_image_create(&desc, &image, job->error));
    job->frames[job->frame_count++] = (brio_decoded_frame){image, duration};
    return BRIO_OK;
}

double brio_frame_delay(int milliseconds) {
    return (milliseconds <= 10 ? 100 : milliseconds) / 1000.0;
}

void brio_decoding_release(brio_decoding *job) {
    for (size_t i = 0; i < job->frame_count; i++) brio_image_destroy(job->frames[i].image);
    brio_free(job->allocator, job->frames);
    brio_free(job->allocator, job->canvas);
}
