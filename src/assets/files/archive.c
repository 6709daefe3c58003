/* Files in a zip, which libzip reads from memory. The list of entries is checked whole when the archive is opened, and
 * an entry is inflated only when it is read. */
#include "assets/files/read.h"
#include "assets/files/tree.h"
#include "base/error.h"

#include <string.h>
#include <strings.h>
#include <zip.h>

enum { MODE_TYPE = 0170000, MODE_LINK = 0120000 };

typedef struct archive {
    brio_tree tree; /* an entry's place is libzip's index */
    zip_t *zip;
    size_t size;
    char *owned; /* the bytes, unless they are borrowed */
} archive;

static brio_result damaged(brio_error *error) {
    return BRIO_FAIL(error, BRIO_ERROR_FILE, "the archive is damaged, or cut short");
}

static brio_result archive_read(void *user, const char *path, void *bytes, size_t *size, brio_error *error) {
    const archive *self = user;
    const brio_tree_entry *entry;
    BRIO_TRY(brio_tree_find_file(&self->tree, path, &entry, error));
    if (*size > entry->size) *size = entry->size;
    zip_file_t *file = zip_fopen_index(self->zip, entry->place, 0);
    bool whole = file && zip_fread(file, bytes, *size) == (zip_int64_t)*size;
    /* The checksum is compared at the end, and an entry that goes on past its stated size is inflated no further. */
    if (whole && *size == entry->size) whole = zip_fread(file, &(char){0}, 1) == 0;
    if (file) zip_fclose(file);
    return whole ? BRIO_OK : BRIO_FAIL(error, BRIO_ERROR_FILE, "its bytes in the archive are damaged");
}

static void archive_close(void *user) {
    archive self = *(archive *)user;
    if (self.zip) zip_discard(self.zip);
    brio_tree_release(&self.tree);
    brio_free(&self.tree.allocator, self.owned);
    brio_free(&self.tree.allocator, user);
}

static bool is_link(zip_t *zip, zip_uint64_t index) {
    zip_uint8_t system;
    zip_uint32_t attributes;
    return zip_file_get_external_attributes(zip, index, 0, &system, &attributes) == 0 &&
           (system == ZIP_OPSYS_UNIX || system == ZIP_OPSYS_OS_X) && (attributes >> 16 & MODE_TYPE) == MODE_LINK;
}

/* Other methods are refused even where libzip has them, so that an archive that opens here opens everywhere. */
static brio_result check_entry(zip_t *zip, const zip_stat_t *entry, brio_error *error) {
    const char *name = entry->name;
    if (entry->encryption_method != ZIP_EM_NONE)
        return BRIO_FAIL(error, BRIO_ERROR_FILE, "%.200s is encrypted; make the archive without a password", name);
    if (is_link(zip, entry->index))
        return BRIO_FAIL(error, BRIO_ERROR_FILE, "%.200s is a symbolic link; put the file itself in the archive", name);
    if (entry->comp_method == ZIP_CM_STORE || entry->comp_method == ZIP_CM_DEFLATE) return BRIO_OK;
    return BRIO_FAIL(error, BRIO_ERROR_FILE, "%.200s is compressed by method %d; make the archive with Deflate", name,
                     entry->comp_method);
}

static uint64_t unpacked_limit(const archive *self) {
    uint64_t limit = (uint64_t)self->size * BRIO_MAX_ARCHIVE_RATIO;
    if (limit < BRIO_SMALL_ARCHIVE_BYTES) return BRIO_SMALL_ARCHIVE_BYTES;
    return limit < BRIO_MAX_FILE_BYTES ? limit : BRIO_MAX_FILE_BYTES;
}

static brio_result add_entries(archive *self, brio_error *error) {
    zip_int64_t count = zip_get_num_entries(self->zip, 0);
    if (count <= 0) return BRIO_FAIL(error, BRIO_ERROR_FILE, "the archive is empty");
    if (count > BRIO_MAX_ARCHIVE_ENTRIES)
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "it has more than the limit of %d entries", BRIO_MAX_ARCHIVE_ENTRIES);
    uint64_t room = unpacked_limit(self);
    for (zip_uint64_t i = 0; i < (zip_uint64_t)count; i++) {
        zip_stat_t entry;
        if (zip_stat_index(self->zip, i, ZIP_FL_ENC_GUESS, &entry) != 0) return damaged(error);
        BRIO_TRY(check_entry(self->zip, &entry, error));
        if (entry.size > room) {
            return BRIO_FAIL(error, BRIO_ERROR_LIMIT,
                             "it unpacks to more than the limit of %d MB for an archive of its size",
                             (int)(unpacked_limit(self) >> 20));
        }
        room -= entry.size;
        BRIO_TRY(brio_tree_add(&self->tree, entry.name, (size_t)entry.size, i, error));
    }
    return brio_tree_sort(&self->tree, error);
}

/* Compressing a folder puts that folder in the archive, often beside others such as __MACOSX. */
static void find_top(brio_tree *tree) {
    const brio_tree_entry *found = NULL;
    size_t count = 0;
    for (size_t i = 0; i < tree->count; i++) {
        const char *path = tree->entries[i].path, *slash = strchr(path, '/');
        if (strcmp(path, "brio.json") == 0) return; /* it says where the scene is */
        if (strcasecmp(slash ? slash + 1 : path, "main.lua") != 0) continue;
        if (!slash) return;
        found = &tree->entries[i];
        count++;
    }
    if (count == 1) brio_tree_descend(tree, found, strcspn(found->path, "/") + 1);
}

static brio_result read_directory(archive *self, const void *bytes, brio_error *error) {
    if (self->size == 0) return BRIO_FAIL(error, BRIO_ERROR_FILE, "the file is empty");
    if (self->size > BRIO_MAX_FILE_BYTES)
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "it is larger than the limit of %d MB", BRIO_MAX_FILE_BYTES >> 20);
    zip_source_t *source = zip_source_buffer_create(bytes, self->size, 0, NULL);
    if (!source) return BRIO_NO_MEMORY(error);
    self->zip = zip_open_from_source(source, ZIP_RDONLY, NULL);
    if (!self->zip) {
        zip_source_free(source);
        if (brio_bytes_start_with(bytes, self->size, "PK")) return damaged(error);
        return BRIO_FAIL(error, BRIO_ERROR_FILE, "it is not a zip archive");
    }
    BRIO_TRY(add_entries(self, error));
    find_top(&self->tree);
    return BRIO_OK;
}

brio_result brio_files_open_archive(const void *bytes, size_t size, const brio_allocator *allocator, brio_files *out,
                                    brio_error *error) {
    *out = (brio_files){0};
    if (!bytes) return BRIO_INVALID(error, "the archive's bytes are NULL");
    brio_tree tree = {.allocator = allocator ? *allocator : (brio_allocator){0}, .noun = "the archive"};
    archive *self = brio_allocate(&tree.allocator, 1, sizeof *self);
    if (!self) return BRIO_NO_MEMORY(error);
    *self = (archive){.tree = tree, .size = size};
    *out = (brio_files){brio_tree_status, archive_read, brio_tree_list, archive_close, self};
    brio_result result = read_directory(self, bytes, error);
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
