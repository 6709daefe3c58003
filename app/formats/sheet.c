/* A sprite sheet's picture. Only one row of frames is in memory at a time. */
#include "formats/sheet.h"

#include "base/error.h"
#include "formats/png_writer.h"
#include "native/message.h"

#include <stdlib.h>
#include <string.h>

typedef struct sheet_state {
    sheet_layout layout;
    png_writer *png;
    uint8_t *band; /* the row of frames being filled, and the padding below it */
    sheet_cell cells[];
} sheet_state;

static brio_result start_picture(encoder *self, brio_error *error) {
    sheet_state *sheet = self->state;
    const export_choices *choices = self->choices;
    /* Trimmed frames touch their edges, so without a gap a filter would mix them with their neighbours. */
    int32_t padding = choices->has_padding ? choices->padding : choices->trim;
    brio_result result = sheet_arrange(&sheet->layout, choices->columns, padding, error);
    if (result != BRIO_OK) return result;
    int32_t tallest = 1;
    for (int32_t i = 0; i < sheet->layout.count; i++) {
        if (sheet->cells[i].source.height > tallest) tallest = sheet->cells[i].source.height;
    }
    sheet->band = calloc((size_t)sheet->layout.width * (size_t)(tallest + padding), 4);
    if (!sheet->band) return BRIO_NO_MEMORY(error);
    return png_writer_create(self->sink, sheet->layout.width, sheet->layout.height, false, &sheet->png, error);
}

static brio_result begin(encoder *self, brio_error *error) {
    const export_frames *frames = self->frames;
    int32_t count = (int32_t)(frames->end - frames->first);
    sheet_state *sheet = self->state = calloc(1, sizeof *sheet + (size_t)count * sizeof *sheet->cells);
    if (!sheet) return BRIO_NO_MEMORY(error);
    sheet->layout = (sheet_layout){.cells = sheet->cells, .count = count};
    for (int32_t i = 0; i < count; i++)
        sheet->cells[i].source = (region){0, 0, frames->crop.width, frames->crop.height};
    return BRIO_OK;
}

static brio_result trim_frame(encoder *self, int64_t frame, uint8_t *pixels, brio_error *error) {
    (void)error;
    sheet_state *sheet = self->state;
    region content = frame_content(pixels, self->frames->crop.width, self->frames->crop.height);
    /* Readers divide by a frame's size, so an empty one keeps a pixel. */
    sheet->cells[frame - self->frames->first].source = content.width ? content : (region){0, 0, 1, 1};
    return BRIO_OK;
}

static brio_result write_frame(encoder *self, int64_t frame, uint8_t *pixels, brio_error *error) {
    sheet_state *sheet = self->state;
    const sheet_layout *layout = &sheet->layout;
    brio_result result = sheet->png ? BRIO_OK : start_picture(self, error);
    if (result != BRIO_OK) return result;
    const sheet_cell *cell = &sheet->cells[frame - self->frames->first];
    frame_copy(pixels, self->frames->crop.width, cell->source, sheet->band + 4 * (size_t)cell->x, layout->width);
    int32_t rows = (frame + 1 < self->frames->end ? cell[1].y : layout->height) - cell->y;
    if (rows == 0) return BRIO_OK;
    result = png_writer_add_rows(sheet->png, sheet->band, rows, error);
    memset(sheet->band, 0, 4 * (size_t)layout->width * (size_t)rows);
    return result;
}

static void warn_of_idle_choices(const encoder *self, const sheet_layout *layout) {
    region whole = self->frames->crop;
    bool trimmed = false;
    for (const sheet_cell *cell = layout->cells; cell < layout->cells + layout->count; cell++)
        trimmed |= cell->source.width < whole.width || cell->source.height < whole.height;
    if (self->choices->trim && !trimmed)
        tell(
            "warning: --trim removes nothing: the content fills every frame; the scene needs a transparent background");
    if (layout->count == 1 && self->choices->has_padding) tell_no_effect("--padding", "the sheet has one frame");
    if (layout->count == 1 && self->choices->columns) tell_no_effect("--columns", "the sheet has one frame");
}

static brio_result finish(encoder *self, brio_error *error) {
    const sheet_state *sheet = self->state;
    warn_of_idle_choices(self, &sheet->layout);
    return sheet_write_data(self, &sheet->layout, error);
}

static void release(encoder *self) {
    sheet_state *sheet = self->state;
    if (!sheet) return;
    png_writer_destroy(sheet->png);
    free(sheet->band);
    free(sheet);
}

#define SHEET                                                                                                          \
    .name = "sprite sheet", .span = SPAN_CLIP, .takes = TAKES_PREMULTIPLIED, .begin = begin, .write = write_frame,     \
    .finish = finish, .release = release

const format sheet_format = {
    .sample = "name.png --sheet",
    .help = "all the frames in one PNG, and name.json",
    SHEET,
};

/* A grid needs no survey. */
const format trimmed_sheet_format = {.survey = trim_frame, SHEET};
