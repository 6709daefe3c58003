/* The first image of a TIFF or BigTIFF file. libtiff is not used, because distributions link it with libjbig, which is
 * under the GPL. A strip is treated as a tile that is as wide as the image. */
#include "assets/image_decoders.h"
#include "assets/image_unpack.h"
#include "base/error.h"

#include <string.h>

enum {
    TAG_WIDTH = 256,
    TAG_HEIGHT = 257,
    TAG_DEPTH = 258,
    TAG_COMPRESSION = 259,
    TAG_MODEL = 262,
    TAG_FILL_ORDER = 266,
    TAG_STRIP_OFFSETS = 273,
    TAG_ORIENTATION = 274,
    TAG_SAMPLES = 277,
    TAG_STRIP_HEIGHT = 278,
    TAG_STRIP_SIZES = 279,
    TAG_PLANES = 284,
    TAG_PREDICTOR = 317,
    TAG_PALETTE = 320,
    TAG_TILE_WIDTH = 322,
    TAG_TILE_HEIGHT = 323,
    TAG_TILE_OFFSETS = 324,
    TAG_TILE_SIZES = 325,
    TAG_EXTRA_SAMPLES = 338,
    TAG_SAMPLE_FORMAT = 339
};
enum { MODEL_WHITE_IS_ZERO = 0, MODEL_GREY = 1, MODEL_RGB = 2, MODEL_PALETTE = 3, MODEL_CMYK = 5 };
enum { EXTRA_OTHER = 0, EXTRA_PREMULTIPLIED = 1, EXTRA_STRAIGHT = 2 };
enum { MAX_SAMPLES = 8, MAX_ENTRIES = 65535 };

/* A tag's list of unsigned numbers, which lies within the file. It is empty if the tag is not there. */
typedef struct field {
    const uint8_t *bytes;
    size_t size, count;
} field;

typedef struct reader {
    brio_decoding *job;
    bool big_endian;
    size_t word; /* the bytes of an offset: 4, or 8 in a BigTIFF */
    const uint8_t *entries;
    size_t entry_count;
    bool cut; /* a tag's numbers lie past the end */

    size_t model, depth, samples, colors; /* `colors` of a pixel's samples come before its extra ones */
    size_t alpha;                         /* which sample that is; none if it is `samples` or more */
    size_t planes, tile_width, tile_height;
    bool differences; /* each sample is stored as its difference from the one to its left */
    brio_unpacker *unpack;
    field offsets, sizes, palette;
} reader;

static brio_result damaged(const reader *source, const char *cause) {
    return BRIO_FAIL(source->job->error, BRIO_ERROR_FILE, "the TIFF file is damaged (%s)", cause);
}

static brio_result unsupported(const reader *source, const char *what) {
    return BRIO_FAIL(source->job->error, BRIO_ERROR_FILE, "Brio does not read a TIFF file with %s; save it as PNG",
                     what);
}

static uint64_t number_at(const reader *source, const uint8_t *bytes, size_t size) {
    return brio_stored_number(bytes, size, source->big_endian);
}

static brio_result find_entries(reader *source) {
    const uint8_t *bytes = source->job->bytes;
    size_t size = source->job->size;
    source->big_endian = bytes[0] == 'M';
    source->word = number_at(source, bytes + 2, 2) == 43 ? 8 : 4;
    size_t word = source->word, count_size = word == 8 ? 8 : 2;
    uint64_t start = size >= 2 * word ? number_at(source, bytes + word, word) : size;
    if (start >= size || size - start < count_size) return damaged(source, "it is cut short");
    uint64_t count = number_at(source, bytes + start, count_size);
    if (count > MAX_ENTRIES || count * (4 + 2 * word) > size - start - count_size)
        return damaged(source, "it is cut short");
    source->entries = bytes + start + count_size;
    source->entry_count = (size_t)count;
    return BRIO_OK;
}

/* An entry is a tag, a type, a count, and the numbers themselves if they fit in a word, or else their offset. */
static field field_of(reader *source, unsigned tag) {
    static const uint8_t type_sizes[17] = {[1] = 1, [3] = 2, [4] = 4, [16] = 8};
    size_t word = source->word, file_size = source->job->size;
    for (size_t i = 0; i < source->entry_count; i++) {
        const uint8_t *entry = source->entries + i * (4 + 2 * word), *value = entry + 4 + word;
        uint64_t type = number_at(source, entry + 2, 2), count = number_at(source, entry + 4, word);
        size_t size = type < BRIO_COUNT(type_sizes) ? type_sizes[type] : 0;
        if (number_at(source, entry, 2) != tag || size == 0) continue;
        if (count <= word / size) return (field){value, size, (size_t)count};
        uint64_t offset = number_at(source, value, word);
        if (offset <= file_size && count <= (file_size - offset) / size) {
            return (field){source->job->bytes + offset, size, (size_t)count};
        }
        source->cut = true;
    }
    return (field){0};
}

/* Capped, so that no product of two overflows. */
static size_t item_of(const reader *source, field list, size_t index, size_t otherwise) {
    if (index >= list.count) return otherwise;
    uint64_t number = number_at(source, list.bytes + index * list.size, list.size);
    return number < INT32_MAX ? (size_t)number : INT32_MAX;
}

static size_t number_of(reader *source, unsigned tag, size_t otherwise) {
    return item_of(source, field_of(source, tag), 0, otherwise);
}

static brio_result read_compression(reader *source) {
    switch (number_of(source, TAG_COMPRESSION, 1)) {
    case 1: source->unpack = brio_unpack_plain; return BRIO_OK;
    case 32773: source->unpack = brio_unpack_runs; return BRIO_OK;
    case 5: source->unpack = brio_unpack_lzw; break;
    case 8:
    case 32946: source->unpack = brio_unpack_deflate; break;
    default: return unsupported(source, "a compression other than LZW, ZIP or PackBits");
    }
    size_t predictor = number_of(source, TAG_PREDICTOR, 1);
    source->differences = predictor == 2;
    return predictor > 2 ? unsupported(source, "a floating-point predictor") : BRIO_OK;
}

/* An extra sample that is said not to be alpha is padding, or a selection that an editor saved. */
static brio_result find_alpha(reader *source) {
    field extras = field_of(source, TAG_EXTRA_SAMPLES);
    size_t kind = EXTRA_OTHER;
    for (source->alpha = source->colors; source->alpha < source->samples; source->alpha++) {
        kind = item_of(source, extras, source->alpha - source->colors, extras.count ? EXTRA_OTHER : EXTRA_STRAIGHT);
        if (kind != EXTRA_OTHER) break;
    }
    if (kind != EXTRA_PREMULTIPLIED) return BRIO_OK;
    /* No ink is white, which at an alpha of 0 would be added light. */
    if (source->model == MODEL_CMYK || source->model == MODEL_WHITE_IS_ZERO) {
        return unsupported(source, "inks that are multiplied by alpha");
    }
    source->job->premultiplied = true;
    return BRIO_OK;
}

static brio_result read_samples(reader *source) {
    field depths = field_of(source, TAG_DEPTH);
    size_t depth = source->depth = item_of(source, depths, 0, 1);
    source->samples = number_of(source, TAG_SAMPLES, 1);
    size_t model = source->model = number_of(source, TAG_MODEL, source->samples >= 3 ? MODEL_RGB : MODEL_GREY);
    source->colors = model == MODEL_CMYK ? 4 : model == MODEL_RGB ? 3 : 1;
    source->planes = number_of(source, TAG_PLANES, 1) == 2 ? source->samples : 1;
    source->palette = field_of(source, TAG_PALETTE);
    if (model > MODEL_PALETTE && model != MODEL_CMYK) {
        return unsupported(source, "colours other than grey, palette, RGB or CMYK");
    }
    if (source->samples < source->colors) return damaged(source, "a pixel has too few samples");
    if (source->samples > MAX_SAMPLES) return unsupported(source, "more than 8 channels");
    bool even = true;
    for (size_t i = 1; i < source->samples; i++) even = even && item_of(source, depths, i, depth) == depth;
    if (!even || depth == 0 || 16 % depth != 0 || number_of(source, TAG_SAMPLE_FORMAT, 1) != 1) {
        return unsupported(source, "samples other than unsigned ones of 1, 2, 4, 8 or 16 bits");
    }
    if (number_of(source, TAG_FILL_ORDER, 1) != 1) return unsupported(source, "its bits in reverse order");
    if (model == MODEL_PALETTE && source->palette.count != 3U << depth) return damaged(source, "it lacks its palette");
    return find_alpha(source);
}

static brio_result read_layout(reader *source) {
    size_t width = number_of(source, TAG_WIDTH, 0), height = number_of(source, TAG_HEIGHT, 0);
    bool tiled = field_of(source, TAG_TILE_OFFSETS).count > 0;
    source->offsets = field_of(source, tiled ? TAG_TILE_OFFSETS : TAG_STRIP_OFFSETS);
    source->sizes = field_of(source, tiled ? TAG_TILE_SIZES : TAG_STRIP_SIZES);
    source->tile_width = tiled ? number_of(source, TAG_TILE_WIDTH, 0) : width;
    source->tile_height = number_of(source, tiled ? TAG_TILE_HEIGHT : TAG_STRIP_HEIGHT, height);
    if (source->tile_height > height) source->tile_height = height; /* the rows below are never unpacked */
    if (source->cut) return damaged(source, "it is cut short");
    if (source->tile_width == 0 || source->tile_height == 0) return damaged(source, "it lacks its size");
    BRIO_TRY(brio_image_check_size((int64_t)width, (int64_t)height, source->job->error));
    brio_result fits =
        brio_image_check_size((int64_t)source->tile_width, (int64_t)source->tile_height, source->job->error);
    BRIO_TRY(brio_within(source->job->error, fits, "a tile"));
    return brio_decoding_begin(source->job, (int64_t)width, (int64_t)height, 1);
}

static uint8_t to_byte(size_t value, size_t depth) {
    return (uint8_t)(depth == 16 ? (value + 128) / 257 : depth == 8 ? value : value * 255 / ((1U << depth) - 1));
}

/* A pixel's samples come in order, also when each lies in a plane of its own. */
static void put_sample(const reader *source, uint8_t *pixel, size_t sample, size_t value) {
    uint8_t level = to_byte(value, source->depth);
    if (sample == 0) pixel[3] = 255;
    if (sample >= source->colors) {
        if (sample == source->alpha) pixel[3] = level;
    } else if (source->model == MODEL_RGB) {
        pixel[sample] = level;
    } else if (source->model == MODEL_PALETTE) {
        /* Writers widen a byte by 257 or, as Pillow does, by 256. The high byte is right for both. */
        for (size_t c = 0; c < 3; c++)
            pixel[c] = (uint8_t)(item_of(source, source->palette, (c << source->depth) + value, 0) >> 8);
    } else if (source->model != MODEL_CMYK) {
        memset(pixel, source->model == MODEL_GREY ? level : 255 - level, 3);
    } else if (sample < 3) {
        pixel[sample] = 255 - level;
    } else {
        for (size_t c = 0; c < 3; c++) pixel[c] = (uint8_t)((pixel[c] * (255 - level) + 127) / 255);
    }
}

static void put_row(const reader *source, const uint8_t *row, size_t plane, uint8_t *pixel, size_t count) {
    size_t depth = source->depth, mask = (1U << depth) - 1, bit = 0, left[MAX_SAMPLES] = {0};
    size_t end = source->planes > 1 ? plane + 1 : source->samples;
    for (; count > 0; count--, pixel += 4) {
        for (size_t sample = plane; sample < end; sample++, bit += depth) {
            size_t value = depth == 16 ? (size_t)number_at(source, row + bit / 8, 2)
                                       : (size_t)row[bit / 8] >> (8 - depth - bit % 8);
            left[sample] = (source->differences ? left[sample] + value : value) & mask;
            put_sample(source, pixel, sample, left[sample]);
        }
    }
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static brio_result unpack_tile(const reader *source, size_t index, uint8_t *out, size_t size) {
    size_t offset = item_of(source, source->offsets, index, SIZE_MAX), file_size = source->job->size;
    if (offset >= file_size) return damaged(source, "it is cut short");
    /* No compression doubles its data. Without that bound, tiles that share one long input would each read it all. */
    size_t stored = least(least(item_of(source, source->sizes, index, SIZE_MAX), file_size - offset), 2 * size + 1024);
    if (source->unpack(source->job->bytes + offset, stored, out, size)) return BRIO_OK;
    return damaged(source, "its pixels are cut short, or make no sense");
}

static brio_result read_tiles(const reader *source, uint8_t *tile, size_t stride) {
    size_t width = (size_t)source->job->width, height = (size_t)source->job->height, index = 0;
    for (size_t plane = 0; plane < source->planes; plane++) {
        for (size_t top = 0; top < height; top += source->tile_height) {
            size_t rows = least(source->tile_height, height - top);
            for (size_t left = 0; left < width; left += source->tile_width) {
                BRIO_TRY(unpack_tile(source, index++, tile, rows * stride));
                for (size_t y = 0; y < rows; y++) {
                    put_row(source, tile + y * stride, plane, source->job->canvas + ((top + y) * width + left) * 4,
                            least(source->tile_width, width - left));
                }
            }
        }
    }
    return BRIO_OK;
}

brio_result brio_decode_tiff(brio_decoding *job) {
    reader source = {.job = job};
    BRIO_TRY(find_entries(&source));
    BRIO_TRY(read_compression(&source));
    BRIO_TRY(read_samples(&source));
    job->orientation = (unsigned)number_of(&source, TAG_ORIENTATION, 1);
    BRIO_TRY(read_layout(&source));
    size_t stride = (source.tile_width * (source.planes > 1 ? 1 : source.samples) * source.depth + 7) / 8;
    uint8_t *tile = brio_allocate(job->allocator, source.tile_height, stride);
    if (!tile) return BRIO_NO_MEMORY(job->error);
    brio_result result = read_tiles(&source, tile, stride);
    brio_free(job->allocator, tile);
    BRIO_TRY(result);
    BRIO_TRY(brio_decoding_orient(job));
    return brio_decoding_add(job, 0);
}
