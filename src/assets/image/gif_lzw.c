#include "assets/image/gif_lzw.h"

enum { NO_CODE = -1 };

static void clear_table(brio_lzw *lzw) {
    lzw->width = lzw->root_bits + 1;
    lzw->free_code = (1 << lzw->root_bits) + 2; /* after the codes that clear and that end */
    lzw->previous = NO_CODE;
}

bool brio_lzw_open(brio_lzw *lzw, const uint8_t *bytes, size_t size) {
    if (size == 0 || bytes[0] >= BRIO_LZW_BITS) return false;
    lzw->next = lzw->block_end = bytes + 1;
    lzw->end = bytes + size;
    lzw->bits = 0;
    lzw->held = 0;
    lzw->pending_count = 0;
    lzw->root_bits = bytes[0];
    clear_table(lzw);
    return true;
}

static int read_code(brio_lzw *lzw) {
    for (; lzw->held < lzw->width; lzw->held += 8) {
        if (lzw->next == lzw->block_end) {
            if (lzw->next == lzw->end || *lzw->next == 0 || *lzw->next >= lzw->end - lzw->next) return NO_CODE;
            lzw->block_end = lzw->next + 1 + *lzw->next;
            lzw->next++;
        }
        lzw->bits |= (uint32_t)*lzw->next++ << lzw->held;
    }
    int code = (int)(lzw->bits & ((1U << lzw->width) - 1));
    lzw->bits >>= lzw->width;
    lzw->held -= lzw->width;
    return code;
}

/* Makes the next code's string the pending one. */
static bool expand(brio_lzw *lzw) {
    int clear = 1 << lzw->root_bits, code;
    while ((code = read_code(lzw)) == clear) clear_table(lzw);
    if (code == NO_CODE || code == clear + 1 || code > lzw->free_code) return false;
    int part = code;
    size_t count = 0;
    if (code == lzw->free_code) { /* the code that this step defines */
        if (lzw->previous == NO_CODE) return false;
        lzw->pending[count++] = lzw->first;
        part = lzw->previous;
    }
    for (; part > clear; part = lzw->prefix[part]) lzw->pending[count++] = lzw->suffix[part];
    lzw->first = lzw->pending[count++] = (uint16_t)part;
    lzw->pending_count = count;
    if (lzw->previous != NO_CODE && lzw->free_code < BRIO_LZW_CODES) {
        lzw->prefix[lzw->free_code] = (uint16_t)lzw->previous;
        lzw->suffix[lzw->free_code++] = lzw->first;
    }
    if (lzw->free_code >= 1 << lzw->width && lzw->width < BRIO_LZW_BITS) lzw->width++;
    lzw->previous = code;
    return true;
}

bool brio_lzw_read(brio_lzw *lzw, uint16_t *indices, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (lzw->pending_count == 0 && !expand(lzw)) return false;
        indices[i] = lzw->pending[--lzw->pending_count];
    }
    return true;
}
