/* Native Skia, through a Node.js script that uses skia.js. */
#ifndef BENCH_SKIA_PEER_H
#define BENCH_SKIA_PEER_H

#include <stdint.h>

/* Lets the script take this contestant's turns. Returns the frame that it drew, as straight RGBA8, for the caller to
 * compare and free. */
uint8_t *take_turns_with_skia(const char *script, const char *argument);

#endif
