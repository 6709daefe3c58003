/* Atlases from files, which are recognised by their content: libGDX atlases, the JSON of TexturePacker and of
 * Aseprite, and any image, of which an animated GIF or WebP gives every frame. Link brio::assets. */
#ifndef BRIO_ATLAS_FILE_H
#define BRIO_ATLAS_FILE_H

#include <brio/atlas.h>
#include <brio/image_file.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_MAX_ATLAS_BYTES (32 << 20) /* of text, in all the files of a set */

/* The atlas owns its pages. They are found beside `path`, as brio_file_find does it, or without a path in the working
 * folder; `premultiplied` applies to them. Failures are those of brio_image_read. */
BRIO_API brio_result brio_atlas_read(const brio_image_file_desc *desc, brio_atlas **out, brio_error *error);
/* The same, with paths that lead into `files` and not to the disk. */
BRIO_API brio_result brio_atlas_read_from(const brio_files *files, const brio_image_file_desc *desc, brio_atlas **out,
                                          brio_error *error);
/* The usual case of brio_atlas_read. `allocator` may be NULL. */
BRIO_API brio_result brio_atlas_load(const char *path, const brio_allocator *allocator, brio_atlas **out,
                                     brio_error *error);

#ifdef __cplusplus
}
#endif

#endif
