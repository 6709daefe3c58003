/* What a scene has asked of the world outside it, and what it was told. They are part of its replay, so that it is told
 * the same whenever it is run again. A question has one answer; one that may change says when it was asked. */
#ifndef BRIO_SCENE_REPLAY_ANSWERS_H
#define BRIO_SCENE_REPLAY_ANSWERS_H

#include <brio/replay.h>

#define ANSWERS_MAX_BYTES (64 << 20)

void brio_answers_release(brio_answers *self);
/* NULL if there is none. It expires at the next change. */
const brio_answer *brio_answers_find(const brio_answers *self, const char *question);
brio_result brio_answers_add(brio_answers *self, int64_t tick, const char *question, const char *text,
                             brio_error *error);
/* Makes the last one's text longer. */
brio_result brio_answers_extend(brio_answers *self, const char *text, brio_error *error);
/* Forgets those of later ticks. */
void brio_answers_cut(brio_answers *self, int64_t tick);

#endif
