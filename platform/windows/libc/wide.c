#include "windows/libc/wide.h"

#include "base/path.h"

#include <brio/math.h>

#include <strings.h>

#define LONG_FORM L"\\\\?\\"
#define LONG_FORM_OF_SHARE L"\\\\?\\UNC"
#define LENGTH_OF(literal) (sizeof(literal) / sizeof *(literal)-1)

static bool fail_with(int code) {
    errno = code;
    return false;
}

/* These are devices in every folder and with any extension. */
static bool is_reserved(const char *name) {
    static const char *const devices[] = {"con", "prn", "aux", "nul", "conin$", "conout$"};
    size_t length = strcspn(name, "./\\");
    while (length > 0 && name[length - 1] == ' ') length--;
    for (size_t i = 0; i < sizeof devices / sizeof *devices; i++) {
        if (length == strlen(devices[i]) && strncasecmp(name, devices[i], length) == 0) return true;
    }
    bool is_port = strncasecmp(name, "com", 3) == 0 || strncasecmp(name, "lpt", 3) == 0;
    return is_port && length == 4 && name[3] >= '1' && name[3] <= '9';
}

/* After a colon comes a hidden stream of the file before it, and "C:name" depends on a folder that nobody sees. */
static bool has_allowed_names(const char *path) {
    const char *at = path + brio_root_length(path);
    if (strpbrk(at, "<>:\"|?*")) return false;
    for (; *at; at += strcspn(at, BRIO_SEPARATORS), at += strspn(at, BRIO_SEPARATORS)) {
        if (is_reserved(at)) return false;
    }
    return true;
}

static unsigned device_of(const char *path) {
    if (strcasecmp(path, "nul") == 0) return S_IFCHR;
    return strncasecmp(path, "//./pipe/", strlen("//./pipe/")) == 0 ? S_IFIFO : 0;
}

bool brio_widen_path(const char *path, wide_path *out) {
    char plain[PATH_MAX];
    wchar_t given[PATH_MAX], whole[PATH_MAX];
    if (!*path) return fail_with(ENOENT);
    if (snprintf(plain, sizeof plain, "%s%s", path, brio_has_drive(path) && !path[2] ? "/" : "") >= PATH_MAX)
        return fail_with(ENAMETOOLONG);
    brio_use_slashes(plain);
    if (strcmp(plain, "/dev/null") == 0) strcpy(plain, "nul");
    out->device = device_of(plain);
    if (!out->device && !has_allowed_names(plain)) return fail_with(EBADNAME);
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, plain, -1, given, PATH_MAX)) return fail_with(EBADNAME);
    DWORD length = GetFullPathNameW(given, PATH_MAX, whole, NULL);
    if (length == 0 || length >= PATH_MAX) return fail_with(length ? ENAMETOOLONG : EBADNAME);
    bool has_drive = whole[1] == L':', is_share = !has_drive && whole[2] != L'.' && whole[2] != L'?';
    wcscpy(out->text, has_drive ? LONG_FORM : is_share ? LONG_FORM_OF_SHARE : L"");
    wcscat(out->text, whole + is_share);
    return true;
}

bool brio_narrow_path(const wchar_t *path, char *out, size_t size) {
    bool is_share = wcsncmp(path, LONG_FORM_OF_SHARE L"\\", LENGTH_OF(LONG_FORM_OF_SHARE) + 1) == 0;
    if (is_share) {
        path += LENGTH_OF(LONG_FORM_OF_SHARE) - 1; /* its last letter becomes the first of two slashes */
    } else if (wcsncmp(path, LONG_FORM, LENGTH_OF(LONG_FORM)) == 0) {
        path += LENGTH_OF(LONG_FORM);
    }
    if (!WideCharToMultiByte(CP_UTF8, 0, path, -1, out, (int)size, NULL, NULL)) return fail_with(ENAMETOOLONG);
    if (is_share) *out = '/';
    brio_use_slashes(out);
    return true;
}

wchar_t *brio_widen(const char *text) {
    int length = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = calloc((size_t)length + 1, sizeof *wide);
    if (wide) MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, length);
    return wide;
}

char *brio_narrow(const wchar_t *text) {
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = calloc((size_t)size + 1, 1);
    if (narrow) WideCharToMultiByte(CP_UTF8, 0, text, -1, narrow, size, NULL, NULL);
    return narrow;
}

static int errno_for(DWORD code) {
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_BAD_PATHNAME:
    case ERROR_DELETE_PENDING:
    case ERROR_NOT_READY: return ENOENT;
    case ERROR_ACCESS_DENIED: return EACCES;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_SHARING_VIOLATION: return EBUSY;
    case ERROR_LOCK_VIOLATION: return EWOULDBLOCK;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_INVALID_NAME: return EBADNAME;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_DIR_NOT_EMPTY: return ENOTEMPTY;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_NOT_SAME_DEVICE: return EXDEV;
    case ERROR_NOT_ENOUGH_MEMORY:
    case ERROR_OUTOFMEMORY: return ENOMEM;
    case ERROR_BAD_EXE_FORMAT: return ENOEXEC;
    default: return EIO;
    }
}

int brio_fail_as_windows_did(void) {
    errno = errno_for(GetLastError());
    return -1;
}

bool brio_wait_for_file(int *tries) {
    enum { MAX_TRIES = 10 }; /* a second in all */
    if (*tries == MAX_TRIES) return false;
    Sleep(1U << (*tries)++);
    return true;
}

HANDLE brio_open_handle(const wide_path *path, DWORD rights, DWORD creation, DWORD flags) {
    const DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
    int tries = 0;
    do {
        HANDLE file = CreateFileW(path->text, rights, sharing, NULL, creation, flags, NULL);
        if (file != INVALID_HANDLE_VALUE) return file;
        brio_fail_as_windows_did();
    } while (errno == EBUSY && brio_wait_for_file(&tries));
    return NULL;
}

HANDLE brio_handle_of(int descriptor) {
    return (HANDLE)_get_osfhandle(descriptor);
}

int brio_make_unique(char *pattern, int (*make)(const char *path)) {
    enum { LETTERS = 6, MAX_TRIES = 100 };
    LARGE_INTEGER now;
    QueryPerformanceCounter(&now);
    uint64_t seed = brio_hash(GetCurrentThreadId(), (uint64_t)now.QuadPart);
    for (uint64_t tries = 0;; tries++) {
        uint64_t bits = brio_hash(seed, tries);
        for (char *at = pattern + strlen(pattern) - LETTERS; *at; bits /= 36)
            *at++ = "0123456789abcdefghijklmnopqrstuvwxyz"[bits % 36];
        int made = make(pattern);
        if (made >= 0 || errno != EEXIST || tries == MAX_TRIES) return made;
    }
}
