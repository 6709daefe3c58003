/* The properties that choose a font and its form, which texts, pans and spans share. */
#ifndef BRIO_WORLD_KINDS_TYPEFACE_H
#define BRIO_WORLD_KINDS_TYPEFACE_H

#include <brio/font.h>

#include "world/kinds/styling.h"

enum { BRIO_NAMED_AXES = 6 };

typedef struct brio_typeface {
    brio_font *font;
    double weight;
    bool italic;
    double axes[BRIO_NAMED_AXES];
    const char *other_axes, *features, *language;
} brio_typeface;

#define TYPEFACE_INPUTS                                                                                                \
    "font", "weight", "italic", "axes.wght", "axes.wdth", "axes.slnt", "axes.opsz", "axes.ital", "axes.GRAD",          \
        "axes.other", "features", "language"

/* For a table whose TYPEFACE_AT(member) finds a member of its typeface. */
// clang-format off
#define TYPEFACE_AXIS(tag, index, words) \
    {"axes." tag, BRIO_TYPE_NUMBER, TYPEFACE_AT(axes[index]), ANIMATED, .low = -1e6, .high = 1e6, \
     .follows = brio_no_inputs, .help = "A variable font's axis of " words "."}
#define TYPEFACE_PROPERTIES \
    {"font", BRIO_TYPE_FONT, TYPEFACE_AT(font), .follows = brio_no_inputs, \
     .help = "A file, an installed family or a list of them; if unset, DejaVu Sans, or for a span its text's."}, \
    {"weight", BRIO_TYPE_NUMBER, TYPEFACE_AT(weight), ANIMATED, .low = 1, .high = 1000, .words = brio_weight_words, \
     .follows = brio_no_inputs, .help = "400 is regular and 700 is bold; if unset, 400, or for a span its text's."}, \
    {"italic", BRIO_TYPE_FLAG, TYPEFACE_AT(italic), ANIMATED, BRIO_FLAG(false), .help = "The font's slanted form."}, \
    TYPEFACE_AXIS("wght", 0, "weight"), TYPEFACE_AXIS("wdth", 1, "width"), TYPEFACE_AXIS("slnt", 2, "slant"), \
    TYPEFACE_AXIS("opsz", 3, "optical size"), TYPEFACE_AXIS("ital", 4, "italics"), TYPEFACE_AXIS("GRAD", 5, "grade"), \
    {"axes.other", BRIO_TYPE_STRING, TYPEFACE_AT(other_axes), ANIMATED, BRIO_STRING(""), \
     .help = "Its other axes, as \"CASL=1, MONO=0.5\". In Lua any tag can be a member of the table."}, \
    {"features", BRIO_TYPE_STRING, TYPEFACE_AT(features), ANIMATED, BRIO_STRING(""), \
     .help = "OpenType features, as \"tnum, liga=0\", or in Lua as { \"tnum\", liga = false }."}, \
    {"language", BRIO_TYPE_STRING, TYPEFACE_AT(language), ANIMATED, BRIO_STRING(""), \
     .help = "A tag such as \"ja\" or \"tr\", which chooses the forms of letters and the rules for wrapping."}
// clang-format on

extern const char *const brio_weight_words[];

/* Changes the style by what is set in the typeface. */
brio_result brio_typeface_apply(const brio_typeface *typeface, brio_font_style *style, brio_error *error);

#endif
