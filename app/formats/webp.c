/* Animated WebP. libwebp encodes each frame, but the container is written here: libwebpmux keeps the whole file in
 * memory until its end, and a minute of lossless 1080p is a gigabyte. */
#include "base/error.h"
#include "formats/format.h"
#include "native/message.h"
#include "palette/pixel.h"

#include <stdlib.h>
#include <string.h>
#include <webp/encode.h>

#define MIN_DELAY 11      /* milliseconds */
#define LOSSLESS_EFFORT 2 /* of 9 */
#define MAX_FILE_SIZE (UINT32_MAX - 1)

/* Sizes in bytes. Those of chunks leave out the chunk's own header. */
enum { RIFF_HEADER = 12, CHUNK_HEADER = 8, VP8X_SIZE = 10, ANIM_SIZE = 6, ANMF_SIZE = 16 };
enum { FILE_HEADER = RIFF_HEADER + CHUNK_HEADER + VP8X_SIZE + CHUNK_HEADER + ANIM_SIZE };
enum { FILE_ANIMATED = 0x02, FILE_HAS_ALPHA = 0x10, FRAME_REPLACES = 0x02 };

typedef struct webp_state {
    WebPConfig config;
    uint64_t file_size;
    bool has_alpha;
    uint8_t *distances; /* for bleeding */
    uint8_t previous[]; /* the frame before */
} webp_state;

static uint8_t *put_number(uint8_t *out, uint32_t value, int size) {
    for (int i = 0; i < size; i++) *out++ = (uint8_t)(value >> (8 * i));
    return out;
}

static uint8_t *put_tag(uint8_t *out, const char tag[4]) {
    for (int i = 0; i < 4; i++) *out++ = (uint8_t)tag[i];
    return out;
}

static void make_header(const webp_state *webp, region size, uint8_t out[FILE_HEADER]) {
    out = put_number(put_tag(out, "RIFF"), (uint32_t)webp->file_size - CHUNK_HEADER, 4);
    out = put_number(put_tag(put_tag(out, "WEBP"), "VP8X"), VP8X_SIZE, 4);
    out = put_number(out, FILE_ANIMATED | (webp->has_alpha ? FILE_HAS_ALPHA : 0), 4);
    out = put_number(out, (uint32_t)size.width - 1, 3);
    out = put_number(out, (uint32_t)size.height - 1, 3);
    out = put_number(put_tag(out, "ANIM"), ANIM_SIZE, 4);
    memset(out, 0, ANIM_SIZE); /* a transparent background, and no end to the loops */
}

static brio_result begin(encoder *self, brio_error *error) {
    region size = self->frames->crop;
    if (size.width > WEBP_MAX_DIMENSION || size.height > WEBP_MAX_DIMENSION) {
        return brio_fail(error, BRIO_ERROR_LIMIT, "a WebP has at most %d pixels a side", WEBP_MAX_DIMENSION);
    }
    size_t count = frames_pixel_count(self->frames);
    webp_state *webp = self->state = calloc(1, sizeof *webp + 5 * count);
    if (!webp) return BRIO_NO_MEMORY(error);
    webp->distances = webp->previous + 4 * count;
    if (!WebPConfigInit(&webp->config)) return brio_fail(error, BRIO_ERROR_INVALID, "libwebp is of the wrong version");
    if (self->choices->quality) {
        webp->config.quality = (float)self->choices->quality;
    } else {
        WebPConfigLosslessPreset(&webp->config, LOSSLESS_EFFORT);
    }
    webp->config.exact = 1; /* or it would change the colours of pixels without alpha, which are light or bleed */
    webp->file_size = FILE_HEADER;
    return output_write(self->sink, (uint8_t[FILE_HEADER]){0}, FILE_HEADER, error);
}

/* The part to store. It starts on even pixels, and a frame in which nothing changes still needs one. */
static region changed_part(const webp_state *webp, const uint8_t *pixels, region size) {
    region part = frame_difference(pixels, webp->previous, size.width, size.height);
    if (part.width == 0) return (region){0, 0, 1, 1};
    return (region){part.x & ~1, part.y & ~1, part.width + part.x % 2, part.height + part.y % 2};
}

/* Laying the changed pixels over the frame before is exact only if they are all opaque. */
static bool can_blend(const uint8_t *pixels, const uint8_t *previous, size_t count) {
    for (size_t at = 0; at < count; at++) {
        if (pixels[4 * at + 3] != 255 && pixel_load(pixels, at) != pixel_load(previous, at)) return false;
    }
    return true;
}

/* Keeps the frame for the next. If it is to be blended, what has not changed is cleared, and costs next to nothing. */
static void remember(uint8_t *pixels, uint8_t *previous, size_t count, bool blends) {
    for (size_t at = 0; at < count; at++) {
        if (pixel_load(pixels, at) != pixel_load(previous, at)) {
            memcpy(previous + 4 * at, pixels + 4 * at, 4);
        } else if (blends) {
            memset(pixels + 4 * at, 0, 4);
        }
    }
}

static bool encode_still(const WebPConfig *config, const uint8_t *pixels, region size, WebPMemoryWriter *out) {
    WebPPicture picture;
    if (!WebPPictureInit(&picture)) return false;
    picture.use_argb = config->lossless;
    picture.width = size.width;
    picture.height = size.height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = out;
    bool encoded = WebPPictureImportRGBA(&picture, pixels, 4 * size.width) && WebPEncode(config, &picture);
    WebPPictureFree(&picture);
    return encoded;
}

/* A frame holds the chunks of a still WebP, without the headers that describe that file. */
static brio_result write_chunk(encoder *self, int64_t frame, region part, bool blends, const WebPMemoryWriter *still,
                               brio_error *error) {
    webp_state *webp = self->state;
    size_t skipped = RIFF_HEADER + (memcmp(still->mem + RIFF_HEADER, "VP8X", 4) == 0 ? CHUNK_HEADER + VP8X_SIZE : 0);
    size_t size = still->size - skipped;
    uint8_t header[CHUNK_HEADER + ANMF_SIZE];
    webp->file_size += sizeof header + size;
    if (webp->file_size > MAX_FILE_SIZE) return cannot_write(self->name->text, "a WebP holds 4 GB at most", error);
    uint8_t *out = put_number(put_tag(header, "ANMF"), (uint32_t)(ANMF_SIZE + size), 4);
    const int32_t place[] = {part.x / 2, part.y / 2, part.width - 1, part.height - 1};
    for (int i = 0; i < 4; i++) out = put_number(out, (uint32_t)place[i], 3);
    out = put_number(out, frames_delay(self->frames, frame, 1000, MIN_DELAY), 3);
    *out = blends ? 0 : FRAME_REPLACES;
    brio_result result = output_write(self->sink, header, sizeof header, error);
    return result == BRIO_OK ? output_write(self->sink, still->mem + skipped, size, error) : result;
}

static brio_result write_frame(encoder *self, int64_t frame, uint8_t *pixels, brio_error *error) {
    webp_state *webp = self->state;
    region size = self->frames->crop;
    size_t count = frames_pixel_count(self->frames);
    bool first = frame == self->frames->first;
    region part = first ? (region){0, 0, size.width, size.height} : changed_part(webp, pixels, size);
    bool blends = !first && webp->config.lossless && can_blend(pixels, webp->previous, count);
    remember(pixels, webp->previous, count, blends);
    frame_crop(pixels, size.width, part);
    if (!frame_is_opaque(pixels, (size_t)part.width * (size_t)part.height)) webp->has_alpha = true;
    if (!webp->config.lossless) frame_bleed(pixels, part.width, part.height, webp->distances);

    WebPMemoryWriter still;
    WebPMemoryWriterInit(&still);
    brio_result result = encode_still(&webp->config, pixels, part, &still)
                             ? write_chunk(self, frame, part, blends, &still, error)
                             : cannot_write(self->name->text, "libwebp found a frame too large to encode", error);
    WebPMemoryWriterClear(&still);
    return result;
}

static brio_result finish(encoder *self, brio_error *error) {
    uint8_t header[FILE_HEADER];
    make_header(self->state, self->frames->crop, header);
    return output_end_with_header(self->sink, header, sizeof header, error);
}

static void release(encoder *self) {
    free(self->state);
}

const format webp_format = {
    .name = "WebP",
    .extension = ".webp",
    .sample = "name.webp",
    .help = "a WebP that loops for ever; lossless, or lossy with --quality",
    .span = SPAN_CLIP,
    .max_fps = BROWSER_MAX_FPS,
    .takes = TAKES_QUALITY | TAKES_PREMULTIPLIED,
    .seeks = true,
    .begin = begin,
    .write = write_frame,
    .finish = finish,
    .release = release,
};
