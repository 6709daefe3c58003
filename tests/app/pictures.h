/* Pictures for the program to read, and what it wrote as libpng and giflib see it. */
#ifndef TESTS_PICTURES_H
#define TESTS_PICTURES_H

#include "app/scratch.h"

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
picture read_png(const char *path);

typedef struct animation {
    int count;
    picture *frames; /* as a browser shows them; where nothing is drawn, all four bytes are 0 */
    int *delays;     /* centiseconds in a GIF, and milliseconds in the other formats */
    int loops;       /* 0 for ever; -1 if the file does not say */
    int local_palettes;
} animation;

animation read_gif(const char *path);

#endif
