/* The one thing that Brio reads of EXIF, which JPEG, PNG and WebP all carry. */
#include "assets/image/decoders.h"

#include <string.h>

enum { ORIENTATION_TAG = 274, TYPE_LONG = 4 };

/* EXIF data is laid out as a TIFF file: a header of 8 bytes, which points to a count and entries of 12. */
unsigned brio_exif_orientation(const uint8_t *exif, size_t size) {
    /* JPEG's prefix, which some writers keep in other formats. */
    if (size >= 6 && memcmp(exif, "Exif\0", 5) == 0) exif += 6, size -= 6;
    if (size < 8 || (memcmp(exif, "MM", 2) != 0 && memcmp(exif, "II", 2) != 0)) return 0;
    bool big_endian = exif[0] == 'M';
    uint64_t directory = brio_stored_number(exif + 4, 4, big_endian);
    if (directory + 2 > size) return 0;
    uint64_t count = brio_stored_number(exif + directory, 2, big_endian);
    for (uint64_t at = directory + 2; count > 0 && at + 12 <= size; count--, at += 12) {
        if (brio_stored_number(exif + at, 2, big_endian) != ORIENTATION_TAG) continue;
        bool is_long = brio_stored_number(exif + at + 2, 2, big_endian) == TYPE_LONG;
        return (unsigned)brio_stored_number(exif + at + 8, is_long ? 4 : 2, big_endian);
    }
    return 0;
}
