#include "scene/replay/answers.h"

#include "base/error.h"
#include "base/memory.h"

#include <jansson.h>

#include <stdlib.h>
#include <string.h>

#define OVERHEAD 64 /* bytes that an item counts besides its texts, so that their number is limited too */

void brio_answers_release(brio_answers *self) {
    brio_answers_cut(self, -1);
    free(self->items);
    json_decref(self->index);
    *self = (brio_answers){0};
}

const brio_answer *brio_answers_find(const brio_answers *self, const char *question) {
    const json_t *place = json_object_get(self->index, question);
    return place ? &self->items[json_integer_value(place)] : NULL;
}

static size_t size_of(const char *question, const char *text) {
    return OVERHEAD + strlen(question) + strlen(text);
}

static brio_result check_room(const brio_answers *self, size_t bytes, brio_error *error) {
    if (self->bytes + bytes <= ANSWERS_MAX_BYTES) return BRIO_OK;
    return brio_fail(error, BRIO_ERROR_LIMIT, "a session can read %d MiB of saved data at most",
                     ANSWERS_MAX_BYTES >> 20);
}

static bool index_item(brio_answers *self, const char *question, size_t place) {
    if (!self->index) self->index = json_object();
    return json_object_set_new_nocheck(self->index, question, json_integer((json_int_t)place)) == 0;
}

brio_result brio_answers_add(brio_answers *self, int64_t tick, const char *question, const char *text,
                             brio_error *error) {
    if (check_room(self, size_of(question, text), error) != BRIO_OK) return BRIO_ERROR_LIMIT;
    if (brio_grow(NULL, &self->items, &self->capacity, self->count + 1, sizeof(brio_answer), error) != BRIO_OK)
        return BRIO_ERROR_MEMORY;
    brio_answer item = {tick, strdup(question), strdup(text)};
    if (!item.question || !item.text || !index_item(self, question, self->count)) {
        free(item.question);
        free(item.text);
        return BRIO_NO_MEMORY(error);
    }
    self->items[self->count++] = item;
    self->bytes += size_of(question, text);
    return BRIO_OK;
}

brio_result brio_answers_extend(brio_answers *self, const char *text, brio_error *error) {
    brio_answer *last = &self->items[self->count - 1];
    size_t had = strlen(last->text), more = strlen(text);
    if (check_room(self, more, error) != BRIO_OK) return BRIO_ERROR_LIMIT;
    char *longer = realloc(last->text, had + more + 1);
    if (!longer) return BRIO_NO_MEMORY(error);
    memcpy(longer + had, text, more + 1);
    last->text = longer;
    self->bytes += more;
    return BRIO_OK;
}

void brio_answers_cut(brio_answers *self, int64_t tick) {
    size_t kept = 0;
    json_object_clear(self->index);
    for (size_t i = 0; i < self->count; i++) {
        brio_answer item = self->items[i];
        if (item.tick <= tick && index_item(self, item.question, kept)) {
            self->items[kept++] = item;
        } else {
            self->bytes -= size_of(item.question, item.text);
            free(item.question);
            free(item.text);
        }
    }
    self->count = kept;
}
