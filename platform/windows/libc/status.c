/* What a path leads to. A file's volume and index tell it from others, whatever the letter case, short name or link. */
#include "windows/libc/wide.h"

static struct timespec time_of(LARGE_INTEGER time) {
    const int64_t per_second = 10000000, seconds_to_1970 = 11644473600;
    return (struct timespec){time.QuadPart / per_second - seconds_to_1970, (long)(time.QuadPart % per_second * 100)};
}

/* Other reparse points, such as the files of a cloud drive, stand for themselves. */
static bool is_link(HANDLE file) {
    FILE_ATTRIBUTE_TAG_INFO info;
    return GetFileInformationByHandleEx(file, FileAttributeTagInfo, &info, sizeof info) &&
           info.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT && IsReparseTagNameSurrogate(info.ReparseTag);
}

static int describe(HANDLE file, struct stat *out) {
    DWORD type = GetFileType(file);
    *out = (struct stat){.st_mode = type == FILE_TYPE_PIPE ? S_IFIFO : S_IFCHR};
    if (type != FILE_TYPE_DISK) return 0;
    BY_HANDLE_FILE_INFORMATION info;
    FILE_BASIC_INFO times;
    if (!GetFileInformationByHandle(file, &info) ||
        !GetFileInformationByHandleEx(file, FileBasicInfo, &times, sizeof times))
        return brio_fail_as_windows_did();
    unsigned kind = info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? S_IFDIR : S_IFREG;
    *out = (struct stat){.st_dev = info.dwVolumeSerialNumber,
                         .st_ino = (uint64_t)info.nFileIndexHigh << 32 | info.nFileIndexLow,
                         .st_mode = kind | (info.dwFileAttributes & FILE_ATTRIBUTE_HIDDEN ? 0700 : 0777),
                         .st_size = (int64_t)info.nFileSizeHigh << 32 | info.nFileSizeLow,
                         .st_mtim = time_of(times.LastWriteTime),
                         .st_ctim = time_of(times.ChangeTime)};
    return 0;
}

static HANDLE open_to_ask(const wide_path *path, DWORD flags) {
    return brio_open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags);
}

static int describe_path(const char *path, bool follow, struct stat *out) {
    wide_path wide;
    if (!brio_widen_path(path, &wide)) return -1;
    *out = (struct stat){.st_mode = wide.device};
    if (wide.device) return 0; /* to open a pipe would use up its connection */
    HANDLE file = open_to_ask(&wide, follow ? 0 : FILE_FLAG_OPEN_REPARSE_POINT);
    if (!file) return -1;
    int result = describe(file, out);
    if (!follow && is_link(file)) out->st_mode = S_IFLNK | 0777;
    CloseHandle(file);
    return result;
}

int stat(const char *path, struct stat *out) {
    return describe_path(path, true, out);
}

int lstat(const char *path, struct stat *out) {
    return describe_path(path, false, out);
}

int fstat(int descriptor, struct stat *out) {
    return describe(brio_handle_of(descriptor), out);
}

char *realpath(const char *path, char *out) {
    wide_path wide;
    HANDLE file = brio_widen_path(path, &wide) ? open_to_ask(&wide, 0) : NULL;
    if (!file) return NULL;
    wchar_t final[PATH_MAX];
    DWORD length = GetFinalPathNameByHandleW(file, final, PATH_MAX, VOLUME_NAME_DOS);
    CloseHandle(file);
    char narrow[PATH_MAX];
    /* The drivers of some virtual drives have no answer. */
    if (!brio_narrow_path(length > 0 && length < PATH_MAX ? final : wide.text, narrow, sizeof narrow)) return NULL;
    return out ? memcpy(out, narrow, strlen(narrow) + 1) : strdup(narrow);
}

ssize_t readlink(const char *path, char *out, size_t size) {
    struct stat entry;
    char target[PATH_MAX];
    errno = EINVAL;
    if (lstat(path, &entry) != 0 || !S_ISLNK(entry.st_mode) || !realpath(path, target)) return -1;
    size_t length = strnlen(target, size);
    memcpy(out, target, length);
    return (ssize_t)length;
}
