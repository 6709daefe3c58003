/* Images from files: PNG, JPEG, GIF, WebP, TIFF and SVG, which are recognised by their content. A world draws an SVG
 * again for the size at which it shows. Link brio::assets. */
#ifndef BRIO_IMAGE_FILE_H
#define BRIO_IMAGE_FILE_H

#include <brio/file.h>
#include <brio/image.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct brio_image_file_desc {
    uint32_t struct_size;
    brio_allocator allocator; /* a codec's working memory is the C library's */
    const char *path;         /* read unless `bytes` is given; messages start with it either way */
    const void *bytes;        /* a file's content */
    size_t size;
    bool premultiplied; /* the colours are already multiplied by alpha, which only a TIFF can say for itself */

    /* These are for brio_atlas_read alone. */
    bool densities; /* also reads the @2x, @3x and @4x versions that are there, as for brio_image_add_density */
    /* Optional. Is told of each further file before it is looked for, so that a host can watch them all. */
    void (*on_file)(void *user, const char *path);
    void *user;
    bool deferred; /* a still image is not decoded: it has only its size, for brio_image_cache_add */

    /* Optional, for an SVG, as in brio_graphic_file_desc. */
    void (*warn)(void *user, const char *message);
    const struct brio_font *font;
    int32_t side; /* pixels that its shorter side is to have; 0 for the file's own size */
} brio_image_file_desc;
#define BRIO_IMAGE_FILE_DESC(...) ((brio_image_file_desc){.struct_size = sizeof(brio_image_file_desc), __VA_ARGS__})

/* An animated file gives its first frame. A missing, damaged or foreign file is a BRIO_ERROR_FILE, and a size that
 * brio_image_check_size refuses is a BRIO_ERROR_LIMIT. Colours are converted to sRGB from the file's profile, and
 * the image is turned upright as its orientation says. */
BRIO_API brio_result brio_image_read(const brio_image_file_desc *desc, brio_image **out, brio_error *error);
/* The same, with paths that lead into `files` and not to the disk. */
BRIO_API brio_result brio_image_read_from(const brio_files *files, const brio_image_file_desc *desc, brio_image **out,
                                          brio_error *error);
/* The usual case of brio_image_read. `allocator` may be NULL. */
BRIO_API brio_result brio_image_load(const char *path, const brio_allocator *allocator, brio_image **out,
                                     brio_error *error);

#ifdef __cplusplus
}
#endif

#endif
