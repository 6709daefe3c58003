/* The peaks of a scene's sound over time, for the transport bar. What has not been heard is read from the log. */
#ifndef APP_PLAYER_WAVEFORM_H
#define APP_PLAYER_WAVEFORM_H

#include <brio/audio.h>

enum { WAVEFORM_BIN_FRAMES = 480, WAVEFORM_BINS = 360000 /* an hour */ };

/* All zero is an empty one. */
typedef struct player_waveform {
    uint8_t peaks[WAVEFORM_BINS];
    int64_t surveyed; /* the frame up to which the log has been read */
} player_waveform;

/* Of stereo samples. A bin starts again at its first frame. */
void waveform_note(player_waveform *self, int64_t first, const float *samples, size_t count);
/* Reads on between two times for a few milliseconds. Returns whether there was anything left to read. */
bool waveform_survey(player_waveform *self, brio_mixer *mixer, double from, double to);
/* From 0 to 1. */
double waveform_peak(const player_waveform *self, double from, double to);

#endif
