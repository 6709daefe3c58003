/* Captions as keys of strings, one for each time at which what shows changes. So they seek, loop, follow clocks and cut
 * under motion blur as any keys do. A key holds the markup of its cues with blank lines between, and in those only the
 * timestamps that are still to come. */
#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "captions/captions.h"
#include "captions/markup.h"

#include <math.h>
#include <string.h>

#define MOST_KEY_BYTES (128 << 20) /* a cue is there once for each change while it shows */

typedef struct key_list {
    const brio_allocator *allocator;
    brio_key *keys;
    char *strings; /* in the keys' order; they get their pointers when this has stopped moving */
    size_t count, capacity, size, strings_capacity, cost;
} key_list;

/* Each cue begins so. That also keeps keys from taking a cue that says "red" or "M0 0" for a colour or an outline. */
static char *write_place(char *out, brio_caption_place place) {
    const char tag[] = {'{', '\\', 'a', 'n', (char)('0' + place), '}'};
    memcpy(out, tag, sizeof tag);
    return out + sizeof tag;
}

/* Lowers *next to the time at which the cue next changes. */
static char *write_cue(char *out, const brio_caption *cue, double time, double *next) {
    out = write_place(out, cue->place);
    *next = brio_min(*next, cue->end);
    for (const char *at = cue->markup; *at;) {
        const char *after = at;
        double stamp;
        const bool is_stamp = brio_scan_timestamp(&after, &stamp);
        if (is_stamp && stamp <= time) {
            at = after;
            continue;
        }
        if (is_stamp) *next = brio_min(*next, stamp);
        /* A line of nothing but a past timestamp would become the blank one that parts two cues. */
        if (*at != '\n' || out[-1] != '\n') *out++ = *at;
        at++;
    }
    return out;
}

static brio_result add_key(key_list *list, const brio_showing *showing, double time, double *next, brio_error *error) {
    enum { BESIDE_CUE = 8 }; /* bytes for its place, and a blank line */
    size_t room = BESIDE_CUE;
    for (size_t i = 0; i < showing->count; i++) room += BESIDE_CUE + strlen(showing->cues[i]->markup);
    list->cost += room;
    if (list->cost > MOST_KEY_BYTES)
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT,
                         "the cues, counted again for each timestamp and overlap, pass the limit of %d bytes",
                         MOST_KEY_BYTES);
    BRIO_TRY(brio_grow(list->allocator, &list->strings, &list->strings_capacity, list->size + room, 1, error));
    BRIO_TRY(brio_grow(list->allocator, &list->keys, &list->capacity, list->count + 1, sizeof *list->keys, error));
    char *out = list->strings + list->size;
    if (showing->count == 0) out = write_place(out, BRIO_CAPTION_UNPLACED);
    for (size_t i = 0; i < showing->count; i++) {
        if (i > 0) *out++ = '\n', *out++ = '\n';
        out = write_cue(out, showing->cues[i], time, next);
    }
    *out++ = '\0';
    list->size = (size_t)(out - list->strings);
    list->keys[list->count++] = (brio_key){time};
    return BRIO_OK;
}

static brio_result add_keys(key_list *list, const brio_captions *captions, brio_error *error) {
    brio_showing showing = {0};
    size_t waiting = 0;
    /* The first key is blank, and holds during a delay. */
    for (double time = 0, next;; time = next) {
        while (waiting < captions->count && !brio_cue_shows(&captions->cues[waiting])) waiting++;
        next = waiting < captions->count ? captions->cues[waiting].start : HUGE_VAL;
        BRIO_TRY(add_key(list, &showing, time, &next, error));
        if (next == HUGE_VAL) return BRIO_OK;
        brio_drop_ended_cues(&showing, next);
        for (; waiting < captions->count && captions->cues[waiting].start <= next; waiting++) {
            if (brio_cue_shows(&captions->cues[waiting])) showing.cues[showing.count++] = &captions->cues[waiting];
        }
    }
}

brio_result brio_captions_to_signal(const brio_captions *captions, double delay, brio_signal **out, brio_error *error) {
    key_list list = {&captions->allocator};
    *out = NULL;
    brio_result result = brio_check_range("delay", delay, -1e9, 1e9, error);
    if (result == BRIO_OK) result = add_keys(&list, captions, error);
    if (result == BRIO_OK) {
        const char *string = list.strings;
        for (size_t i = 0; i < list.count; i++, string += strlen(string) + 1)
            list.keys[i].value = (brio_value)BRIO_STRING(string);
        result = brio_signal_create_keys(
            &BRIO_KEYS_DESC(.allocator = captions->allocator, .keys = list.keys, .count = list.count, .delay = delay),
            out, error);
    }
    brio_free(list.allocator, list.keys);
    brio_free(list.allocator, list.strings);
    return brio_within(error, result, "captions");
}
