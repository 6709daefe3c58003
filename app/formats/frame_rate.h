/* Frame rates that are fractions, such as NTSC's 30000/1001. A rate travels as the double nearest to it, from which
 * these recover the fraction; so `fps = 30000/1001` in a scene is as exact as `--fps 30000/1001`. */
#ifndef APP_FORMATS_FRAME_RATE_H
#define APP_FORMATS_FRAME_RATE_H

#include <stdint.h>

/* The time of a frame, rounded once: frames of two rates that fall together have the very same time. */
double frame_time(int64_t frame, double fps);

typedef struct frame_rate_text {
    char text[32];
} frame_rate_text;

/* As --fps and ffmpeg take it: "29.97" or "30000/1001". */
frame_rate_text frame_rate_spell(double fps);

/* The significant digits that a decimal needs to give this rate back, and `least` at least. */
int frame_rate_digits(double fps, int least);

#endif
