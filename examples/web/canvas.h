/* What the page calls. After a failure, canvas_error has the message. */
#ifndef EXAMPLES_CANVAS_H
#define EXAMPLES_CANVAS_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __wasm__
#define EXPORTED(name) __attribute__((export_name(#name))) name
#else
#define EXPORTED(name) name
#endif

bool EXPORTED(canvas_open)(void);
/* The pointer is at (x, y) in the pixels of a canvas of that size. */
bool EXPORTED(canvas_point)(double x, double y, int32_t width, int32_t height);
bool EXPORTED(canvas_click)(void);
/* The picture as ImageData holds it, until the next call; or NULL. */
const uint8_t *EXPORTED(canvas_draw)(double time, int32_t width, int32_t height);
const char *EXPORTED(canvas_error)(void);

#endif
