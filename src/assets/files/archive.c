/* Files in a zip, which minizip reads from memory. The list of entries is checked whole when the archive is opened,
 * and an entry is inflated only when it is read. */
#include "assets/files/read.h"
#include "assets/files/tree.h"
#include "assets/files/zip_name.h"
#include "base/error.h"

#include <string.h>
#include <strings.h>
#include <unzip.h>

enum { FLAG_ENCRYPTED = 1, METHOD_STORED = 0, SYSTEM_UNIX = 3, SYSTEM_MACOS = 19 };
enum { MODE_TYPE = 0170000, MODE_LINK = 0120000 };

typedef struct archive {
    brio_tree tree; /* an entry's place is that of its header in the central directory */
    const uint8_t *bytes;
    size_t size;
    char *owned; /* the bytes, unless they are borrowed */
} archive;

/* minizip's idea of an open file. Each read has its own, so that threads can share an archive. */
typedef struct cursor {
    const archive *zip;
    uint64_t at;
} cursor;

static voidpf cursor_open(voidpf user, const void *name, int mode) {
    (void)name, (void)mode;
    return user;
}

static uLong cursor_read(voidpf user, voidpf stream, void *bytes, uLong size) {
    (void)user;
    cursor *file = stream;
    if (size > file->zip->size - file->at) size = (uLong)(file->zip->size - file->at);
    memcpy(bytes, file->zip->bytes + file->at, size);
    file->at += size;
    return size;
}

static ZPOS64_T cursor_tell(voidpf user, voidpf stream) {
    (void)user;
    return ((cursor *)stream)->at;
}

static long cursor_seek(voidpf user, voidpf stream, ZPOS64_T offset, int origin) {
    (void)user;
    cursor *file = stream;
    offset += origin == ZLIB_FILEFUNC_SEEK_END ? file->zip->size : origin == ZLIB_FILEFUNC_SEEK_CUR ? file->at : 0;
    if (offset > file->zip->size) return -1;
    file->at = offset;
    return 0;
}

static int cursor_succeed(voidpf user, voidpf stream) {
    (void)user, (void)stream;
    return 0;
}

static unzFile open_zip(cursor *file) {
    zlib_filefunc64_def functions = {cursor_open, cursor_read,    NULL,           cursor_tell,
                                     cursor_seek, cursor_succeed, cursor_succeed, file};
    return unzOpen2_64("", &functions);
}

static brio_result damaged(brio_error *error) {
    return BRIO_FAIL(error, BRIO_ERROR_FILE, "the archive is damaged, or cut short");
}

/* minizip gives no more than the size that the entry states, and compares the checksum once it has given all of it. */
static brio_result archive_read(void *user, const char *path, void *bytes, size_t *size, brio_error *error) {
    cursor file = {.zip = user};
    const brio_tree_entry *entry;
    BRIO_TRY(brio_tree_find_file(&file.zip->tree, path, &entry, error));
    if (*size > entry->size) *size = entry->size;
    if (*size == 0) return BRIO_OK;
    unzFile zip = open_zip(&file);
    if (!zip) return BRIO_NO_MEMORY(error); /* it has been opened before */
    bool whole = unzGoToFilePos64(zip, &(unz64_file_pos){.pos_in_zip_directory = entry->place}) == UNZ_OK &&
                 unzOpenCurrentFile(zip) == UNZ_OK && unzReadCurrentFile(zip, bytes, (unsigned)*size) == (int)*size &&
                 unzCloseCurrentFile(zip) == UNZ_OK;
    unzClose(zip);
    return whole ? BRIO_OK : BRIO_FAIL(error, BRIO_ERROR_FILE, "its bytes in the archive are damaged");
}

static void archive_close(void *user) {
    archive zip = *(archive *)user;
    brio_tree_release(&zip.tree);
    brio_free(&zip.tree.allocator, zip.owned);
    brio_free(&zip.tree.allocator, user);
}

static bool is_from_unix(const unz_file_info64 *info) {
    return info->version >> 8 == SYSTEM_UNIX || info->version >> 8 == SYSTEM_MACOS;
}

static brio_result check_entry(const unz_file_info64 *info, const char *name, brio_error *error) {
    if (info->flag & FLAG_ENCRYPTED)
        return BRIO_FAIL(error, BRIO_ERROR_FILE, "%.200s is encrypted; make the archive without a password", name);
    if (is_from_unix(info) && (info->external_fa >> 16 & MODE_TYPE) == MODE_LINK)
        return BRIO_FAIL(error, BRIO_ERROR_FILE, "%.200s is a symbolic link; put the file itself in the archive", name);
    if (info->compression_method == METHOD_STORED || info->compression_method == Z_DEFLATED) return BRIO_OK;
    return BRIO_FAIL(error, BRIO_ERROR_FILE, "%.200s is compressed by method %lu; make the archive with Deflate", name,
                     info->compression_method);
}

static uint64_t unpacked_limit(const archive *zip) {
    uint64_t limit = (uint64_t)zip->size * BRIO_MAX_ARCHIVE_RATIO;
    if (limit < BRIO_SMALL_ARCHIVE_BYTES) return BRIO_SMALL_ARCHIVE_BYTES;
    return limit < BRIO_MAX_FILE_BYTES ? limit : BRIO_MAX_FILE_BYTES;
}

/* `room` is how many more bytes the archive may unpack to. */
static brio_result add_entry(archive *self, unzFile zip, uint64_t *room, brio_error *error) {
    unz_file_info64 info;
    unz64_file_pos place;
    char stored[BRIO_MAX_PATH], name[BRIO_ZIP_NAME_BYTES];
    uint8_t extra[2 * BRIO_MAX_PATH];
    if (unzGetCurrentFileInfo64(zip, &info, stored, sizeof stored, extra, sizeof extra, NULL, 0) != UNZ_OK ||
        unzGetFilePos64(zip, &place) != UNZ_OK) {
        return damaged(error);
    }
    if (info.size_filename >= sizeof stored)
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "a name is longer than the limit of %d bytes", BRIO_MAX_PATH - 1);
    if (strlen(stored) != info.size_filename) return damaged(error);
    size_t extra_size = info.size_file_extra < sizeof extra ? info.size_file_extra : sizeof extra;
    brio_zip_name(stored, is_from_unix(&info), extra, extra_size, name);
    BRIO_TRY(check_entry(&info, name, error));
    if (info.uncompressed_size > *room) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT,
                         "it unpacks to more than the limit of %d MB for an archive of its size",
                         (int)(unpacked_limit(self) >> 20));
    }
    *room -= info.uncompressed_size;
    return brio_tree_add(&self->tree, name, (size_t)info.uncompressed_size, place.pos_in_zip_directory, error);
}

static brio_result add_entries(archive *self, unzFile zip, brio_error *error) {
    unz_global_info64 whole;
    if (unzGetGlobalInfo64(zip, &whole) != UNZ_OK || whole.number_entry == 0) return damaged(error);
    if (whole.number_entry > BRIO_MAX_ARCHIVE_ENTRIES)
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "it has more than the limit of %d entries", BRIO_MAX_ARCHIVE_ENTRIES);
    uint64_t room = unpacked_limit(self);
    for (uint64_t i = 0; i < whole.number_entry; i++) {
        if ((i == 0 ? unzGoToFirstFile(zip) : unzGoToNextFile(zip)) != UNZ_OK) return damaged(error);
        BRIO_TRY(add_entry(self, zip, &room, error));
    }
    return brio_tree_sort(&self->tree, error);
}

/* Compressing a folder puts that folder in the archive, often beside others such as __MACOSX. */
static void find_top(brio_tree *tree) {
    const brio_tree_entry *found = NULL;
    size_t count = 0;
    for (size_t i = 0; i < tree->count; i++) {
        const char *path = tree->entries[i].path, *slash = strchr(path, '/');
        if (strcasecmp(slash ? slash + 1 : path, "main.lua") != 0) continue;
        if (!slash) return;
        found = &tree->entries[i];
        count++;
    }
    if (count == 1) brio_tree_descend(tree, found, strcspn(found->path, "/") + 1);
}

static brio_result read_directory(archive *self, brio_error *error) {
    const char *start = (const char *)self->bytes;
    if (self->size == 0) return BRIO_FAIL(error, BRIO_ERROR_FILE, "the file is empty");
    if (self->size > BRIO_MAX_FILE_BYTES)
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "it is larger than the limit of %d MB", BRIO_MAX_FILE_BYTES >> 20);
    if (brio_bytes_start_with(start, self->size, "PK\5\6"))
        return BRIO_FAIL(error, BRIO_ERROR_FILE, "the archive is empty");
    cursor file = {.zip = self};
    unzFile zip = open_zip(&file);
    if (!zip && brio_bytes_start_with(start, self->size, "PK")) return damaged(error);
    if (!zip) return BRIO_FAIL(error, BRIO_ERROR_FILE, "it is not a zip archive");
    brio_result result = add_entries(self, zip, error);
    unzClose(zip);
    if (result == BRIO_OK) find_top(&self->tree);
    return result;
}

brio_result brio_files_open_archive(const void *bytes, size_t size, const brio_allocator *allocator, brio_files *out,
                                    brio_error *error) {
    *out = (brio_files){0};
    if (!bytes) return BRIO_INVALID(error, "the archive's bytes are NULL");
    brio_tree tree = {.allocator = allocator ? *allocator : (brio_allocator){0}, .noun = "the archive"};
    archive *self = brio_allocate(&tree.allocator, 1, sizeof *self);
    if (!self) return BRIO_NO_MEMORY(error);
    *self = (archive){.tree = tree, .bytes = bytes, .size = size};
    *out = (brio_files){brio_tree_status, archive_read, brio_tree_list, archive_close, self};
    brio_result result = read_directory(self, error);
    if (result != BRIO_OK) brio_files_close(out);
    return result;
}

brio_result brio_files_load_archive(const brio_files *from, const char *path, const brio_allocator *allocator,
                                    brio_files *out, brio_error *error) {
    char *bytes;
    size_t size;
    *out = (brio_files){0};
    BRIO_TRY(brio_files_read(from, path, BRIO_MAX_FILE_BYTES, allocator, &bytes, &size, error));
    brio_result result = brio_files_open_archive(bytes, size, allocator, out, error);
    if (result == BRIO_OK) {
        ((archive *)out->user)->owned = bytes;
        return BRIO_OK;
    }
    brio_free(allocator, bytes);
    return BRIO_FAIL_WITHIN(error, result, "cannot read %.200s", path);
}

bool brio_is_archive_path(const char *path) {
    const char *extension = strrchr(path, '.');
    return extension && (strcasecmp(extension, ".brio") == 0 || strcasecmp(extension, ".zip") == 0);
}
