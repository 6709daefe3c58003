/* Opening, renaming and removing files. */
#include "windows/libc/wide.h"

static DWORD creation_for(int flags) {
    if (!(flags & O_CREAT)) return flags & O_TRUNC ? TRUNCATE_EXISTING : OPEN_EXISTING;
    return flags & O_EXCL ? CREATE_NEW : flags & O_TRUNC ? CREATE_ALWAYS : OPEN_ALWAYS;
}

static bool is_folder(const wide_path *path) {
    DWORD attributes = GetFileAttributesW(path->text);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
}

int open(const char *path, int flags, ...) {
    wide_path wide;
    if (!brio_widen_path(path, &wide)) return -1;
    DWORD rights = (flags & O_WRONLY ? 0 : GENERIC_READ) | (flags & (O_WRONLY | O_RDWR) ? GENERIC_WRITE : 0);
    HANDLE file = brio_open_handle(&wide, rights, creation_for(wide.device ? 0 : flags), FILE_ATTRIBUTE_NORMAL);
    if (!file) {
        if (errno == EACCES && is_folder(&wide)) errno = flags & O_EXCL ? EEXIST : EISDIR;
        return -1;
    }
    int descriptor = _open_osfhandle((intptr_t)file, (flags & O_APPEND) | O_BINARY | O_NOINHERIT);
    if (descriptor < 0) CloseHandle(file);
    return descriptor;
}

FILE *fopen(const char *path, const char *mode) {
    bool both = strchr(mode, '+');
    int flags = both ? O_RDWR : *mode == 'r' ? O_RDONLY : O_WRONLY;
    if (*mode != 'r') flags |= O_CREAT | (*mode == 'a' ? O_APPEND : O_TRUNC) | (strchr(mode, 'x') ? O_EXCL : 0);
    int descriptor = open(path, flags);
    if (descriptor < 0) return NULL;
    FILE *file = fdopen(descriptor, (const char[]){*mode, 'b', both ? '+' : '\0', '\0'});
    if (!file) close(descriptor);
    return file;
}

int access(const char *path, int mode) {
    wide_path wide;
    if (!brio_widen_path(path, &wide)) return -1;
    DWORD rights = (mode & R_OK ? FILE_READ_DATA : 0U) | (mode & W_OK ? FILE_WRITE_DATA | DELETE : 0U);
    HANDLE file = brio_open_handle(&wide, rights, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
    return file && CloseHandle(file) ? 0 : -1;
}

/* To replace a file that is open is refused as if there were no right to it. */
int rename(const char *from, const char *to) {
    wide_path old_name, new_name;
    if (!brio_widen_path(from, &old_name) || !brio_widen_path(to, &new_name)) return -1;
    int tries = 0;
    do {
        if (MoveFileExW(old_name.text, new_name.text, MOVEFILE_REPLACE_EXISTING)) return 0;
        brio_fail_as_windows_did();
    } while ((errno == EBUSY || errno == EACCES) && brio_wait_for_file(&tries));
    return -1;
}

int link(const char *from, const char *to) {
    wide_path old_name, new_name;
    if (!brio_widen_path(from, &old_name) || !brio_widen_path(to, &new_name)) return -1;
    return CreateHardLinkW(new_name.text, old_name.text, NULL) ? 0 : brio_fail_as_windows_did();
}

int unlink(const char *path) {
    wide_path wide;
    if (!brio_widen_path(path, &wide)) return -1;
    int tries = 0;
    do {
        if (DeleteFileW(wide.text)) return 0;
        brio_fail_as_windows_did();
    } while (errno == EBUSY && brio_wait_for_file(&tries));
    return -1;
}

static int make_new_file(const char *path) {
    return open(path, O_RDWR | O_CREAT | O_EXCL);
}

int mkstemp(char *pattern) {
    return brio_make_unique(pattern, make_new_file);
}

ssize_t pwrite(int descriptor, const void *bytes, size_t size, off_t offset) {
    OVERLAPPED place = {.Offset = (DWORD)offset, .OffsetHigh = (DWORD)(offset >> 32)};
    DWORD count;
    if (WriteFile(brio_handle_of(descriptor), bytes, size < INT_MAX ? (DWORD)size : INT_MAX, &count, &place))
        return count;
    return brio_fail_as_windows_did();
}

int flock(int descriptor, int operation) {
    (void)operation;
    const DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY;
    return LockFileEx(brio_handle_of(descriptor), flags, 0, 1, 0, &(OVERLAPPED){0}) ? 0 : brio_fail_as_windows_did();
}

/* The C library's own takes NUL for a terminal too. */
int isatty(int descriptor) {
    return GetConsoleMode(brio_handle_of(descriptor), &(DWORD){0}) != 0;
}
