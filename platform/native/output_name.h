/* An output's name, which for a sequence has a place for the frame's number. */
#ifndef BRIO_NATIVE_OUTPUT_NAME_H
#define BRIO_NATIVE_OUTPUT_NAME_H

#include <brio/base.h>

typedef enum output_kind { OUTPUT_PICTURES, OUTPUT_PROGRAM, OUTPUT_REPLAY, OUTPUT_RUN } output_kind;

typedef struct output_name {
    const char *text;      /* borrowed; as the user gave it */
    const char *number;    /* where in `text` the number goes; NULL for a single file */
    const char *companion; /* borrowed; optional: a second file, which is replaced together with a single one */
    output_kind kind;
    int64_t first, end; /* a sequence's numbers; `end` is not included */
    bool whole;         /* the sequence is no part of a longer one */
} output_name;

/* Looks for "%d" or "%04d" in the last part of the path. It is an error to have two. */
brio_result name_find_number(output_name *name, brio_error *error);

/* The path of one frame of a sequence. False if it does not fit. */
bool name_for_frame(const output_name *name, int64_t frame, char *out, size_t size);

/* The number in a file's name, if the rest is as long as in the sequence's names. Whether the letters are the same is
 * left to the file system, which may ignore their case. */
bool name_read_number(const output_name *name, const char *file, int64_t *out);

/* What follows the last slash. */
const char *name_last_part(const char *path);

#endif
