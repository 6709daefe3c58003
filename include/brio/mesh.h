/* A draw list as batches of textured triangles, for any GPU API. The only shader needed is texture * vertex colour. */
#ifndef BRIO_MESH_H
#define BRIO_MESH_H

#include <brio/draw.h>

#ifdef __cplusplus
extern "C" {
#endif

#define BRIO_MAX_MESH_INDICES (1 << 28) /* in one frame */

typedef struct brio_mesh_vertex {
    float x, y;       /* output pixels, from the top left corner */
    uint8_t color[4]; /* premultiplied RGBA */
    float u, v;       /* from 0 to 1, with v = 0 at the texture's first row */
} brio_mesh_vertex;

/* The factors of source and destination, which are then added. Added light is OVER with an alpha of 0. */
typedef enum brio_mesh_blend {
    BRIO_MESH_OVER = 0,     /* ONE, ONE_MINUS_SRC_ALPHA */
    BRIO_MESH_SCREEN = 1,   /* ONE, ONE_MINUS_SRC_COLOR; for alpha, as OVER */
    BRIO_MESH_MULTIPLY = 2, /* DST_COLOR, ONE_MINUS_SRC_ALPHA; for alpha ZERO, ONE */
    BRIO_MESH_UNDER = 3     /* ONE_MINUS_DST_ALPHA, ONE: what MULTIPLY leaves out where the target is not opaque */
} brio_mesh_blend;

/* One draw call. Triangles wind either way, so cull none. */
typedef struct brio_mesh_batch {
    uint32_t first_index, index_count;
    uint32_t texture; /* its place in the frame's `textures` */
    brio_mesh_blend blend;
    brio_pixel_box clip; /* the scissor rectangle; never empty, and inside the output */
} brio_mesh_batch;

/* A slot for one of the host's textures: RGBA8, not sRGB-decoded, without mipmaps. */
typedef struct brio_mesh_texture {
    int32_t width, height; /* 0 if the place is vacant */
    brio_filter filter;
    bool changed; /* destroy this slot's texture, and make a new one unless the slot is empty */
} brio_mesh_texture;

typedef struct brio_mesh_upload {
    uint32_t texture;
    brio_pixel_box box;
    const uint8_t *pixels; /* premultiplied RGBA8, in packed rows */
} brio_mesh_upload;

/* Bring the textures up to date, make the uploads, and draw the batches in order. It expires at the mesh's next call.
 */
typedef struct brio_mesh_frame {
    const brio_mesh_texture *textures;
    const brio_mesh_upload *uploads;
    const brio_mesh_vertex *vertices;
    const uint32_t *indices;
    const brio_mesh_batch *batches;
    size_t texture_count, upload_count, vertex_count, index_count, batch_count;
} brio_mesh_frame;

/* Buffers, and a record of what the host's textures hold. It knows images by their content and keeps no pointer to one,
 * so they may be destroyed at any time between frames. */
typedef struct brio_mesh brio_mesh;

typedef struct brio_mesh_desc {
    uint32_t struct_size;
    brio_allocator allocator;
    int32_t max_texture_side; /* 512 or more; 0 means 8192. A larger image is drawn from a smaller mip level. */
    brio_jobs jobs; /* optional; for the outlines, paints and layers that the rasteriser draws into textures */
} brio_mesh_desc;
#define BRIO_MESH_DESC(...) ((brio_mesh_desc){.struct_size = sizeof(brio_mesh_desc), __VA_ARGS__})

typedef struct brio_mesh_target_desc {
    uint32_t struct_size;
    int32_t width, height; /* pixels */
    bool opaque;           /* the target is opaque, so multiplied quads need no second pass */
    bool keep; /* the host will not clear to the list's background, so blends and backdrops must not see it */
} brio_mesh_target_desc;
#define BRIO_MESH_TARGET_DESC(...) ((brio_mesh_target_desc){.struct_size = sizeof(brio_mesh_target_desc), __VA_ARGS__})

BRIO_API brio_result brio_mesh_create(const brio_mesh_desc *desc, brio_mesh **out, brio_error *error);
BRIO_API void brio_mesh_destroy(brio_mesh *mesh);

/* The background is left to the host, which clears to it. It refuses the quads that the rasteriser does. Each frame
 * relies on the uploads of those before it; after a failure, everything is uploaded again. */
BRIO_API brio_result brio_mesh_build(brio_mesh *mesh, const brio_draw_list *list, const brio_mesh_target_desc *target,
                                     brio_mesh_frame *out, brio_error *error);
/* For a host that has lost its textures, or left out an upload: the next frame makes them all anew. */
BRIO_API void brio_mesh_forget_textures(brio_mesh *mesh);

#ifdef __cplusplus
}
#endif

#endif
