#include "draw/detail.h"

#include "draw/store.h"

brio_detail *brio_add_detail(brio_draw_list *list, brio_quad *quad, uint64_t part_hash) {
    brio_detail *detail = brio_list_allocate(list, sizeof *detail);
    if (!detail) return NULL;
    if (brio_quad_detail(quad)) *detail = *quad->detail;
    detail->hash = brio_hash(detail->hash, part_hash);
    quad->detail = detail;
    quad->flags |= BRIO_QUAD_DETAIL;
    return detail;
}
