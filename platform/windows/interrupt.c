#include "native/interrupt.h"

#include "native/system.h"
#include "windows/libc/wide.h"

/* Windows calls it on a new thread: for Ctrl-C, for Ctrl-Break, and when the console is closed. */
static BOOL WINAPI on_interruption(DWORD event) {
    (void)event;
    interrupt_clean_up();
    dprintf(STDERR_FILENO, "%sbrio: interrupted\n", isatty(STDERR_FILENO) ? "\n" : "");
    return TerminateProcess(GetCurrentProcess(), CONTROL_C_EXIT); /* at that status a batch file stops too */
}

brio_result interrupt_watch(brio_error *error) {
    if (SetConsoleCtrlHandler(on_interruption, TRUE)) return BRIO_OK;
    return brio_fail(error, BRIO_ERROR_LIMIT, "cannot watch for Ctrl-C");
}
