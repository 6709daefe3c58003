#include "assets/scratch_file.h"

#include "support/check.h"

#include <unistd.h>

static char path[] = "/tmp/brio-asset-XXXXXX";

static void remove_file(void) {
    (void)remove(path);
}

const char *scratch_file(const void *bytes, size_t size) {
    static bool made;
    if (!made) {
        assert_int_equal(close(mkstemp(path)), 0);
        assert_int_equal(atexit(remove_file), 0);
        made = true;
    }
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
    return path;
}
