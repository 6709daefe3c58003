/* Between Brio's UTF-8 and errno, and the UTF-16 and error codes of the Windows API. */
#ifndef BRIO_WINDOWS_LIBC_WIDE_H
#define BRIO_WINDOWS_LIBC_WIDE_H

#include "windows/libc/posix.h"

#include <stdbool.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#define EBADNAME 200 /* an errno for a name such as "aux.png" or "what?.png" */

typedef struct wide_path {
    wchar_t text[PATH_MAX + 8];
    unsigned device; /* S_IFCHR for NUL, S_IFIFO for a named pipe, else 0 */
} wide_path;

/* The absolute path in the form that has no limit on its length. False leaves errno. */
bool brio_widen_path(const char *path, wide_path *out);
/* The other way, with forward slashes. False leaves errno. */
bool brio_narrow_path(const wchar_t *path, char *out, size_t size);

/* The caller frees the result, which is NULL if memory ran out. */
wchar_t *brio_widen(const char *text);
char *brio_narrow(const wchar_t *text);

/* Sets errno from GetLastError, and returns -1. */
int brio_fail_as_windows_did(void);

/* Whether to repeat a call that has just failed because the file is in use, after a pause. Virus scanners and the
 * search index open each new file for a moment. Start *tries at 0. */
bool brio_wait_for_file(int *tries);

/* As CreateFileW, but others may still read, write, rename and remove the file. NULL leaves errno. */
HANDLE brio_open_handle(const wide_path *path, DWORD rights, DWORD creation, DWORD flags);
HANDLE brio_handle_of(int descriptor);

/* Fills in the six last letters of a pattern for mkstemp or mkdtemp until `make` succeeds or fails for good. */
int brio_make_unique(char *pattern, int (*make)(const char *path));

#endif
