/* GIF's LZW. giflib's own decoder refuses the code sizes above 8 that browsers read. */
#ifndef BRIO_ASSETS_IMAGE_GIF_LZW_H
#define BRIO_ASSETS_IMAGE_GIF_LZW_H

#include <brio/base.h>

enum { BRIO_LZW_BITS = 12, BRIO_LZW_CODES = 1 << BRIO_LZW_BITS };

typedef struct brio_lzw {
    const uint8_t *next, *block_end, *end;
    uint32_t bits;
    int held;             /* how many of those bits there are */
    int root_bits, width; /* of a pixel's index, and of the next code */
    int free_code, previous;
    uint16_t first;                                          /* index of the previous code's string */
    uint16_t prefix[BRIO_LZW_CODES], suffix[BRIO_LZW_CODES]; /* a code is its prefix's string, and then its suffix */
    uint16_t pending[BRIO_LZW_CODES + 1];                    /* indices not yet given out, the last first */
    size_t pending_count;
} brio_lzw;

/* The bytes are the code size, and then blocks that each start with their length. */
bool brio_lzw_open(brio_lzw *lzw, const uint8_t *bytes, size_t size);
/* False if the data makes no sense, or ends before `count` more indices. */
bool brio_lzw_read(brio_lzw *lzw, uint16_t *indices, size_t count);

#endif
