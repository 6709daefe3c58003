/* Sprite sheets: what the command needs of them, and what their three files share. */
#ifndef APP_FORMATS_SHEET_H
#define APP_FORMATS_SHEET_H

#include "formats/format.h"

#define SHEET_MAX_FRAMES 10000

typedef struct sheet_cell {
    region source; /* the part of its frame that is kept */
    int32_t x, y;  /* where that lies on the sheet */
} sheet_cell;

typedef struct sheet_layout {
    sheet_cell *cells; /* one for each frame */
    int32_t count;
    int32_t width, height;
} sheet_layout;

/* Places the cells in rows, in their order, and sets the sheet's size. With 0 columns it is kept near a square. */
brio_result sheet_arrange(sheet_layout *layout, int32_t columns, int32_t padding, brio_error *error);

/* The name of the JSON file beside a sheet, whose own name has an extension. The caller frees it. */
brio_result sheet_data_name(const char *image, char **out, brio_error *error);
/* Writes that file, as the output's second. */
brio_result sheet_write_data(const encoder *self, const sheet_layout *layout, brio_error *error);

#endif
