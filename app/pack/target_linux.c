/* One program for Linux. */
#include "base/error.h"
#include "pack/executable.h"

static brio_result write_program(const package *scene, const runtime *with, buffer *out, brio_error *error) {
    BRIO_TRY(runtime_read(with, "game.x86_64", out, error));
    return executable_add_payload(out, scene, with, true, error);
}

const pack_target linux_target = {
    .extension = ".x86_64",
    .help = "one program for Linux, which needs only the C library",
    .runtime = "linux",
    .is_executable = true,
    .write = write_program,
};
