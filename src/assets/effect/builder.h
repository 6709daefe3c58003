/* What the readers of effect files share: the effect that they fill, its memory, its images and its spreads. */
#ifndef BRIO_ASSETS_EFFECT_BUILDER_H
#define BRIO_ASSETS_EFFECT_BUILDER_H

#include <brio/effect_file.h>

#include "base/error.h"

typedef struct brio_named_image {
    const char *name; /* NULL if it was embedded or made */
    bool premultiplied;
    brio_image *image; /* NULL if it could not be read */
} brio_named_image;

typedef struct brio_loaded_effect {
    brio_effect effect; /* first, so that the caller's pointer is a pointer to this */
    brio_allocator allocator;
    brio_emitter_desc *emitters[BRIO_MAX_EFFECT_EMITTERS];
    double cycle;
    struct brio_effect_block *blocks;
    brio_named_image *images;
    size_t image_count, image_capacity;
} brio_loaded_effect;

typedef struct brio_effect_builder {
    brio_loaded_effect *made;
    const brio_files *files;
    const brio_effect_file_desc *desc;
    brio_error *error;
    int line;      /* that a failure is about; 0 for none */
    double pixels; /* in its images so far */
} brio_effect_builder;

/* One emitter, with all that its descriptor points to. */
typedef struct brio_effect_layer {
    brio_emitter_desc desc;
    brio_birth birth;
    brio_cadence cadence;
} brio_effect_layer;

/* builder.c */
/* Zeroed, and kept for the effect's life. NULL if there is no memory. */
void *brio_effect_keep(brio_effect_builder *builder, size_t count, size_t size);
/* The reader sets the descriptor's `duration` to a time by which this emitter has stopped, unless it never does. */
brio_result brio_effect_add_layer(brio_effect_builder *builder, brio_effect_layer **out);
/* All of `text` must be a number, apart from white space. */
brio_result brio_effect_number(brio_effect_builder *builder, const char *name, const char *text, double *out);

/* The sum of two terms, each with a draw of its own from between its ends. */
brio_range brio_effect_terms(double first_from, double first_to, double second_from, double second_to);
/* A spread for a value that may change over the life. It copies the stops, or needs none if they are all alike. The
 * engines clamp such values only as they draw them, so these may be out of range. */
brio_result brio_effect_spread(brio_effect_builder *builder, const brio_stop *stops, size_t count, brio_spread *out);

/* images.c. A missing or damaged image is a BRIO_ERROR_FILE, which *why explains. */
brio_result brio_effect_named_image(brio_effect_builder *builder, const char *path, bool premultiplied,
                                    const brio_image **out, brio_error *why);
brio_result brio_effect_embedded_image(brio_effect_builder *builder, const char *base64, const brio_image **out,
                                       brio_error *why);
/* The effect owns it. */
brio_result brio_effect_made_image(brio_effect_builder *builder, const brio_image_desc *desc, const brio_image **out);
/* Turns the failure to read an image into a warning, unless memory ran out. */
brio_result brio_effect_do_without(brio_effect_builder *builder, brio_result result, const brio_error *why);

/* The readers. libGDX's cuts up its text, which ends with a zero. */
brio_result brio_read_libgdx_effect(brio_effect_builder *builder, char *text);
brio_result brio_read_designer_effect(brio_effect_builder *builder, const char *text, size_t size);

#endif
