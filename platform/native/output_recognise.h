/* Telling the files that Brio writes from other people's, by their content. The path is that of a regular file. */
#ifndef BRIO_NATIVE_OUTPUT_RECOGNISE_H
#define BRIO_NATIVE_OUTPUT_RECOGNISE_H

#include <stdbool.h>

/* As png_writer.h wrote it. One that another program has saved again is that program's. */
bool is_rendered_png(const char *path);
bool is_sheet_data(const char *path);
bool is_replay_file(const char *path);
bool is_run_file(const char *path);

#endif
