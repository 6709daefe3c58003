/* Hands frames from the thread that draws to one that encodes, so that both work at once. */
#ifndef APP_EXPORT_RELAY_H
#define APP_EXPORT_RELAY_H

#include "formats/format.h"

typedef struct relay relay;

/* Without `overlap` it starts no thread, and each frame is encoded as it is sent. */
brio_result relay_create(encoder *receiver, frame_function *encode, bool overlap, relay **out, brio_error *error);
/* Waits for the frames that were sent, frees the relay, and returns the first failure among them. */
brio_result relay_finish(relay *line, brio_error *error);

/* Where to draw the clip's next frame. */
uint8_t *relay_pixels(relay *line);
/* Passes that frame on, and waits for room for another. False once any frame has failed. */
bool relay_send(relay *line);

#endif
