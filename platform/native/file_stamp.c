#include "native/file_stamp.h"

#include <brio/math.h>

#include <sys/stat.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

uint64_t file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return STAMP_MISSING;
    if (S_ISDIR(status.st_mode)) return STAMP_FOLDER; /* its times change with every file that is made in it */
    if (status.st_size == 0) return STAMP_EMPTY;
    const int64_t parts[] = {(int64_t)status.st_dev, (int64_t)status.st_ino, status.st_size,
                             status.st_mtim.tv_sec,  status.st_mtim.tv_nsec, status.st_ctim.tv_sec,
                             status.st_ctim.tv_nsec};
    uint64_t stamp = 0;
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) stamp = brio_hash(stamp, (uint64_t)parts[i]);
    return stamp;
}
