/* One run of a scene from time 0: how far it has got, and the frames that it has kept on the way. */
#ifndef APP_PLAYER_PLAYBACK_H
#define APP_PLAYER_PLAYBACK_H

#include "export/painter.h"
#include "player/history.h"

/* All zero is none. */
typedef struct scene_playback {
    brio_scene *scene;
    frame_history history;
    double time;       /* the furthest that it has been advanced to */
    bool must_rerun;   /* it has failed, or its input has changed */
    double mute_until; /* for the run that then replaces it */
    double draw_cost;  /* processor seconds for the lists of one frame */
    size_t draw_quads;
    bool goes_only_forward; /* so it keeps no frames */
    int busy_steps;         /* advances in which something live happened, up to a few */
} scene_playback;

/* It takes the scene, which has just been loaded. */
scene_playback playback_start(brio_scene *scene);
void playback_close(scene_playback *self);
/* Without a word from the scene's finalisers, since another run of it goes on. */
void playback_discard(scene_playback *self);
/* A new run of the same scene, at its start. This one stays as it is. */
brio_result playback_rerun(const scene_playback *self, scene_playback *out, brio_error *error);
/* Call it when the scene has been advanced. */
void playback_note_advance(scene_playback *self, double time);
/* Whether it can only get to `time` by running again. */
bool playback_has_passed(const scene_playback *self, double time);

/* Frames are kept at the scene's `fps`, or at the multiple of that which is nearest to 60. Seconds between two: */
double playback_period(const scene_playback *self);
/* The time of such a frame if `time` misses it only by rounding, so that one draw serves both; else `time`. */
double playback_snap(const scene_playback *self, double time);
/* The time of the next frame to keep on the way to `goal`, or HUGE_VAL. Those nearest to the goal are chosen, as many
 * as can be drawn in `allowance` seconds. */
double playback_next_kept(const scene_playback *self, double goal, double allowance);

/* Draws the scene, which has been advanced to the frame's time, and keeps the frame if it is one to keep. *out lasts
 * until the painter is next used. */
brio_result playback_draw(scene_playback *self, frame_painter *painter, const brio_frame_desc *frame,
                          const brio_exposure **out, brio_error *error);

#endif
