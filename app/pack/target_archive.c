/* The scene and its files alone. */
#include "pack/target.h"

static brio_result write_archive(const package *scene, const runtime *with, buffer *out, brio_error *error) {
    (void)with;
    buffer_add(out, scene->archive.bytes, scene->archive.size);
    return buffer_check(out, error);
}

const pack_target archive_target = {
    .extension = ".brio",
    .help = "the scene and its files, for brio play, instance, <brio-scene> and C",
    .write = write_archive,
};
