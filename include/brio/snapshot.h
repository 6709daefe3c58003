/* Frames kept for later, as for an instant replay. A draw list's images expire at the next draw; a snapshot's do not.
 */
#ifndef BRIO_SNAPSHOT_H
#define BRIO_SNAPSHOT_H

#include <brio/draw.h>

#ifdef __cplusplus
extern "C" {
#endif

/* It holds one copy of each image for all its snapshots. One thread at a time may use it and them. */
typedef struct brio_snapshot_pool brio_snapshot_pool;
typedef struct brio_snapshot brio_snapshot;

/* `allocator` may be NULL. */
BRIO_API brio_result brio_snapshot_pool_create(const brio_allocator *allocator, brio_snapshot_pool **out,
                                               brio_error *error);
/* After its snapshots. */
BRIO_API void brio_snapshot_pool_destroy(brio_snapshot_pool *pool);
/* What its snapshots and their images take at present. */
BRIO_API size_t brio_snapshot_pool_bytes(const brio_snapshot_pool *pool);

/* Copies the lists of one frame, which has just been drawn or exposed, with their images. Only the images of an atlas
 * in an image cache are borrowed: the atlas must outlive the snapshot. The world need not. */
BRIO_API brio_result brio_snapshot_create(brio_snapshot_pool *pool, const brio_draw_list *lists, size_t count,
                                          brio_snapshot **out, brio_error *error);
BRIO_API void brio_snapshot_destroy(brio_snapshot *snapshot);

/* Gives the lists, ready to be drawn. It counts as a frame of the image cache, which reads again what it has dropped,
 * so the images of other lists expire. */
BRIO_API brio_result brio_snapshot_lists(const brio_snapshot *snapshot, const brio_draw_list **lists, size_t *count,
                                         brio_error *error);

/* For comparing the quads of two frames: a hash of what a quad's detail holds, whichever list it lies in. 0 for a quad
 * without one. */
BRIO_API uint64_t brio_quad_detail_hash(const brio_quad *quad);

#ifdef __cplusplus
}
#endif

#endif
