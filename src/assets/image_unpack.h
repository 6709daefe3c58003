/* The compressions of TIFF. Each fills `out`, and is false if the input is damaged or ends before that. */
#ifndef BRIO_ASSETS_IMAGE_UNPACK_H
#define BRIO_ASSETS_IMAGE_UNPACK_H

#include <brio/base.h>

typedef bool brio_unpacker(const uint8_t *in, size_t in_size, uint8_t *out, size_t out_size);
brio_unpacker brio_unpack_plain, brio_unpack_runs, brio_unpack_lzw, brio_unpack_deflate;

#endif
