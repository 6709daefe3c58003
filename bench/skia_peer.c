#include "skia_peer.h"

#include "contestant.h"
#include "frames.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define PICTURE (WORK_FOLDER "/skia.rgba")

uint8_t *take_turns_with_skia(const char *script, const char *argument) {
    setenv("NODE_PATH", WORK_FOLDER "/node_modules", true);
    const pid_t child = fork();
    if (child == 0) hand_over(COMMAND("node", script, argument, PICTURE));
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0 || status != 0) give_up("%s failed", script);

    uint8_t *pixels = must_allocate(FRAME_BYTES);
    FILE *file = fopen(PICTURE, "rb");
    if (!file || fread(pixels, 1, FRAME_BYTES, file) != FRAME_BYTES) give_up("cannot read %s", PICTURE);
    fclose(file);
    remove(PICTURE);
    return pixels;
}
