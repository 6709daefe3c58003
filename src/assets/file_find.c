#include <brio/file.h>

#include "base/error.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static bool exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0;
}

/* Gives `name`, the last part of `path`, the letter case that it has in its folder. Returns how many names match. */
static int adopt_case(char *path, char *name) {
    char first = *name;
    *name = '\0';
    DIR *folder = opendir(name == path ? "." : path);
    *name = first;
    if (!folder) return 0;
    int matches = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strcasecmp(entry->d_name, name) == 0 && ++matches == 1) memcpy(name, entry->d_name, strlen(name));
    }
    closedir(folder);
    return matches;
}

brio_result brio_file_find(const char *beside, const char *name, brio_found_file *out, brio_error *error) {
    if (!name) return BRIO_INVALID(error, "the file's name is NULL");
    const char *slash = beside && name[0] != '/' ? strrchr(beside, '/') : NULL;
    size_t folder = slash ? (size_t)(slash + 1 - beside) : 0;
    brio_found_file found = {.exists = true};
    if (folder + strlen(name) >= sizeof found.path) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "the path of %.60s... is too long; the limit is %zu bytes", name,
                         sizeof found.path - 1);
    }
    (void)snprintf(found.path, sizeof found.path, "%.*s%s", (int)folder, slash ? beside : "", name);
    *out = found;
    out->exists = exists(out->path);
    if (out->exists) return BRIO_OK;
    for (char *part = found.path + folder, *end;; part = end + 1) {
        end = part + strcspn(part, "/\\");
        bool last = *end == '\0';
        *end = '\0';
        int matches = *part == '\0' || exists(found.path) ? 1 : adopt_case(found.path, part);
        if (matches > 1) {
            return BRIO_FAIL(error, BRIO_ERROR_FILE,
                             "%s is not there, and several names differ from it in letter case alone", out->path);
        }
        if (matches == 0) return BRIO_OK;
        if (last) break;
        *end = '/';
    }
    *out = found;
    return BRIO_OK;
}
