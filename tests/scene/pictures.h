/* Pictures for a scene to read, and to compare. */
#ifndef TESTS_SCENE_PICTURES_H
#define TESTS_SCENE_PICTURES_H

#include "scene/scratch.h"

typedef struct picture {
    int width, height;
    uint8_t *pixels; /* straight RGBA8 in packed rows */
} picture;

/* Colours are 0xRRGGBBAA. */
picture make_picture(int width, int height, uint32_t color);
void set_pixel(picture image, int x, int y, uint32_t color);
uint32_t get_pixel(picture image, int x, int y);
size_t picture_size(picture image); /* bytes */

/* Each channel within `tolerance` levels. */
#define assert_pixel(image, x, y, color, tolerance) check_pixel(image, x, y, color, tolerance, __FILE__, __LINE__)
#define assert_same_picture(image, expected) check_same_picture(image, expected, __FILE__, __LINE__)
void check_pixel(picture image, int x, int y, uint32_t color, int tolerance, const char *file, int line);
void check_same_picture(picture image, picture expected, const char *file, int line);

void write_png(const char *path, picture image);

#endif
