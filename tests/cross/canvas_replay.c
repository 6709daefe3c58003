/* The web example as a native program. It makes the calls that a page made, one to a line of its input, and writes the
 * last picture. */
#include "canvas.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    const uint8_t *pixels = NULL;
    size_t size = 0;
    for (char line[256]; fgets(line, sizeof line, stdin);) {
        double given[4];
        char *at = line + strcspn(line, " ");
        for (int i = 0; i < 4; i++) given[i] = strtod(at, &at);
        bool done = false;
        if (strstr(line, "canvas_open")) done = canvas_open();
        if (strstr(line, "canvas_click")) done = canvas_click();
        if (strstr(line, "canvas_point")) done = canvas_point(given[0], given[1], (int32_t)given[2], (int32_t)given[3]);
        if (strstr(line, "canvas_draw")) {
            pixels = canvas_draw(given[0], (int32_t)given[1], (int32_t)given[2]);
            size = (size_t)(given[1] * given[2] * 4);
            done = pixels != NULL;
        }
        if (done) continue;
        (void)fprintf(stderr, "%s failed: %s\n", line, canvas_error());
        return EXIT_FAILURE;
    }
    return pixels && fwrite(pixels, size, 1, stdout) == 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
