/* The first image of a TIFF or BigTIFF file, through libtiff. Its RGBA interface multiplies by alpha, drops to 8 bits
 * and knows no profiles, so it serves only for the colours that need its arithmetic, such as YCbCr. A strip is treated
 * as a tile that is as wide as the image. */
#include "assets/image/decoders.h"
#include "assets/image/tiff_samples.h"
#include "base/error.h"

#include <stdio.h>
#include <string.h>
#include <tiffio.h>

enum { MAX_SAMPLE_BYTES = 1 << 30 };

typedef struct reader {
    brio_decoding *job;
    TIFF *tiff;
    uint64_t position;
    char first_error[160]; /* libtiff's first */
    uint32_t tile_width, tile_height;
    brio_tiff_samples samples;
} reader;

static tmsize_t read_bytes(thandle_t handle, void *out, tmsize_t wanted) {
    reader *source = handle;
    if (source->position >= source->job->size) return 0;
    size_t left = source->job->size - (size_t)source->position, size = (size_t)wanted < left ? (size_t)wanted : left;
    memcpy(out, source->job->bytes + source->position, size);
    source->position += size;
    return (tmsize_t)size;
}

static toff_t seek(thandle_t handle, toff_t offset, int from) {
    reader *source = handle;
    return source->position = offset + (from == SEEK_CUR ? source->position : from == SEEK_END ? source->job->size : 0);
}

static toff_t file_size(thandle_t handle) {
    return ((const reader *)handle)->job->size;
}

static int close_nothing(thandle_t handle) {
    (void)handle;
    return 0;
}

/* libtiff prints whatever a handler does not return 1 for. */
__attribute__((format(printf, 4, 0))) static int on_error(TIFF *tiff, void *user, const char *module,
                                                          const char *format, va_list arguments) {
    (void)tiff;
    (void)module;
    reader *source = user;
    if (!source->first_error[0]) (void)vsnprintf(source->first_error, sizeof source->first_error, format, arguments);
    return 1;
}

/* When JPEG or fax data ends early, libtiff makes up the rest and only warns. */
__attribute__((format(printf, 4, 0))) static int on_warning(TIFF *tiff, void *user, const char *module,
                                                            const char *format, va_list arguments) {
    reader *source = user;
    if (source->first_error[0]) return 1;
    on_error(tiff, user, module, format, arguments);
    if (!strstr(source->first_error, "remature")) source->first_error[0] = '\0';
    return 1;
}

static brio_result damaged(const reader *source) {
    return BRIO_FAIL(source->job->error, BRIO_ERROR_FILE, "the TIFF file is damaged or unsupported (%s)",
                     source->first_error[0] ? source->first_error : "its pixels make no sense");
}

static brio_result unsupported(const reader *source, const char *what) {
    return BRIO_FAIL(source->job->error, BRIO_ERROR_FILE, "Brio does not read a TIFF file with %s; save it as PNG",
                     what);
}

static unsigned short_field(const reader *source, uint32_t tag, unsigned otherwise) {
    uint16_t value;
    return TIFFGetField(source->tiff, tag, &value) ? value : otherwise;
}

static uint32_t long_field(const reader *source, uint32_t tag, uint32_t otherwise) {
    uint32_t value;
    return TIFFGetField(source->tiff, tag, &value) ? value : otherwise;
}

/* An extra sample that is said not to be alpha is padding, or a selection that an editor saved. */
static brio_result find_alpha(reader *source) {
    brio_tiff_samples *samples = &source->samples;
    uint16_t count = 0, *kinds = NULL;
    bool marked = TIFFGetField(source->tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds);
    samples->alpha = marked ? samples->count : samples->colors;
    for (size_t i = 0; i < count && samples->colors + i < samples->count; i++) {
        if (kinds[i] == EXTRASAMPLE_UNSPECIFIED) continue;
        samples->alpha = samples->colors + i;
        if (kinds[i] != EXTRASAMPLE_ASSOCALPHA) break;
        /* No ink is white, which at an alpha of 0 would be added light. */
        if (samples->model == PHOTOMETRIC_SEPARATED || samples->model == PHOTOMETRIC_MINISWHITE)
            return unsupported(source, "inks that are multiplied by alpha");
        source->job->premultiplied = true;
        break;
    }
    return BRIO_OK;
}

/* How many samples a colour has; 0 if it is left to the RGBA interface. */
static size_t colors_of(const reader *source, unsigned model) {
    switch (model) {
    case PHOTOMETRIC_MINISWHITE:
    case PHOTOMETRIC_MINISBLACK:
    case PHOTOMETRIC_PALETTE: return 1;
    case PHOTOMETRIC_RGB: return 3;
    case PHOTOMETRIC_CIELAB:
    case PHOTOMETRIC_ICCLAB: return source->samples.count < 3 ? 1 : 3;
    case PHOTOMETRIC_SEPARATED: return 4;
    default: return 0;
    }
}

static brio_result describe_samples(reader *source) {
    brio_tiff_samples *samples = &source->samples;
    samples->count = short_field(source, TIFFTAG_SAMPLESPERPIXEL, 1);
    samples->depth = short_field(source, TIFFTAG_BITSPERSAMPLE, 1);
    samples->format = short_field(source, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    samples->planar = short_field(source, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) == PLANARCONFIG_SEPARATE;
    samples->model =
        short_field(source, TIFFTAG_PHOTOMETRIC, samples->count >= 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
    unsigned compression = short_field(source, TIFFTAG_COMPRESSION, COMPRESSION_NONE);
    /* libtiff would call libjbig, which is under the GPL. */
    if (compression == COMPRESSION_JBIG) return unsupported(source, "JBIG compression");
    samples->colors = colors_of(source, samples->model);
    if (samples->colors == 0) return BRIO_OK;
    if (samples->count < samples->colors) return unsupported(source, "too few samples for its colours");
    if (!brio_tiff_can_read_samples(samples)) return unsupported(source, "samples of this size or kind");
    if (samples->model == PHOTOMETRIC_PALETTE &&
        !TIFFGetField(source->tiff, TIFFTAG_COLORMAP, &samples->palette[0], &samples->palette[1], &samples->palette[2]))
        return unsupported(source, "no palette for its colours");
    return find_alpha(source);
}

static brio_result begin(reader *source) {
    brio_decoding *job = source->job;
    uint32_t width = long_field(source, TIFFTAG_IMAGEWIDTH, 0), height = long_field(source, TIFFTAG_IMAGELENGTH, 0);
    bool tiled = TIFFIsTiled(source->tiff);
    source->tile_width = tiled ? long_field(source, TIFFTAG_TILEWIDTH, 0) : width;
    source->tile_height = long_field(source, tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, height);
    if (!tiled && source->tile_height > height) source->tile_height = height;
    if (source->tile_width == 0 || source->tile_height == 0) return damaged(source);
    BRIO_TRY(brio_image_check_size(width, height, job->error));
    BRIO_TRY(
        brio_within(job->error, brio_image_check_size(source->tile_width, source->tile_height, job->error), "a tile"));
    /* Counted over whole tiles, since it is they that take the time. */
    double across = (double)width + source->tile_width - 1 - (width - 1) % source->tile_width;
    double down = (double)height + source->tile_height - 1 - (height - 1) % source->tile_height;
    double bytes = across * down * (double)source->samples.count * source->samples.depth / 8;
    if (bytes > MAX_SAMPLE_BYTES) {
        return BRIO_FAIL(job->error, BRIO_ERROR_LIMIT, "its samples have %.0f bytes; the limit is %d", bytes,
                         MAX_SAMPLE_BYTES);
    }
    job->orientation = short_field(source, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
    return brio_decoding_begin(job, width, height, 1);
}

static brio_result read_profile(const reader *source) {
    brio_profile *profile = &source->job->profile;
    unsigned model = source->samples.model;
    if (model == PHOTOMETRIC_CIELAB || model == PHOTOMETRIC_ICCLAB) {
        profile->model = BRIO_MODEL_LAB;
        return brio_profile_use_lab(profile) ? BRIO_OK : BRIO_NO_MEMORY(source->job->error);
    }
    if (model == PHOTOMETRIC_SEPARATED) profile->model = BRIO_MODEL_INKS;
    if (model == PHOTOMETRIC_MINISWHITE || model == PHOTOMETRIC_MINISBLACK) profile->model = BRIO_MODEL_GREY;
    uint32_t size;
    void *icc;
    if (TIFFGetField(source->tiff, TIFFTAG_ICCPROFILE, &size, &icc)) brio_profile_use_icc(profile, icc, size);
    return BRIO_OK;
}

static brio_result read_as_rgba(reader *source) {
    brio_decoding *job = source->job;
    uint32_t *raster = (uint32_t *)(void *)job->canvas;
    /* Asking for the file's own orientation gives the rows as they are stored. */
    if (!TIFFReadRGBAImageOriented(source->tiff, (uint32_t)job->width, (uint32_t)job->height, raster,
                                   (int)job->orientation, 1) ||
        source->first_error[0]) {
        return damaged(source);
    }
    size_t count = (size_t)job->width * (size_t)job->height;
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel = raster[i];
        for (size_t c = 0; c < 4; c++) job->canvas[i * 4 + c] = (uint8_t)(pixel >> 8 * c);
    }
    brio_profile_convert(&job->profile, job->canvas, count);
    return BRIO_OK;
}

/* Its planes, if it has several, lie one after the other in `tile`. */
static brio_result read_tile(reader *source, uint32_t left, uint32_t top, uint8_t *tile, uint16_t *row) {
    TIFF *tiff = source->tiff;
    const brio_tiff_samples *samples = &source->samples;
    size_t width = (size_t)source->job->width, height = (size_t)source->job->height;
    size_t rows = height - top < source->tile_height ? height - top : source->tile_height;
    size_t columns = width - left < source->tile_width ? width - left : source->tile_width;
    size_t stride = brio_tiff_stride(samples, source->tile_width), size = rows * stride;
    for (size_t plane = 0; plane < (samples->planar ? samples->count : 1); plane++) {
        uint8_t *out = tile + plane * size;
        tmsize_t read =
            TIFFIsTiled(tiff)
                ? TIFFReadEncodedTile(tiff, TIFFComputeTile(tiff, left, top, 0, (uint16_t)plane), out, (tmsize_t)size)
                : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, (uint16_t)plane), out, (tmsize_t)size);
        if (read != (tmsize_t)size || source->first_error[0]) return damaged(source);
    }
    for (size_t y = 0; y < rows; y++) {
        brio_tiff_convert_row(samples, &source->job->profile, tile + y * stride, size, row,
                              source->job->canvas + ((top + y) * width + left) * 4, columns);
    }
    return BRIO_OK;
}

static brio_result read_tiles(reader *source) {
    brio_decoding *job = source->job;
    size_t planes = source->samples.planar ? source->samples.count : 1;
    uint8_t *tile = brio_allocate(job->allocator, planes * source->tile_height,
                                  brio_tiff_stride(&source->samples, source->tile_width));
    uint16_t *row = brio_allocate(job->allocator, source->tile_width, 4 * sizeof *row);
    brio_result result = tile && row ? BRIO_OK : BRIO_NO_MEMORY(job->error);
    for (uint32_t top = 0; top < (uint32_t)job->height; top += source->tile_height) {
        for (uint32_t left = 0; left < (uint32_t)job->width && result == BRIO_OK; left += source->tile_width)
            result = read_tile(source, left, top, tile, row);
    }
    brio_free(job->allocator, row);
    brio_free(job->allocator, tile);
    return result;
}

static brio_result read_image(reader *source) {
    source->first_error[0] = '\0'; /* about a tag that libtiff could do without */
    BRIO_TRY(describe_samples(source));
    BRIO_TRY(begin(source));
    BRIO_TRY(read_profile(source));
    BRIO_TRY(source->samples.colors > 0 ? read_tiles(source) : read_as_rgba(source));
    return brio_decoding_add(source->job, 0);
}

brio_result brio_decode_tiff(brio_decoding *job) {
    reader source = {.job = job};
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) return BRIO_NO_MEMORY(job->error);
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, &source);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_warning, &source);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, MAX_SAMPLE_BYTES);
    /* A file that is opened for reading is never written, but libtiff wants a function for it. */
    source.tiff = TIFFClientOpenExt("TIFF", "rm", &source, read_bytes, read_bytes, seek, close_nothing, file_size, NULL,
                                    NULL, options);
    TIFFOpenOptionsFree(options);
    if (!source.tiff) return damaged(&source);
    brio_result result = read_image(&source);
    TIFFClose(source.tiff);
    return result;
}
