#ifndef BRIO_CAPTIONS_CAPTIONS_H
#define BRIO_CAPTIONS_CAPTIONS_H

#include <brio/captions.h>

struct brio_captions {
    brio_allocator allocator;
    brio_caption *cues;
    brio_caption_span *spans;
    size_t count, capacity, span_count, span_capacity;
    char *source;  /* the file, cut into lines; identifiers point into it */
    char *markups; /* each cue's lines, joined */
    char *strings; /* what those say */
};

/* The cues that show at one time, oldest first. */
typedef struct brio_showing {
    const brio_caption *cues[BRIO_MAX_CUES_AT_ONCE];
    size_t count;
} brio_showing;

static inline void brio_drop_ended_cues(brio_showing *showing, double time) {
    size_t kept = 0;
    for (size_t i = 0; i < showing->count; i++) {
        if (showing->cues[i]->end > time) showing->cues[kept++] = showing->cues[i];
    }
    showing->count = kept;
}

static inline bool brio_cue_shows(const brio_caption *cue) {
    return cue->end > cue->start && cue->span_count > 0;
}

#endif
