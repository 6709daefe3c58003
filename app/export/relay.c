#include "export/relay.h"

#include "base/error.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define BUFFERS 2 /* one is drawn while the other is encoded */

struct relay {
    encoder *receiver;
    frame_function *encode;
    bool overlap;
    pthread_t thread;
    brio_error error; /* the encoding thread's, until it has ended */
    uint8_t *buffers[BUFFERS];

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t changed;
    int64_t sent, encoded; /* the frames between them, and their buffers, are the encoding thread's */
    bool finishing;
    brio_result result;
};

static uint8_t *buffer_for(const relay *line, int64_t index) {
    return line->buffers[line->overlap ? index % BUFFERS : 0];
}

static brio_result encode_one(relay *line, int64_t index) {
    return line->encode(line->receiver, line->receiver->frames->first + index, buffer_for(line, index), &line->error);
}

static void *encode_all(void *user) {
    relay *line = user;
    pthread_mutex_lock(&line->lock);
    while (line->result == BRIO_OK && (line->encoded < line->sent || !line->finishing)) {
        if (line->encoded == line->sent) {
            pthread_cond_wait(&line->changed, &line->lock);
            continue;
        }
        pthread_mutex_unlock(&line->lock);
        brio_result result = encode_one(line, line->encoded);
        pthread_mutex_lock(&line->lock);
        line->result = result;
        line->encoded++;
        pthread_cond_signal(&line->changed);
    }
    pthread_mutex_unlock(&line->lock);
    return NULL;
}

static void release(relay *line) {
    pthread_cond_destroy(&line->changed);
    pthread_mutex_destroy(&line->lock);
    for (int i = 0; i < BUFFERS; i++) free(line->buffers[i]);
    free(line);
}

static brio_result start(relay *line, brio_error *error) {
    const brio_frame_desc *whole = &line->receiver->frames->picture; /* it is cropped only after it is drawn */
    for (int i = 0; i < (line->overlap ? BUFFERS : 1); i++) {
        line->buffers[i] = malloc((size_t)whole->width * (size_t)whole->height * 4);
        if (!line->buffers[i]) return BRIO_NO_MEMORY(error);
    }
    int failure = line->overlap ? pthread_create(&line->thread, NULL, encode_all, line) : 0;
    return failure ? brio_fail(error, BRIO_ERROR_LIMIT, "cannot start a thread: %s", strerror(failure)) : BRIO_OK;
}

brio_result relay_create(encoder *receiver, frame_function *encode, bool overlap, relay **out, brio_error *error) {
    *out = NULL;
    relay *line = calloc(1, sizeof *line);
    if (!line) return BRIO_NO_MEMORY(error);
    line->receiver = receiver;
    line->encode = encode;
    line->overlap = overlap;
    pthread_mutex_init(&line->lock, NULL);
    pthread_cond_init(&line->changed, NULL);
    brio_result result = start(line, error);
    if (result != BRIO_OK) {
        release(line);
        return result;
    }
    *out = line;
    return BRIO_OK;
}

brio_result relay_finish(relay *line, brio_error *error) {
    if (line->overlap) {
        pthread_mutex_lock(&line->lock);
        line->finishing = true;
        pthread_cond_signal(&line->changed);
        pthread_mutex_unlock(&line->lock);
        pthread_join(line->thread, NULL);
    }
    brio_result result = line->result;
    if (result != BRIO_OK) *error = line->error;
    release(line);
    return result;
}

uint8_t *relay_pixels(relay *line) {
    return buffer_for(line, line->sent);
}

bool relay_send(relay *line) {
    if (!line->overlap) {
        line->result = encode_one(line, line->sent++);
        return line->result == BRIO_OK;
    }
    pthread_mutex_lock(&line->lock);
    line->sent++;
    pthread_cond_signal(&line->changed);
    while (line->result == BRIO_OK && line->sent - line->encoded == BUFFERS) {
        pthread_cond_wait(&line->changed, &line->lock);
    }
    bool working = line->result == BRIO_OK;
    pthread_mutex_unlock(&line->lock);
    return working;
}
