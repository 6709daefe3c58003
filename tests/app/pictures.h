/* What the program wrote, as libpng and giflib see it. */
#ifndef TESTS_PICTURES_H
#define TESTS_PICTURES_H

#include "app/scratch.h"
#include "scene/pictures.h"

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
