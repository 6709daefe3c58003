/* Animated GIF, written by cgif. One palette serves the whole clip, so what stands still does not shimmer, and a frame
 * needs to hold only the pixels that changed. */
#include "base/error.h"
#include "formats/format.h"
#include "native/message.h"
#include "palette/dither.h"
#include "palette/pixel.h"
#include "palette/quantise.h"

#include <cgif.h>
#include <stdlib.h>
#include <string.h>

#define MIN_DELAY 2 /* centiseconds; browsers play anything shorter as 10 */
#define HALF 128
#define RUN 16 /* pixels; compilers turn a loop of a fixed length into vector instructions */

typedef struct gif_state {
    histogram *colors; /* until the palette is chosen */
    bool transparent;  /* anywhere in the clip; index 0 then stands for it */
    bool drawn, kept;  /* whether any pixel of the clip holds something, and whether any is strong enough to show */
    palette table;
    dither *mixes; /* NULL without dithering */
    CGIF *file;
    output *sink;
    brio_result result; /* of the writes; cgif does not pass a failure's cause on */
    brio_error error;
    uint8_t unchanged; /* the index that stands for "as before" in a clip without transparency */
    uint8_t *shown;    /* the indices of the frame before; they lie behind this frame's */
    uint8_t indices[];
} gif_state;

static bool run_is_opaque(const uint8_t *pixels) {
    uint32_t words[RUN], all = UINT32_MAX;
    memcpy(words, pixels, sizeof words);
    for (int i = 0; i < RUN; i++) all &= words[i];
    return pixel_load((const uint8_t *)&all, 0) >> 24 == 255;
}

/* From premultiplied pixels to ones that are opaque or not there at all. What is at least half covered takes its full
 * colour, so that edges get no dark fringe. Added light covers nothing; where it is bright it shows as over black. */
static void decide_coverage(uint8_t *pixels, size_t count) {
    for (; count >= RUN && run_is_opaque(pixels); count -= RUN) pixels += 4 * RUN;
    for (uint8_t *pixel = pixels; pixel < pixels + 4 * count; pixel += 4) {
        int alpha = pixel[3];
        if (alpha == 255) continue;
        for (int channel = 0; channel < 3 && alpha >= HALF; channel++) {
            pixel[channel] = (uint8_t)(pixel[channel] < alpha ? (pixel[channel] * 255 + alpha / 2) / alpha : 255);
        }
        pixel[3] = (pixel[0] | pixel[1] | pixel[2] | alpha) >= HALF ? 255 : 0;
    }
}

static brio_result begin(encoder *self, brio_error *error) {
    size_t room = frames_pixel_count(self->frames) + RUN;
    gif_state *gif = self->state = calloc(1, sizeof *gif + 2 * room);
    if (!gif) return BRIO_NO_MEMORY(error);
    gif->shown = gif->indices + room;
    gif->sink = self->sink;
    gif->colors = histogram_create();
    if (self->choices->dither) gif->mixes = dither_create(&gif->table);
    return gif->colors && (gif->mixes || !self->choices->dither) ? BRIO_OK : BRIO_NO_MEMORY(error);
}

/* Every frame is seen. From a sample of them, a flash would be missed and a fade would move in steps. */
static brio_result survey_frame(encoder *self, int64_t frame, uint8_t *pixels, brio_error *error) {
    (void)frame, (void)error;
    gif_state *gif = self->state;
    size_t count = frames_pixel_count(self->frames);
    region size = self->frames->crop;
    if (!gif->drawn) gif->drawn = frame_content(pixels, size.width, size.height).width > 0;
    decide_coverage(pixels, count);
    for (size_t i = 0; i < count && !gif->kept; i++) gif->kept = !pixel_is_hole(pixel_load(pixels, i));
    if (histogram_add_frame(gif->colors, pixels, count)) gif->transparent = true;
    return BRIO_OK;
}

static int on_data(void *user, const uint8_t *data, const size_t size) {
    gif_state *gif = user;
    if (gif->result == BRIO_OK) gif->result = output_write(gif->sink, data, size, &gif->error);
    return gif->result == BRIO_OK ? 0 : -1;
}

static brio_result outcome(const gif_state *gif, bool encoded, brio_error *error) {
    if (gif->result != BRIO_OK) return brio_fail(error, gif->result, "%s", gif->error.message);
    return encoded ? BRIO_OK : BRIO_NO_MEMORY(error);
}

/* Returns the number of entries. They stop one short of a power of two, which leaves an index inside the table for
 * unchanged pixels: strict decoders refuse one outside it. */
static uint16_t fill_color_table(const gif_state *gif, uint8_t entries[][3]) {
    for (int i = 0; i < gif->table.count; i++) {
        for (int channel = 0; channel < 3; channel++) {
            entries[i + gif->transparent][channel] = (uint8_t)gif->table.colors[i][channel];
        }
    }
    int size = 4;
    while (size <= gif->table.count) size *= 2;
    return (uint16_t)(gif->transparent ? size : size - 1);
}

static brio_result start_file(gif_state *gif, const export_frames *frames, brio_error *error) {
    if (gif->drawn && !gif->kept) {
        return brio_fail(error, BRIO_ERROR_INVALID,
                         "the GIF would be empty: it keeps only pixels that are at least half opaque, and all of this "
                         "clip's are fainter; add --matte COLOR, give the scene a background, or write a WebP");
    }
    brio_result result = quantise(gif->colors, &gif->table, error);
    if (result != BRIO_OK) return result;
    histogram_destroy(gif->colors);
    gif->colors = NULL;
    uint8_t entries[PALETTE_MAX_COLORS + 1][3] = {0};
    CGIF_Config config = {
        .pGlobalPalette = (uint8_t *)entries,
        .numGlobalPaletteEntries = fill_color_table(gif, entries),
        .attrFlags = CGIF_ATTR_IS_ANIMATED | (gif->transparent ? CGIF_ATTR_HAS_TRANSPARENCY : 0),
#ifdef CGIF_GEN_KEEP_IDENT_FRAMES /* from version 0.4 on, cgif would merge them */
        .genFlags = CGIF_GEN_KEEP_IDENT_FRAMES,
#endif
        .width = (uint16_t)frames->crop.width,
        .height = (uint16_t)frames->crop.height,
        .numLoops = CGIF_INFINITE_LOOP,
        .pWriteFn = on_data,
        .pContext = gif,
    };
    gif->unchanged = (uint8_t)config.numGlobalPaletteEntries;
    gif->file = cgif_newgif(&config);
    return outcome(gif, gif->file != NULL, error);
}

/* cgif can do this, but takes longer over it than over the compression. */
static void mark_unchanged(uint8_t *restrict indices, uint8_t *restrict shown, size_t count, uint8_t unchanged) {
    for (size_t first = 0; first < count; first += RUN, indices += RUN, shown += RUN) {
        for (int i = 0; i < RUN; i++) {
            uint8_t index = indices[i];
            indices[i] = index == shown[i] ? unchanged : index;
            shown[i] = index;
        }
    }
}

static brio_result write_frame(encoder *self, int64_t frame, uint8_t *pixels, brio_error *error) {
    gif_state *gif = self->state;
    brio_result result = gif->file ? BRIO_OK : start_file(gif, self->frames, error);
    if (result != BRIO_OK) return result;
    size_t count = frames_pixel_count(self->frames);
    decide_coverage(pixels, count);
    if (gif->mixes) {
        dither_map(gif->mixes, pixels, self->frames->crop.width, self->frames->crop.height, gif->transparent,
                   gif->indices);
    } else {
        palette_map(&gif->table, pixels, count, gif->transparent, gif->indices);
    }
    CGIF_FrameConfig config = {
        .pImageData = gif->indices,
        .genFlags = CGIF_FRAME_GEN_USE_DIFF_WINDOW,
        .delay = (uint16_t)frames_delay(self->frames, frame, 100, MIN_DELAY),
    };
    if (frame == self->frames->first) {
        memcpy(gif->shown, gif->indices, count);
    } else if (!gif->transparent) {
        mark_unchanged(gif->indices, gif->shown, count, gif->unchanged);
        config.attrFlags = CGIF_FRAME_ATTR_HAS_SET_TRANS;
        config.transIndex = gif->unchanged;
    }
    return outcome(gif, cgif_addframe(gif->file, &config) == CGIF_OK, error);
}

static brio_result finish(encoder *self, brio_error *error) {
    gif_state *gif = self->state;
    bool closed = cgif_close(gif->file) == CGIF_OK;
    gif->file = NULL;
    if (gif->mixes && gif->table.count < PALETTE_MAX_COLORS)
        tell_no_effect("--dither", "the palette has room for every colour of the clip");
    return outcome(gif, closed, error);
}

static void release(encoder *self) {
    gif_state *gif = self->state;
    if (!gif) return;
    gif->result = BRIO_ERROR_FILE; /* closing is how cgif frees, but an unfinished file must not get an ending */
    if (gif->file) cgif_close(gif->file);
    histogram_destroy(gif->colors);
    dither_destroy(gif->mixes);
    free(gif);
}

const format gif_format = {
    .name = "GIF",
    .extension = ".gif",
    .sample = "name.gif",
    .help = "a GIF that loops for ever, at 50 fps or less",
    .span = SPAN_CLIP,
    .max_fps = 100.0 / MIN_DELAY,
    .alpha = ALPHA_CUTOUT,
    .takes = TAKES_DITHER,
    .begin = begin,
    .survey = survey_frame,
    .write = write_frame,
    .finish = finish,
    .release = release,
};
