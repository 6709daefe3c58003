/* Listing, making and removing folders. */
#include "windows/libc/wide.h"

struct DIR {
    HANDLE search; /* invalid for the root of an empty drive, which has not even "." */
    WIN32_FIND_DATAW next;
    bool has_next;
    struct dirent entry;
};

DIR *opendir(const char *path) {
    wide_path wide;
    DIR *folder = brio_widen_path(path, &wide) ? calloc(1, sizeof *folder) : NULL;
    if (!folder) return NULL;
    wcscat(wide.text, wide.text[wcslen(wide.text) - 1] == L'\\' ? L"*" : L"\\*");
    folder->search = FindFirstFileExW(wide.text, FindExInfoBasic, &folder->next, FindExSearchNameMatch, NULL, 0);
    folder->has_next = folder->search != INVALID_HANDLE_VALUE;
    if (folder->has_next || GetLastError() == ERROR_FILE_NOT_FOUND) return folder;
    brio_fail_as_windows_did();
    free(folder);
    return NULL;
}

struct dirent *readdir(DIR *folder) {
    if (!folder->has_next) return NULL;
    brio_narrow_path(folder->next.cFileName, folder->entry.d_name, sizeof folder->entry.d_name);
    folder->has_next = FindNextFileW(folder->search, &folder->next);
    return &folder->entry;
}

int closedir(DIR *folder) {
    if (folder->search != INVALID_HANDLE_VALUE) FindClose(folder->search);
    free(folder);
    return 0;
}

int mkdir(const char *path, int mode) {
    (void)mode;
    wide_path wide;
    if (!brio_widen_path(path, &wide)) return -1;
    if (CreateDirectoryW(wide.text, NULL)) return 0;
    brio_fail_as_windows_did();
    /* The root of a drive is refused for lack of rights. */
    if (GetFileAttributesW(wide.text) != INVALID_FILE_ATTRIBUTES) errno = EEXIST;
    return -1;
}

static int make_hidden_folder(const char *path) {
    wide_path wide;
    if (mkdir(path, 0700) != 0) return -1;
    if (brio_widen_path(path, &wide)) SetFileAttributesW(wide.text, FILE_ATTRIBUTE_HIDDEN);
    return 0;
}

char *mkdtemp(char *pattern) {
    return brio_make_unique(pattern, make_hidden_folder) == 0 ? pattern : NULL;
}

int rmdir(const char *path) {
    wide_path wide;
    if (!brio_widen_path(path, &wide)) return -1;
    return RemoveDirectoryW(wide.text) ? 0 : brio_fail_as_windows_did();
}
