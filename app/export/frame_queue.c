#include "export/frame_queue.h"

#include "base/error.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define BUFFERS 2 /* one is drawn while the other is encoded */

struct frame_queue {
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

static uint8_t *buffer_for(const frame_queue *queue, int64_t index) {
    return queue->buffers[queue->overlap ? index % BUFFERS : 0];
}

static brio_result encode_one(frame_queue *queue, int64_t index) {
    return queue->encode(queue->receiver, queue->receiver->frames->first + index, buffer_for(queue, index),
                         &queue->error);
}

static void *encode_all(void *user) {
    frame_queue *queue = user;
    pthread_mutex_lock(&queue->lock);
    while (queue->result == BRIO_OK && (queue->encoded < queue->sent || !queue->finishing)) {
        if (queue->encoded == queue->sent) {
            pthread_cond_wait(&queue->changed, &queue->lock);
            continue;
        }
        pthread_mutex_unlock(&queue->lock);
        brio_result result = encode_one(queue, queue->encoded);
        pthread_mutex_lock(&queue->lock);
        queue->result = result;
        queue->encoded++;
        pthread_cond_signal(&queue->changed);
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

static void release(frame_queue *queue) {
    pthread_cond_destroy(&queue->changed);
    pthread_mutex_destroy(&queue->lock);
    for (int i = 0; i < BUFFERS; i++) free(queue->buffers[i]);
    free(queue);
}

static brio_result start(frame_queue *queue, brio_error *error) {
    const brio_frame_desc *whole = &queue->receiver->frames->picture; /* it is cropped only after it is drawn */
    for (int i = 0; i < (queue->overlap ? BUFFERS : 1); i++) {
        queue->buffers[i] = malloc((size_t)whole->width * (size_t)whole->height * 4);
        if (!queue->buffers[i]) return BRIO_NO_MEMORY(error);
    }
    int failure = queue->overlap ? pthread_create(&queue->thread, NULL, encode_all, queue) : 0;
    return failure ? brio_fail(error, BRIO_ERROR_LIMIT, "cannot start a thread: %s", strerror(failure)) : BRIO_OK;
}

brio_result frame_queue_create(encoder *receiver, frame_function *encode, bool overlap, frame_queue **out,
                               brio_error *error) {
    *out = NULL;
    frame_queue *queue = calloc(1, sizeof *queue);
    if (!queue) return BRIO_NO_MEMORY(error);
    queue->receiver = receiver;
    queue->encode = encode;
    queue->overlap = overlap;
    pthread_mutex_init(&queue->lock, NULL);
    pthread_cond_init(&queue->changed, NULL);
    brio_result result = start(queue, error);
    if (result != BRIO_OK) {
        release(queue);
        return result;
    }
    *out = queue;
    return BRIO_OK;
}

brio_result frame_queue_finish(frame_queue *queue, brio_error *error) {
    if (queue->overlap) {
        pthread_mutex_lock(&queue->lock);
        queue->finishing = true;
        pthread_cond_signal(&queue->changed);
        pthread_mutex_unlock(&queue->lock);
        pthread_join(queue->thread, NULL);
    }
    brio_result result = queue->result;
    if (result != BRIO_OK) *error = queue->error;
    release(queue);
    return result;
}

uint8_t *frame_queue_pixels(frame_queue *queue) {
    return buffer_for(queue, queue->sent);
}

bool frame_queue_send(frame_queue *queue) {
    if (!queue->overlap) {
        queue->result = encode_one(queue, queue->sent++);
        return queue->result == BRIO_OK;
    }
    pthread_mutex_lock(&queue->lock);
    queue->sent++;
    pthread_cond_signal(&queue->changed);
    while (queue->result == BRIO_OK && queue->sent - queue->encoded == BUFFERS) {
        pthread_cond_wait(&queue->changed, &queue->lock);
    }
    bool working = queue->result == BRIO_OK;
    pthread_mutex_unlock(&queue->lock);
    return working;
}
