/* A whole render: a scene's frames, through a format, into an output. */
#ifndef APP_EXPORT_EXPORT_H
#define APP_EXPORT_EXPORT_H

#include "formats/format.h"
#include <brio/scene.h>

typedef struct export_job {
    brio_scene *scene;
    const format *format;
    output_name name;
    export_frames frames; /* their crop is chosen by the export */
    export_choices choices;
    double sound_loop; /* round which the tails of sounds wrap; 0 for none */
    uint32_t threads;  /* that draw; 0 means one for each processor. Unless it is 1, one more encodes. */
    brio_simd simd;
    bool see_through; /* set by the export, if --matte or --premultiplied has met a pixel to work on */
} export_job;

/* Call it once in a process, before any other thread starts: it takes over the signals that interrupt. */
brio_result export_run(export_job *job, brio_error *error);

#endif
