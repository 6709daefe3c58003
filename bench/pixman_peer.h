/* The same frame, drawn by pixman. */
#ifndef BENCH_PIXMAN_PEER_H
#define BENCH_PIXMAN_PEER_H

#include <brio/draw.h>

typedef struct peer peer;

/* Takes from a quad what the peer is spared: an image's tint, but not its opacity, and a rectangle's fraction of a
 * pixel. Brio then draws what the peer draws. */
void peer_simplify(brio_quad *quad);

/* Does beforehand all that can be done, so that drawing is pixman's own time. It borrows the list's images, and
 * `pixels`, a frame of premultiplied RGBA8. NULL if there is no memory. */
peer *peer_create(const brio_draw_list *list, uint32_t *pixels);
void peer_draw(const peer *frame);
void peer_destroy(peer *frame);

#endif
