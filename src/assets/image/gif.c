/* GIF, whose records giflib reads. Frames are composed as browsers do it: the background is transparent, whatever
 * colour the file gives it, and the canvas is large enough for the first frame. */
#include "assets/image/decoders.h"
#include "assets/image/gif_lzw.h"
#include "base/error.h"

#include <gif_lib.h>
#include <string.h>

typedef struct frame_header {
    int left, top, width, height;
    bool interlaced;
    const uint8_t *palette; /* red, green and blue; NULL if there is none */
    int color_count;
    const uint8_t *data; /* as for brio_lzw_open */
} frame_header;

/* The memory for decoding a frame. */
typedef struct workspace {
    brio_lzw lzw;
    uint16_t indices[]; /* of one row */
} workspace;

typedef struct reader {
    brio_decoding *job;
    GifFileType *gif;
    size_t position;
    frame_header frame;
    GraphicsControlBlock control; /* of the next frame */
    uint8_t *beneath;             /* the canvas before a frame that is to be taken back */

    /* What the first pass finds. */
    size_t frames;
    int64_t width, height;
    int64_t coded_pixels; /* frames may reach past the canvas, and all of each must be decoded */
} reader;

typedef brio_result frame_visitor(reader *source);

static const GraphicsControlBlock no_control = {.TransparentColor = NO_TRANSPARENT_COLOR};

static brio_result damaged(const reader *source, int code) {
    const char *cause = source->position == source->job->size ? "it is cut short" : GifErrorString(code);
    return BRIO_FAIL(source->job->error, BRIO_ERROR_FILE, "the GIF file is damaged (%s)",
                     cause ? cause : "its pixels make no sense");
}

#define GIF_TRY(source, call) BRIO_TRY((call) == GIF_OK ? BRIO_OK : damaged(source, (source)->gif->Error))

static int read_bytes(GifFileType *gif, GifByteType *out, int wanted) {
    reader *source = gif->UserData;
    size_t left = source->job->size - source->position, size = (size_t)wanted < left ? (size_t)wanted : left;
    memcpy(out, source->job->bytes + source->position, size);
    source->position += size;
    return (int)size;
}

/* Each block starts with its length. */
static brio_result read_extension(reader *source) {
    int code;
    GifByteType *block;
    GIF_TRY(source, DGifGetExtension(source->gif, &code, &block));
    if (block && code == GRAPHICS_EXT_FUNC_CODE) DGifExtensionToGCB(block[0], block + 1, &source->control);
    bool counts_loops = block && code == APPLICATION_EXT_FUNC_CODE && block[0] == 11 &&
                        (memcmp(block + 1, "NETSCAPE2.0", 11) == 0 || memcmp(block + 1, "ANIMEXTS1.0", 11) == 0);
    while (block) {
        GIF_TRY(source, DGifGetExtensionNext(source->gif, &block));
        if (!counts_loops || !block || block[0] < 3 || block[1] != 1) continue;
        uint32_t repeats = block[2] | (uint32_t)block[3] << 8;
        source->job->plays = repeats ? repeats + 1 : 0;
    }
    return BRIO_OK;
}

/* Not by DGifGetImageHeader, which fails on a code size that its own decoder cannot take. It ends after the data. */
static brio_result read_frame_header(reader *source) {
    enum { HAS_PALETTE = 0x80, INTERLACED = 0x40, PALETTE_BITS = 7 };
    uint8_t bytes[9], skipped[3 * 256 + 1];
    if (read_bytes(source->gif, bytes, sizeof bytes) != sizeof bytes) return damaged(source, 0);
    const ColorMapObject *shared = source->gif->SColorMap;
    int own_colors = bytes[8] & HAS_PALETTE ? 2 << (bytes[8] & PALETTE_BITS) : 0, size = 3 * own_colors + 1;
    const uint8_t *own = source->job->bytes + source->position;
    if (read_bytes(source->gif, skipped, size) != size) return damaged(source, 0);
    source->frame = (frame_header){.left = bytes[0] | bytes[1] << 8,
                                   .top = bytes[2] | bytes[3] << 8,
                                   .width = bytes[4] | bytes[5] << 8,
                                   .height = bytes[6] | bytes[7] << 8,
                                   .interlaced = bytes[8] & INTERLACED,
                                   .palette = own_colors ? own
                                              : shared   ? (const uint8_t *)shared->Colors
                                                         : NULL,
                                   .color_count = own_colors || !shared ? own_colors : shared->ColorCount,
                                   .data = own + size - 1};
    GifByteType *block;
    do GIF_TRY(source, DGifGetExtensionNext(source->gif, &block));
    while (block);
    return BRIO_OK;
}

static brio_result measure_frame(reader *source) {
    const frame_header *frame = &source->frame;
    if (source->frames++ == 0) {
        int right = frame->left + frame->width, bottom = frame->top + frame->height;
        source->width = right > source->gif->SWidth ? right : source->gif->SWidth;
        source->height = bottom > source->gif->SHeight ? bottom : source->gif->SHeight;
    }
    source->coded_pixels += (int64_t)frame->width * frame->height;
    return BRIO_OK;
}

/* How many pixels of the frame's row `y` lie on the canvas, and where. */
static size_t visible_row(const reader *source, int y, uint8_t **pixels) {
    const frame_header *frame = &source->frame;
    const brio_decoding *job = source->job;
    *pixels = job->canvas;
    if (frame->top + y >= job->height || frame->left >= job->width) return 0;
    *pixels += ((size_t)(frame->top + y) * (size_t)job->width + (size_t)frame->left) * 4;
    return (size_t)(frame->width < job->width - frame->left ? frame->width : job->width - frame->left);
}

static brio_result paint_row(reader *source, workspace *work, int y) {
    const frame_header *frame = &source->frame;
    if (!brio_lzw_read(&work->lzw, work->indices, (size_t)frame->width)) return damaged(source, D_GIF_ERR_IMAGE_DEFECT);
    uint8_t *pixel;
    size_t count = visible_row(source, y, &pixel);
    for (size_t x = 0; x < count; x++, pixel += 4) {
        int index = work->indices[x];
        if (index == source->control.TransparentColor || index >= frame->color_count) continue;
        memcpy(pixel, frame->palette + (size_t)index * 3, 3);
        pixel[3] = 255;
    }
    return BRIO_OK;
}

static brio_result paint_rows(reader *source) {
    static const int first_rows[] = {0, 4, 2, 1}, steps[] = {8, 8, 4, 2};
    const frame_header *frame = &source->frame;
    if (frame->width == 0 || frame->height == 0) return BRIO_OK;
    if (!frame->palette) return damaged(source, D_GIF_ERR_NO_COLOR_MAP);
    workspace *work = brio_allocate(source->job->allocator, 1, sizeof *work + (size_t)frame->width * sizeof(uint16_t));
    if (!work) return BRIO_NO_MEMORY(source->job->error);
    size_t size = (size_t)(source->job->bytes + source->position - frame->data);
    brio_result result =
        brio_lzw_open(&work->lzw, frame->data, size) ? BRIO_OK : damaged(source, D_GIF_ERR_IMAGE_DEFECT);
    for (int pass = 0; pass < (frame->interlaced ? 4 : 1); pass++) {
        int step = frame->interlaced ? steps[pass] : 1;
        for (int y = first_rows[pass]; y < frame->height && result == BRIO_OK; y += step) {
            result = paint_row(source, work, y);
        }
    }
    brio_free(source->job->allocator, work);
    return result;
}

static brio_result compose_frame(reader *source) {
    brio_decoding *job = source->job;
    size_t bytes = (size_t)job->width * (size_t)job->height * 4;
    int disposal = job->every_frame ? source->control.DisposalMode : DISPOSE_DO_NOT;
    bool taken_back = disposal == DISPOSE_PREVIOUS || disposal == 4; /* as some encoders write it */
    if (taken_back) {
        if (!source->beneath) source->beneath = brio_allocate(job->allocator, bytes, 1);
        if (!source->beneath) return BRIO_NO_MEMORY(job->error);
        memcpy(source->beneath, job->canvas, bytes);
    }
    BRIO_TRY(paint_rows(source));
    BRIO_TRY(brio_decoding_add(job, brio_frame_delay(source->control.DelayTime / 100.0)));
    if (taken_back) memcpy(job->canvas, source->beneath, bytes);
    for (int y = 0; disposal == DISPOSE_BACKGROUND && y < source->frame.height && y < job->height; y++) {
        uint8_t *pixels;
        size_t count = visible_row(source, y, &pixels);
        memset(pixels, 0, count * 4);
    }
    return BRIO_OK;
}

static brio_result read_records(reader *source, frame_visitor *visit) {
    source->control = no_control;
    while (source->position < source->job->size) { /* some encoders leave the closing byte out */
        GifRecordType record;
        GIF_TRY(source, DGifGetRecordType(source->gif, &record));
        if (record == TERMINATE_RECORD_TYPE) break;
        if (record == EXTENSION_RECORD_TYPE) {
            BRIO_TRY(read_extension(source));
            continue;
        }
        BRIO_TRY(read_frame_header(source));
        BRIO_TRY(visit(source));
        source->control = no_control;
        if (!source->job->every_frame) break;
    }
    return BRIO_OK;
}

static brio_result read_file(reader *source, frame_visitor *visit) {
    int code = 0;
    source->position = 0;
    source->gif = DGifOpen(source, read_bytes, &code);
    if (!source->gif) return damaged(source, code);
    brio_result result = read_records(source, visit);
    DGifCloseFile(source->gif, &code);
    return result;
}

brio_result brio_decode_gif(brio_decoding *job) {
    reader source = {.job = job};
    job->plays = 1;
    /* A GIF does not say how many frames it has, so a first pass counts them without decoding any. */
    BRIO_TRY(read_file(&source, measure_frame));
    if (source.frames == 0) return damaged(&source, D_GIF_ERR_NO_IMAG_DSCR);
    BRIO_TRY(brio_decoding_begin(job, source.width, source.height, source.frames));
    if (source.coded_pixels > BRIO_MAX_ATLAS_PIXELS) {
        return BRIO_FAIL(job->error, BRIO_ERROR_LIMIT, "its frames have %lld pixels in all; the limit is %d",
                         (long long)source.coded_pixels, BRIO_MAX_ATLAS_PIXELS);
    }
    brio_result result = read_file(&source, compose_frame);
    brio_free(job->allocator, source.beneath);
    return result;
}
