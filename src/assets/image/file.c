/* Chooses a decoder by a file's first bytes, because an extension may be wrong. */
#include <brio/image_file.h>

#include "assets/files/read.h"
#include "assets/image/decoders.h"
#include "base/error.h"

#include <string.h>

typedef struct image_format {
    const char *name;
    const char *signature; /* '?' matches any byte */
    size_t signature_size;
    brio_image_decoder *decode; /* NULL for a format that is only recognised, to say what a file is */
} image_format;

static const image_format formats[] = {
    {"PNG", "\x89PNG", 4, brio_decode_png},
    {"JPEG", "\xff\xd8\xff", 3, brio_decode_jpeg},
    {"GIF", "GIF8", 4, brio_decode_gif},
    {"WebP", "RIFF????WEBP", 12, brio_decode_webp},
    {"TIFF", "II*\0", 4, brio_decode_tiff},
    {"TIFF", "MM\0*", 4, brio_decode_tiff},
    {"BigTIFF", "II+\0", 4, brio_decode_tiff},
    {"BigTIFF", "MM\0+", 4, brio_decode_tiff},
    {"an AVIF image", "????ftypavi", 11, NULL},
    {"a HEIC image", "????ftyphei", 11, NULL},
    {"a BMP image", "BM????\0\0\0\0", 10, NULL},
    {"a Photoshop document", "8BPS", 4, NULL},
    {"a Git LFS pointer, not the file itself", "version https://git-lfs", 23, NULL},
};

static bool has_signature(const image_format *format, const uint8_t *bytes, size_t size) {
    if (size < format->signature_size) return false;
    for (size_t i = 0; i < format->signature_size; i++) {
        if (format->signature[i] != '?' && (uint8_t)format->signature[i] != bytes[i]) return false;
    }
    return true;
}

static const image_format *format_of(const uint8_t *bytes, size_t size) {
    for (const image_format *format = formats; format < formats + BRIO_COUNT(formats); format++) {
        if (has_signature(format, bytes, size)) return format;
    }
    return NULL;
}

bool brio_is_image_file(const uint8_t *bytes, size_t size) {
    return format_of(bytes, size) != NULL;
}

/* Gzip and UTF-16 are taken on trust. */
bool brio_is_svg_file(const uint8_t *bytes, size_t size) {
    const char *text = (const char *)bytes;
    if (brio_bytes_start_with(text, size, "\x1f\x8b") || brio_bytes_start_with(text, size, "\xff\xfe<")) return true;
    if (size > 3 && memcmp(text, "\xfe\xff\0<", 4) == 0) return true;
    size_t at = brio_utf8_mark_size(text, size);
    while (at < size && bytes[at] <= ' ') at++;
    if (at == size || text[at] != '<') return false;
    for (; at + 4 <= size; at++) {
        if ((text[at] == '<' || text[at] == ':') && memcmp(text + at + 1, "svg", 3) == 0) return true;
    }
    return false;
}

brio_result brio_decode(brio_decoding *job) {
    if (job->size == 0) return BRIO_FAIL(job->error, BRIO_ERROR_FILE, "the file is empty");
    const image_format *format = format_of(job->bytes, job->size);
    if (!format && brio_is_svg_file(job->bytes, job->size)) return brio_decode_svg(job);
    if (!format) return BRIO_FAIL(job->error, BRIO_ERROR_FILE, "it is not a " BRIO_IMAGE_FORMATS " image");
    if (format->decode) {
        brio_result result = format->decode(job);
        bool measured = job->deferred && job->frame_count == 1 && !brio_image_pixels(job->frames[0].image);
        return measured ? BRIO_OK : result;
    }
    return BRIO_FAIL(job->error, BRIO_ERROR_FILE, "it is %s; an image must be " BRIO_IMAGE_FORMATS, format->name);
}

static brio_result decode_first_frame(const brio_files *files, const brio_image_file_desc *desc, brio_image **out,
                                      brio_error *error) {
    brio_decoding job = {.bytes = desc->bytes,
                         .size = desc->size,
                         .allocator = &desc->allocator,
                         .error = error,
                         .premultiplied = desc->premultiplied,
                         .files = files,
                         .file = desc};
    brio_result result = brio_decode(&job);
    if (result == BRIO_OK) {
        *out = job.frames[0].image;
        job.frames[0].image = NULL;
    }
    brio_decoding_release(&job);
    return result;
}

brio_result brio_image_read_from(const brio_files *files, const brio_image_file_desc *desc, brio_image **out,
                                 brio_error *error) {
    *out = NULL;
    brio_image_file_desc given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "image", error));
    if (!given.bytes && !given.path) return BRIO_INVALID(error, "image: the path and the bytes are both NULL");
    uint8_t *content = NULL;
    brio_result result = BRIO_OK;
    if (!given.bytes) {
        result = brio_read_file(files, given.path, &given.allocator, &content, &given.size, error);
        given.bytes = content;
    }
    if (result == BRIO_OK) result = decode_first_frame(files, &given, out, error);
    brio_free(&given.allocator, content);
    return given.path ? brio_within(error, result, given.path) : result;
}
