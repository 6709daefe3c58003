/* Sounds from files: WAV, FLAC, Ogg (Vorbis or Opus) and MP3, known by their content. Link brio::assets. */
#ifndef BRIO_SOUND_FILE_H
#define BRIO_SOUND_FILE_H

#include <brio/audio.h>
#include <brio/file.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct brio_sound_file_desc {
    uint32_t struct_size;
    brio_allocator allocator; /* the decoders' working memory is the C library's */
    const char *path;
    const char *source; /* optional; where it is named, to begin the message of a failure while it is streamed */
} brio_sound_file_desc;
#define BRIO_SOUND_FILE_DESC(...) ((brio_sound_file_desc){.struct_size = sizeof(brio_sound_file_desc), __VA_ARGS__})

/* More than two channels are mixed down, and the file's loop points are kept. A long sound is streamed, so `files` must
 * stay open until it is destroyed. NULL means brio_files_folder(NULL). */
BRIO_API brio_result brio_sound_read_from(const brio_files *files, const brio_sound_file_desc *desc, brio_sound **out,
                                          brio_error *error);

#ifdef __cplusplus
}
#endif

#endif
