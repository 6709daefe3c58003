/* The canvas and the frames that every decoder fills. */
#include "assets/image/decoders.h"
#include "base/error.h"
#include "base/memory.h"

#include <brio/image_cache.h>

#include <string.h>

static bool is_transposed(const brio_decoding *job) {
    return job->orientation >= 5 && job->orientation <= 8;
}

static brio_result add_blank_frame(brio_decoding *job, int32_t width, int32_t height) {
    bool transposed = is_transposed(job);
    BRIO_TRY(brio_grow(job->allocator, &job->frames, &job->frame_capacity, 1, sizeof *job->frames, job->error));
    job->frames[0] = (brio_decoded_frame){0};
    BRIO_TRY(brio_image_create_blank(job->allocator, transposed ? height : width, transposed ? width : height,
                                     &job->frames[0].image, job->error));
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
    job->profile.premultiplied = job->premultiplied;
    return BRIO_OK;
}

static void copy_upright(const brio_decoding *job, uint8_t *upright) {
    unsigned orientation = job->orientation;
    size_t width = (size_t)job->width, height = (size_t)job->height;
    /* The stored picture is mirrored on its own axes, and then its rows become columns. */
    bool mirror_x = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    bool mirror_y = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    bool transpose = is_transposed(job);
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            size_t column = mirror_x ? width - 1 - x : x, row = mirror_y ? height - 1 - y : y;
            size_t place = transpose ? column * height + row : row * width + column;
            memcpy(upright + place * 4, job->canvas + (y * width + x) * 4, 4);
        }
    }
}

brio_result brio_decoding_add(brio_decoding *job, double duration) {
    BRIO_TRY(brio_grow(job->allocator, &job->frames, &job->frame_capacity, job->frame_count + 1, sizeof *job->frames,
                       job->error));
    bool turned = job->orientation >= 2 && job->orientation <= 8, transposed = is_transposed(job);
    uint8_t *upright = turned ? brio_allocate(job->allocator, (size_t)job->height, (size_t)job->width * 4) : NULL;
    if (turned && !upright) return BRIO_NO_MEMORY(job->error);
    if (turned) copy_upright(job, upright);
    brio_image_desc desc =
        BRIO_IMAGE_DESC(.allocator = *job->allocator, .pixels = turned ? upright : job->canvas,
                        .width = transposed ? job->height : job->width, .height = transposed ? job->width : job->height,
                        .format = job->premultiplied ? BRIO_PIXELS_PREMULTIPLIED : BRIO_PIXELS_STRAIGHT);
    brio_image *image;
    brio_result result = brio_image_create(&desc, &image, job->error);
    if (result == BRIO_OK) job->frames[job->frame_count++] = (brio_decoded_frame){image, duration};
    brio_free(job->allocator, upright);
    return result;
}

double brio_frame_delay(double seconds) {
    return seconds <= 0.01 ? 0.1 : seconds;
}

void brio_decoding_release(brio_decoding *job) {
    for (size_t i = 0; i < job->frame_count; i++) brio_image_destroy(job->frames[i].image);
    brio_profile_release(&job->profile);
    brio_free(job->allocator, job->frames);
    brio_free(job->allocator, job->canvas);
}
