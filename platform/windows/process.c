#include "native/process.h"

#include "windows/libc/wide.h"

#include <shellapi.h>

/* Those that main was given have lost every letter that the local code page lacks. */
static bool read_arguments(int *count, char ***words) {
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    *words = wide ? calloc((size_t)*count + 1, sizeof **words) : NULL;
    bool read = *words != NULL;
    for (int i = 0; read && i < *count; i++) read = ((*words)[i] = brio_narrow(wide[i])) != NULL;
    LocalFree(wide);
    return read;
}

bool process_start(int *count, char ***words) {
    SetErrorMode(SEM_FAILCRITICALERRORS); /* a drive without a disk is an error, and no dialog */
    SetDllDirectoryW(L"");                /* no library is looked for in the working folder, which may be a scene's */
    FILE *const streams[] = {stdin, stdout, stderr};
    for (int i = 0; i < 3; i++) {
        if (fileno(streams[i]) >= 0) _setmode(fileno(streams[i]), O_BINARY);
    }
    return read_arguments(count, words);
}

bool process_own_path(char *out, size_t size) {
    wchar_t path[PATH_MAX];
    DWORD length = GetModuleFileNameW(NULL, path, PATH_MAX);
    return length > 0 && length < PATH_MAX && brio_narrow_path(path, out, size);
}

int process_terminal_columns(void) {
    CONSOLE_SCREEN_BUFFER_INFO screen;
    return GetConsoleScreenBufferInfo(GetStdHandle(STD_ERROR_HANDLE), &screen) ? screen.dwSize.X : 0;
}
