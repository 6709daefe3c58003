/* A world's text nodes: their pieces and their outlines. A span is a node of the kind "span" whose parent is a text. */
#ifndef BRIO_TEXT_NODE_H
#define BRIO_TEXT_NODE_H

#include <brio/text.h>
#include <brio/world.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_MAX_TEXT_PIECES 200000 /* from one call */

typedef struct brio_split_desc {
    uint32_t struct_size;
    brio_entity text; /* or a piece of one */
    brio_text_unit unit;
    bool clip;          /* each piece gets a mask of its place at rest */
    const char *source; /* optional: the pieces' `source` */
    /* Optional: is given each piece in reading order, once all are made. It must not change the world. */
    brio_result (*visit)(void *user, brio_entity piece, brio_error *error);
    void *user;
} brio_split_desc;
#define BRIO_SPLIT_DESC(...) ((brio_split_desc){.struct_size = sizeof(brio_split_desc), __VA_ARGS__})

/* Gives the text a child of the kind "text_piece" for each letter, word or line that it has now. A piece draws that
 * part of the text, and its x and y count from where the layout puts it. A text that is split already gives the pieces
 * that it has, or for a smaller unit splits those. */
BRIO_API brio_result brio_text_split(brio_world *world, const brio_split_desc *desc, brio_error *error);

/* The letters that a text or a piece shows at a time, in its own space. The caller gets a reference. */
BRIO_API brio_result brio_text_outline_of(brio_world *world, brio_entity text, double time, brio_outline **out,
                                          brio_error *error);

#ifdef __cplusplus
}
#endif

#endif
