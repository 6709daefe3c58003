/* Hands frames from the thread that draws to one that encodes, so that both work at once. */
#ifndef APP_EXPORT_FRAME_QUEUE_H
#define APP_EXPORT_FRAME_QUEUE_H

#include "formats/format.h"

typedef struct frame_queue frame_queue;

/* Without `overlap` it starts no thread, and each frame is encoded as it is sent. */
brio_result frame_queue_create(encoder *receiver, frame_function *encode, bool overlap, frame_queue **out,
                               brio_error *error);
/* Waits for the frames that were sent, frees the queue, and returns the first failure among them. */
brio_result frame_queue_finish(frame_queue *queue, brio_error *error);

/* Where to draw the clip's next frame. */
uint8_t *frame_queue_pixels(frame_queue *queue);
/* Passes that frame on, and waits for room for another. False once any frame has failed. */
bool frame_queue_send(frame_queue *queue);

#endif
