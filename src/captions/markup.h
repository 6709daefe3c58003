/* The text of one cue: the tags of SRT and WebVTT, the overrides of ASS that SRT files borrow, and entities. Whatever
 * is none of these is text, so reading never fails. */
#ifndef BRIO_CAPTIONS_MARKUP_H
#define BRIO_CAPTIONS_MARKUP_H

#include <brio/captions.h>

enum { BRIO_MARKUP_DEPTH = 8 }; /* colours inside each other; deeper ones are ignored */

/* Set the first three, and leave the rest zero. */
typedef struct brio_markup {
    const char *at, *end; /* a zero byte follows at `end` or later */
    char *out;            /* for the spans' strings, which take at most one byte more than the markup */
    brio_caption_place place;
    const char *voice;
    size_t voice_length;

    brio_caption_span style; /* its `start` is 0 until there has been a timestamp */
    struct {
        bool colored;
        brio_color color;
    } outer[BRIO_MARKUP_DEPTH];
    size_t depth;
    bool in_ruby, has_text, owes_line_end;
} brio_markup;

/* False at the end. Blank lines, and spaces that begin a line, are left out. */
bool brio_markup_next(brio_markup *markup, brio_caption_span *out);

/* "01:02:03,500" or "2:03.5". It moves *at past the time if there is one. */
bool brio_scan_cue_time(const char **at, double *out);
/* The same between angle brackets. */
bool brio_scan_timestamp(const char **at, double *out);

#endif
