/* Running Windows programs under Wine, which run.sh has set up. Drive Z: is the root of the disk. */
#ifndef TESTS_WINDOWS_WINE_H
#define TESTS_WINDOWS_WINE_H

#include "app/program.h"

#define BRIO_EXE WINDOWS_DIR "/brio.exe"

#define start_exe(...) start_program((launch){.program = "wine", .arguments = ARGUMENTS(BRIO_EXE, __VA_ARGS__)})
#define run_exe(...) finish_program(start_exe(__VA_ARGS__))

/* Between these, Wine keeps its services running, which saves each program a second or two. A session has one display.
 */
int wine_begin_session(void **state);
int wine_end_session(void **state);

/* Of a file in the test's folder, with a drive and backslashes. */
const char *windows_path(const char *name);

#define assert_same_file(path, expected) assert_same_bytes(read_file(path), read_file(expected), path)
void assert_same_bytes(bytes found, bytes expected, const char *name);

#endif
