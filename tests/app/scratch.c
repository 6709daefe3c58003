#include "app/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <sys/stat.h>
#include <unistd.h>

static char *folder;
static unsigned test_number;

unsigned scratch_test_number(void) {
    return test_number;
}

int scratch_enter(void **state) {
    (void)state;
    test_number++;
    const char *parent = getenv("TMPDIR");
    folder = scratch_format("%s/brio-test-XXXXXX", parent && *parent == '/' ? parent : "/tmp");
    return mkdtemp(folder) ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place) {
    (void)status, (void)type, (void)place;
    return remove(path);
}

int scratch_leave(void **state) {
    (void)state;
    int failed = chdir("/") || nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    scratch_release();
    return failed;
}

void make_folders_for(const char *path) {
    for (const char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        assert_true(mkdir(scratch_format("%.*s", (int)(slash - path), path), 0777) == 0 || errno == EEXIST);
    }
}

void write_bytes(const char *path, const void *data, size_t size) {
    make_folders_for(path);
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(data, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

brio_files scratch_files(void) {
    return brio_files_folder(NULL);
}

bytes read_stream(FILE *stream) {
    assert_int_equal(fseek(stream, 0, SEEK_END), 0);
    bytes read = {.size = (size_t)ftell(stream)};
    read.data = scratch_allocate(read.size + 1);
    rewind(stream);
    assert_int_equal(fread(read.data, 1, read.size, stream), read.size);
    fclose(stream);
    return read;
}

bytes read_file(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) fail_msg("cannot read %s: %s", path, strerror(errno));
    return read_stream(file);
}

bool file_exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

const char *list_folder(const char *path) {
    struct dirent **entries;
    int count = scandir(path, &entries, NULL, alphasort);
    if (count < 0) fail_msg("cannot list %s: %s", path, strerror(errno));
    const char *list = "";
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        bool listed = strcmp(name, ".") != 0 && strcmp(name, "..") != 0;
        if (listed) list = scratch_format("%s%s%s", list, *list ? " " : "", name);
        free(entries[i]);
    }
    free(entries);
    return list;
}
