/* How the user wants the frames stored. Zero is the default throughout. */
#ifndef APP_FORMATS_CHOICES_H
#define APP_FORMATS_CHOICES_H

#include <brio/base.h>

typedef struct export_choices {
    bool crop, until_done, mute;
    bool premultiplied, dither;
    bool has_matte;
    uint8_t matte[3]; /* red, green and blue */
    int32_t quality;  /* 1 to 100 */
    bool sheet, trim, has_padding;
    int32_t columns, padding;
} export_choices;

#endif
