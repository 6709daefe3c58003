/* An element's style, and its values as numbers, colours and transforms. One that is not understood is warned of, and
 * gives the default. */
#ifndef BRIO_ASSETS_SVG_VALUES_H
#define BRIO_ASSETS_SVG_VALUES_H

#include "assets/svg/document.h"
#include "base/words.h"

#define SVG_SPACES " \t\r\n"
#define SVG_LARGEST 1e12 /* numbers are held to this, so that their products stay finite */

/* An element where it is being built, which for a copy is not where it stands. */
typedef struct svg_style {
    svg_document *document;
    svg_element *element;
    const char *values[SVG_PROPERTIES]; /* NULL for the default */
    const struct svg_scope *variables;
    const struct svg_style *context; /* whose paints "context-fill" and "context-stroke" mean */
    svg_element *copied;             /* by this `use` */
    brio_vec2 viewport;              /* what percentages are of */
    double font_size;
    double scale;   /* the file's units in one of its own */
    bool measuring; /* only its box is wanted, and no part is made */
    bool clipping;  /* it is part of a clip path */
} svg_style;

typedef enum svg_axis { SVG_X, SVG_Y, SVG_DIAGONAL } svg_axis;

/* The style of an element inside `above`, which `out` may be. */
void brio_svg_inherit(const svg_style *above, svg_element *element, svg_style *out);
/* The style of a definition, which inherits from its own ancestors, and has the viewport of its user. */
void brio_svg_define(const svg_style *user, svg_element *element, svg_style *out);

/* Resolves a value that is all one var() or light-dark(). NULL if that gives none. */
const char *brio_svg_substitute(const svg_style *style, const char *value);

/* The index of a word among those of a list that spaces divide, or -1. `word` may be NULL. */
int brio_svg_word(const char *word, const char *words);
/* The same for a property, whose first word is its default. */
int brio_svg_choice(const svg_style *style, svg_property property, const char *words);
/* Whether it is set, and not to "none". */
bool brio_svg_has(const svg_style *style, svg_property property);
void brio_svg_refuse(const svg_style *style, const char *value);

/* Each steps over one of a list, which may be NULL, and the comma after it. */
bool brio_svg_next_number(const char **at, double *out);
bool brio_svg_next_length(const svg_style *style, const char **at, svg_axis axis, double *out);
/* Returns how many it has read. */
size_t brio_svg_numbers(const char *text, double *out, size_t capacity);
double brio_svg_length(const svg_style *style, const char *text, svg_axis axis, double usual);
/* One of the element's attributes. */
double brio_svg_size(const svg_style *style, const char *name, svg_axis axis, double usual);
/* A number or a percentage; the first is held to 0 to 1. */
double brio_svg_fraction(const svg_style *style, const char *text, double usual);
double brio_svg_number(const svg_style *style, const char *text, double usual);
/* In degrees. */
bool brio_svg_next_angle(const char **at, double *out);
brio_color brio_svg_color(const svg_style *style, const char *text, const char *opacity);
/* `text` may be NULL. */
brio_transform brio_svg_transform(const svg_style *style, const char *text);
/* False if the element has no viewBox, or an empty one. */
bool brio_svg_view_box(const svg_element *element, brio_rect *out);
/* From a view box to a rectangle, as preserveAspectRatio says, which may be NULL. */
brio_transform brio_svg_fit(brio_rect view, brio_rect rect, const char *aspect);

static inline brio_transform brio_svg_then(brio_transform inner, brio_transform outer) {
    return brio_transform_multiply(&outer, &inner);
}

static inline brio_transform brio_svg_move(double x, double y) {
    return (brio_transform){1, 0, 0, 1, x, y};
}

/* From fractions of a box. */
static inline brio_transform brio_svg_across(brio_rect box) {
    return (brio_transform){box.width, 0, 0, box.height, box.x, box.y};
}

#endif
