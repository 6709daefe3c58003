/* What a scene has asked of the world outside it, and what it was told. They are part of its replay, so that it is told
 * the same whenever it is run again. A question has one answer; one that may change says when it was asked. */
#ifndef BRIO_SCENE_REPLAY_ANSWERS_H
#define BRIO_SCENE_REPLAY_ANSWERS_H

#include <brio/base.h>

#define ANSWERS_MAX_BYTES (64 << 20)

typedef struct answer {
    int64_t tick; /* 0 as the scene loads */
    char *question;
    char *text; /* JSON */
} answer;

/* All zero is none. */
typedef struct answers {
    answer *items; /* in the order in which they were added */
    size_t count, capacity, bytes;
    struct json_t *index; /* from a question to its latest item */
} answers;

void answers_release(answers *self);
/* NULL if there is none. It expires at the next change. */
const answer *answers_find(const answers *self, const char *question);
brio_result answers_add(answers *self, int64_t tick, const char *question, const char *text, brio_error *error);
/* Makes the last one's text longer. */
brio_result answers_extend(answers *self, const char *text, brio_error *error);
/* Forgets those of later ticks. */
void answers_cut(answers *self, int64_t tick);

#endif
