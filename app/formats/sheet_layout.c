/* Frames stay in their order. An effect's neighbouring frames are much alike in size, so little room is lost by that,
 * and each row can be written as soon as its frames are drawn. */
#include "formats/sheet.h"

#include <brio/image.h>

typedef struct extent {
    int32_t width, height;
} extent;

/* A row ends after `columns` cells, or before one that would pass `room`. No sum overflows: there are few cells. */
static extent place_in_rows(sheet_layout *layout, int32_t columns, int32_t room, int32_t padding) {
    extent used = {0};
    int32_t x = 0, y = 0, column = 0;
    for (sheet_cell *cell = layout->cells; cell < layout->cells + layout->count; cell++, column++) {
        if (column == columns || (column > 0 && x + cell->source.width > room)) {
            x = column = 0;
            y = used.height + padding;
        }
        cell->x = x;
        cell->y = y;
        if (x + cell->source.width > used.width) used.width = x + cell->source.width;
        if (y + cell->source.height > used.height) used.height = y + cell->source.height;
        x += cell->source.width + padding;
    }
    return used;
}

/* Tries widths about 1% apart, for the least perimeter: that favours both a small area and a square. */
static int32_t best_room(sheet_layout *layout, int32_t padding) {
    int32_t best = BRIO_MAX_IMAGE_SIDE, least = INT32_MAX;
    for (int32_t room = BRIO_MAX_IMAGE_SIDE; room > 0; room -= 1 + room / 128) {
        extent used = place_in_rows(layout, layout->count, room, padding);
        if (used.width + used.height >= least || brio_image_check_size(used.width, used.height, NULL) != BRIO_OK)
            continue;
        least = used.width + used.height;
        best = room;
    }
    return best;
}

brio_result sheet_arrange(sheet_layout *layout, int32_t columns, int32_t padding, brio_error *error) {
    extent used = columns ? place_in_rows(layout, columns, INT32_MAX, padding)
                          : place_in_rows(layout, layout->count, best_room(layout, padding), padding);
    layout->width = used.width;
    layout->height = used.height;
    brio_result result = brio_image_check_size(used.width, used.height, error);
    if (result == BRIO_OK) return BRIO_OK;
    return brio_fail(error, result,
                     "a sheet of these %d frames is too large: %s; try %s--crop, --trim, or a lower --fps or --scale",
                     layout->count, error->message, columns ? "other --columns, " : "");
}
