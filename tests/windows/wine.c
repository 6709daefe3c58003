#include "windows/wine.h"

#include <unistd.h>

static int tell_server(const char *option) {
    return run_program((launch){.program = "wineserver", .arguments = ARGUMENTS(option)}).status;
}

int wine_begin_session(void **state) {
    wine_end_session(state);
    return tell_server("-p60"); /* should the test crash, it ends that many seconds after its last program */
}

int wine_end_session(void **state) {
    (void)state;
    if (!getenv("WINEPREFIX")) return -1; /* the user's own is not ours to end */
    tell_server("-k");
    return tell_server("-w");
}

const char *windows_path(const char *name) {
    char *path = scratch_format("Z:%s/%s", getcwd(scratch_allocate(4096), 4096), name);
    for (char *slash = path; (slash = strchr(slash, '/'));) *slash = '\\';
    return path;
}

void assert_same_bytes(bytes found, bytes expected, const char *name) {
    if (found.size != expected.size || memcmp(found.data, expected.data, found.size) != 0)
        fail_msg("%s has other bytes on Windows", name);
}
