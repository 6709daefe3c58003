/* Clips that the program wrote, as libwebpdemux and ffmpeg's decoders see them. */
#ifndef TESTS_CLIPS_H
#define TESTS_CLIPS_H

#include "app/pictures.h"
#include "app/program.h"

/* 15x9. Black moves over nothing and leaves, a cover hides all for one frame, and the last frames are empty. */
#define CUTOUT_SCENE                                                                                                   \
    "scene{ size = {15, 9}, fps = 10, duration = 1, background = 'transparent' }\n"                                    \
    "rect{ x = function(t) return 30 * t end, y = 4, width = 2, height = 2, color = 'black' }\n"                       \
    "rect{ width = 99, height = 99, color = 'teal', opacity = function(t) return t == 0.3 and 1 or 0 end }\n"

/* The same, with soft edges and added light. */
#define SOFT_SCENE                                                                                                     \
    CUTOUT_SCENE "circle{ x = keys{ {0, 15}, {0.7, -9} }, y = 3, radius = 3, feather = 3, color = '#ff800090' }\n"     \
                 "circle{ x = 7, y = keys{ {0, 0}, {0.6, 19} }, radius = 3, color = '#2060a0', blend = 'add' }\n"

/* The raw frames on the standard output of a run, which must have succeeded. */
animation split_frames(outcome run, int width, int height);

animation read_webp(const char *path);
/* APNG, MP4, WebM or ProRes, converted to RGB as the file's own tags say. It has no delays and no loops. */
animation read_video(const char *path);
/* Any of those, a GIF or a PNG, by its extension. */
animation read_clip(const char *path);

/* What ffprobe gives for its -show_entries, a value a line. */
const char *probe_video(const char *path, const char *entries);

void assert_same_frames(animation clip, animation expected);

#endif
