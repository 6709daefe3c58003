/* PNG through libpng's full interface. Its simplified one takes 16-bit samples as linear light, and would make them
 * paler than any browser or editor shows them. */
#include "assets/image/png.h"
#include "base/error.h"

#include <png.h>
#include <setjmp.h>
#include <string.h>
#include <zlib.h>

typedef struct reader {
    const uint8_t *next;
    size_t left;
    brio_decoding *job;
    uint8_t *pixels;
    uint16_t *wide; /* all the samples, where the profile needs their 16 bits */
} reader;

brio_result brio_png_damaged(const brio_decoding *job, const char *cause) {
    return BRIO_FAIL(job->error, BRIO_ERROR_FILE, "the PNG file is damaged (%s)", cause);
}

static void on_error(png_structp png, png_const_charp message) {
    const reader *source = png_get_error_ptr(png);
    (void)brio_png_damaged(source->job, message);
    png_longjmp(png, 1);
}

/* Without a handler, libpng prints its warnings. */
static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static void read_bytes(png_structp png, png_bytep out, size_t size) {
    reader *source = png_get_io_ptr(png);
    if (size > source->left) png_error(png, "it is cut short");
    memcpy(out, source->next, size);
    source->next += size;
    source->left -= size;
}

static brio_result read_rows(png_structp png, png_infop info, reader *source) {
    brio_decoding *job = source->job;
    png_set_read_fn(png, source, read_bytes);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* skips profiles and text unread */
    png_read_info(png, info);
    size_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    bool wide = job->profile.from_wide && png_get_bit_depth(png, info) == 16;
    if (wide) source->wide = brio_allocate(job->allocator, height, width * 8);
    if (wide && !source->wide) return BRIO_NO_MEMORY(job->error);

    png_set_expand(png);
    if (!wide) png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    uint8_t *rows = wide ? (uint8_t *)source->wide : source->pixels;
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < height; y++) png_read_row(png, rows + y * width * (wide ? 8 : 4), NULL);
    }
    png_read_end(png, NULL);
    for (size_t i = 0; wide && i < width * height * 4; i++)
        source->wide[i] = (uint16_t)brio_stored_number(rows + 2 * i, 2, true);
    if (wide) brio_profile_convert_wide(&job->profile, source->wide, source->pixels, width * height);
    if (!wide) brio_profile_convert(&job->profile, source->pixels, width * height);
    return BRIO_OK;
}

/* A function of its own, so that no local variable changes between setjmp and longjmp. */
static brio_result catch_errors(png_structp png, png_infop info, reader *source) {
    if (setjmp(png_jmpbuf(png))) return BRIO_ERROR_FILE;
    return read_rows(png, info, source);
}

brio_result brio_png_read_pixels(brio_decoding *job, const uint8_t *bytes, size_t size, uint8_t *pixels) {
    reader source = {.next = bytes, .left = size, .job = job};
    source.pixels = pixels;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &source, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (!info) {
        png_destroy_read_struct(&png, NULL, NULL);
        return BRIO_NO_MEMORY(job->error);
    }
    brio_result result = catch_errors(png, info, &source);
    png_destroy_read_struct(&png, &info, NULL);
    brio_free(job->allocator, source.wide);
    return result;
}

bool brio_png_chunk_is(brio_png_chunk chunk, const char *type) {
    return memcmp(chunk.data - 4, type, 4) == 0;
}

bool brio_png_next_chunk(const brio_decoding *job, brio_png_chunk *chunk) {
    size_t start = chunk->data ? (size_t)(chunk->data - job->bytes) + chunk->size + 4 : BRIO_PNG_SIGNATURE;
    if (start + BRIO_PNG_FRAMING > job->size) return false;
    size_t size = brio_png_number(job->bytes + start);
    if (size > job->size - start - BRIO_PNG_FRAMING) return false;
    *chunk = (brio_png_chunk){job->bytes + start + 8, size};
    return true;
}

/* A chunk that comes after the pixels does not count, apart from eXIf, which ImageMagick writes there. */
static brio_result find_chunks(const brio_decoding *job, brio_png_chunks *out) {
    const struct {
        const char *type;
        brio_png_chunk *chunk;
    } kinds[] = {{"PLTE", &out->palette},     {"tRNS", &out->transparency}, {"IDAT", &out->pixels},
                 {"eXIf", &out->exif},        {"acTL", &out->animation},    {"iCCP", &out->icc},
                 {"cICP", &out->code_points}, {"sRGB", &out->srgb},         {"gAMA", &out->gamma},
                 {"cHRM", &out->primaries}};
    if (job->size >= BRIO_PNG_SIGNATURE && png_sig_cmp(job->bytes, 0, BRIO_PNG_SIGNATURE) != 0)
        return brio_png_damaged(job, "its line endings were changed, as if it were text");
    if (!brio_png_next_chunk(job, &out->header)) return brio_png_damaged(job, "it is cut short");
    if (!brio_png_chunk_is(out->header, "IHDR") || out->header.size != 13)
        return brio_png_damaged(job, "it lacks its header");
    for (brio_png_chunk at = {0}; brio_png_next_chunk(job, &at);) {
        /* libpng checks the pixels' own, but sees the rest late or never. */
        if (!brio_png_chunk_is(at, "IDAT") &&
            crc32_z(0, at.data - 4, at.size + 4) != brio_png_number(at.data + at.size))
            return brio_png_damaged(job, "a chunk fails its checksum");
        if (brio_png_chunk_is(at, "IEND")) break;
        out->frame_count += brio_png_chunk_is(at, "fcTL");
        for (size_t i = 0; i < BRIO_COUNT(kinds); i++) {
            brio_png_chunk *first = kinds[i].chunk;
            bool in_time = !out->pixels.data || first == &out->exif;
            if (in_time && !first->data && brio_png_chunk_is(at, kinds[i].type)) *first = at;
        }
    }
    return BRIO_OK;
}

brio_result brio_decode_png(brio_decoding *job) {
    brio_png_chunks chunks = {0};
    BRIO_TRY(find_chunks(job, &chunks));
    size_t frames = chunks.animation.size == 8 ? brio_png_number(chunks.animation.data) : 0;
    if (frames > chunks.frame_count) frames = chunks.frame_count;
    if (frames > 1 && !job->every_frame) frames = 1;
    if (frames > 0) job->plays = brio_png_number(chunks.animation.data + 4);
    job->orientation = brio_exif_orientation(chunks.exif.data, chunks.exif.size);
    const uint8_t *header = chunks.header.data;
    BRIO_TRY(brio_decoding_begin(job, brio_png_number(header), brio_png_number(header + 4), frames > 0 ? frames : 1));
    BRIO_TRY(brio_png_read_colors(job, &chunks));
    if (frames > 0) return brio_png_read_frames(job, &chunks, frames);
    BRIO_TRY(brio_png_read_pixels(job, job->bytes, job->size, job->canvas));
    return brio_decoding_add(job, 0);
}
