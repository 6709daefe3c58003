/* The first image of a TIFF file, through libtiff's RGBA interface. That interface premultiplies some layouts and not
 * others, and cannot transpose, so it is told that there is nothing to do and both are done here. */
#include "assets/image_decoders.h"
#include "base/error.h"

#include <stdio.h>
#include <string.h>
#include <tiffio.h>

enum { MESSAGE_BYTES = 1024 }; /* what libtiff may write */

typedef struct reader {
    brio_decoding *job;
    uint64_t position;
    char cause[MESSAGE_BYTES]; /* the first error */
} reader;

static tmsize_t read_bytes(thandle_t handle, void *out, tmsize_t wanted) {
    reader *source = handle;
    if (source->position >= source->job->size || wanted < 0) return 0;
    size_t left = source->job->size - (size_t)source->position, size = (size_t)wanted < left ? (size_t)wanted : left;
    memcpy(out, source->job->bytes + source->position, size);
    source->position += size;
    return (tmsize_t)size;
}

static toff_t size_of(thandle_t handle) {
    return ((const reader *)handle)->job->size;
}

static toff_t seek(thandle_t handle, toff_t offset, int whence) {
    reader *source = handle;
    if (whence == SEEK_CUR) offset += source->position;
    if (whence == SEEK_END) offset += source->job->size;
    return source->position = offset;
}

static int close_nothing(thandle_t handle) {
    (void)handle;
    return 0;
}

/* Warnings come with no reader. Returning 1 keeps libtiff from printing. */
__attribute__((format(printf, 4, 0))) static int on_message(TIFF *tiff, void *user, const char *module,
                                                            const char *format, va_list arguments) {
    (void)tiff;
    (void)module;
    reader *source = user;
    if (source && !source->cause[0]) (void)vsnprintf(source->cause, sizeof source->cause, format, arguments);
    return 1;
}

static brio_result damaged(const reader *source) {
    return BRIO_FAIL(source->job->error, BRIO_ERROR_FILE, "the TIFF file is damaged or unsupported (%s)",
                     source->cause[0] ? source->cause : "its pixels cannot be read");
}

/* libtiff's own routines drop the alpha of 16-bit grey, and step wrongly through a tile's unused part. The skips
 * count pixels. */
static void put_grey_and_alpha(TIFFRGBAImage *image, uint32_t *out, uint32_t x, uint32_t y, uint32_t width,
                               uint32_t height, int32_t skip_in, int32_t skip_out, unsigned char *in) {
    (void)x;
    (void)y;
    ptrdiff_t step = image->samplesperpixel * image->bitspersample / 8;
    for (uint32_t row = 0; row < height; row++) {
        const unsigned char *pixel = in + row * ((ptrdiff_t)width + skip_in) * step;
        uint32_t *target = out + row * ((ptrdiff_t)width + skip_out);
        for (uint32_t column = 0; column < width; column++, pixel += step) {
            uint32_t grey = pixel[0], alpha = pixel[1];
            if (image->bitspersample == 16) {
                uint16_t wide[2];
                memcpy(wide, pixel, sizeof wide);
                grey = (wide[0] + 128U) / 257;
                alpha = (wide[1] + 128U) / 257;
            }
            if (image->photometric == PHOTOMETRIC_MINISWHITE) grey = 255 - grey;
            target[column] = grey * 0x010101U | alpha << 24;
        }
    }
}

/* Notes whether the alpha is premultiplied, and has libtiff think so, which makes it pass the samples on unchanged. */
static void claim_alpha(TIFF *tiff, brio_decoding *job) {
    uint16_t count = 0, *kinds = NULL, claimed[8] = {EXTRASAMPLE_ASSOCALPHA};
    if (!TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds) || count == 0) return;
    if (kinds[0] == EXTRASAMPLE_ASSOCALPHA || count > BRIO_COUNT(claimed)) job->premultiplied = true;
    if (count <= BRIO_COUNT(claimed)) TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, count, claimed);
}

/* libtiff gives each pixel as a number, with red in its lowest bits. */
static void unpack(brio_decoding *job) {
    uint8_t *pixel = job->canvas;
    for (size_t left = (size_t)job->width * (size_t)job->height; left > 0; left--, pixel += 4) {
        uint32_t packed;
        memcpy(&packed, pixel, 4);
        for (int c = 0; c < 4; c++) pixel[c] = (uint8_t)(packed >> 8 * c);
    }
}

static brio_result read_pixels(TIFF *tiff, reader *source) {
    brio_decoding *job = source->job;
    uint32_t width = 0, height = 0, tile_width = 1, tile_height = 1;
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &height);
    TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &tile_width);
    TIFFGetField(tiff, TIFFTAG_TILELENGTH, &tile_height);
    if (TIFFIsTiled(tiff)) {
        BRIO_TRY(brio_within(job->error, brio_image_check_size(tile_width, tile_height, job->error), "a tile"));
    }
    BRIO_TRY(brio_decoding_begin(job, width, height, 1));
    claim_alpha(tiff, job);

    TIFFRGBAImage image;
    source->cause[0] = '\0'; /* an error that did not stop the opening is no cause */
    if (!TIFFRGBAImageBegin(&image, tiff, 1, source->cause)) return damaged(source);
    unsigned orientation = image.orientation;
    image.orientation = image.req_orientation = ORIENTATION_TOPLEFT;
    bool grey = image.photometric == PHOTOMETRIC_MINISBLACK || image.photometric == PHOTOMETRIC_MINISWHITE;
    if (grey && image.alpha && image.isContig && image.samplesperpixel >= 2 && image.bitspersample >= 8) {
        image.put.contig = put_grey_and_alpha;
    }
    int read = TIFFRGBAImageGet(&image, (uint32_t *)(void *)job->canvas, width, height);
    TIFFRGBAImageEnd(&image);
    if (!read) return damaged(source);
    unpack(job);
    BRIO_TRY(brio_decoding_orient(job, orientation));
    return brio_decoding_add(job, 0);
}

brio_result brio_decode_tiff(brio_decoding *job) {
    reader source = {.job = job};
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) return BRIO_NO_MEMORY(job->error);
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_message, &source);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_message, NULL);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, (tmsize_t)BRIO_MAX_IMAGE_PIXELS * 8); /* 16-bit RGBA in one strip */
    /* A file that is open for reading is never written, but libtiff wants a function. */
    TIFF *tiff = TIFFClientOpenExt("image", "rm", &source, read_bytes, read_bytes, seek, close_nothing, size_of, NULL,
                                   NULL, options);
    TIFFOpenOptionsFree(options);
    if (!tiff) return damaged(&source);
    brio_result result = read_pixels(tiff, &source);
    TIFFClose(tiff);
    return result;
}
