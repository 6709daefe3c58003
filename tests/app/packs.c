#include "app/packs.h"

void run_shell(const char *script) {
    assert_succeeds(run_program((launch){.program = "sh", .arguments = ARGUMENTS("-ec", script)}));
}

static outcome python(const char *script) {
    const char *whole = scratch_format("import base64, gzip, json, sys, zipfile\n%s", script);
    return assert_succeeds(run_program((launch){.program = "python3", .arguments = ARGUMENTS("-c", whole)}));
}

const char *run_python(const char *script) {
    return python(script).out;
}

const char *zip_names(const char *path) {
    return run_python(scratch_format("print(*zipfile.ZipFile('%s').namelist(), end='')", path));
}

bytes zip_entry(const char *path, const char *name) {
    outcome run = python(scratch_format("sys.stdout.buffer.write(zipfile.ZipFile('%s').read('%s'))", path, name));
    return (bytes){memcpy(scratch_allocate(run.out_size + 1), run.out, run.out_size), run.out_size};
}

const char *packed_names(const char *scene) {
    assert_succeeds(run_brio("pack", scene, "-o", "a.brio"));
    return zip_names("a.brio");
}

picture still_of(const char *scene) {
    assert_succeeds(run_brio("render", scene, "--at", "1", "--scale", "2", "-o", "still.png"));
    return read_png("still.png");
}
