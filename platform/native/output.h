/* Where a render, a replay or a run goes: a file, a pair or a sequence of files, or a stream.
 *
 * Files are written in a hidden folder beside their place, and move there only when all are complete. So until the
 * commit, a failure or an interruption leaves the disk as it was. Streams and devices are written directly. */
#ifndef BRIO_NATIVE_OUTPUT_H
#define BRIO_NATIVE_OUTPUT_H

#include "native/output_name.h"

typedef struct output output;

/* "-" is standard output. This and the commit both refuse to replace what native/output_guard.h protects. */
brio_result output_create(const output_name *name, output **out, brio_error *error);
/* Removes whatever has not been committed. */
void output_destroy(output *sink);

/* A single file takes all the writes. In a sequence or a pair, each file's come before one call of output_end_file. */
brio_result output_write(output *sink, const void *data, size_t size, brio_error *error);
brio_result output_end_file(output *sink, brio_error *error);

/* These three are for a single file that is no stream. The first writes over its start, and ends it. The second gives
 * the place where another process may write it instead. The third moves what is there to another place in the hidden
 * folder, and gives that, so that the file can be made from it anew. */
brio_result output_end_with_header(output *sink, const void *data, size_t size, brio_error *error);
void output_staged_path(const output *sink, char *out, size_t size);
brio_result output_set_aside(const output *sink, char *out, size_t size, brio_error *error);

/* Puts all the files in their places, or none. A whole sequence also loses the old frames past its end. */
brio_result output_commit(output *sink, brio_error *error);

/* All of the above, for one file that is in memory. */
brio_result output_replace(const char *name, output_kind kind, const void *data, size_t size, brio_error *error);

/* Whether the path leads to a device or a pipe. */
bool output_is_stream(const char *path);

#endif
