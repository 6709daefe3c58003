/* Finding a file whose name is spelt otherwise on the disk, and suggesting one for a name that is not there. */
#include <brio/file.h>

#include <brio/value.h>

#include "base/error.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <utf8proc.h>

enum { NAME_BYTES = 256, PATH_BYTES = sizeof(brio_found_file){0}.path };

/* Picks a name in `folder` for `wanted`. Returns how many fit equally well. */
typedef int name_chooser(DIR *folder, const char *wanted, char chosen[NAME_BYTES]);

static bool exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0;
}

/* NULL if it is not UTF-8. The caller frees it. */
static char *decomposed(const char *name, utf8proc_option_t options) {
    utf8proc_uint8_t *out;
    options |= UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_DECOMPOSE;
    return utf8proc_map((const utf8proc_uint8_t *)name, 0, &out, options) < 0 ? NULL : (char *)out;
}

static bool decomposes_to(const char *name, utf8proc_option_t options, const char *wanted) {
    char *own = wanted ? decomposed(name, options) : NULL;
    bool same = own && strcmp(own, wanted) == 0;
    free(own);
    return same;
}

/* A name that differs only in how its accents are stored wins over one in another letter case. */
static int choose_equal(DIR *folder, const char *wanted, char chosen[NAME_BYTES]) {
    char *cased = decomposed(wanted, 0), *caseless = decomposed(wanted, UTF8PROC_CASEFOLD);
    int best = 1, matches = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        const char *name = entry->d_name;
        bool alike = caseless ? decomposes_to(name, UTF8PROC_CASEFOLD, caseless) : strcasecmp(name, wanted) == 0;
        int rank = !alike ? 0 : decomposes_to(name, 0, cased) ? 2 : 1;
        if (rank < best) continue;
        matches = rank > best ? 1 : matches + 1;
        best = rank;
        (void)snprintf(chosen, NAME_BYTES, "%s", name);
    }
    free(cased);
    free(caseless);
    return matches;
}

/* Returns the extension, with its dot, or "". */
static const char *split_name(const char *name, char stem[NAME_BYTES]) {
    const char *dot = strrchr(name, '.'), *end = dot && dot > name ? dot : name + strlen(name);
    (void)snprintf(stem, NAME_BYTES, "%.*s", (int)(end - name), name);
    return end;
}

/* The slip is in the stem or in the extension. Judged whole, any two short names with one extension would be near. */
static bool is_near(const char *wanted, const char *name) {
    char wanted_stem[NAME_BYTES], stem[NAME_BYTES];
    const char *wanted_extension = split_name(wanted, wanted_stem), *extension = split_name(name, stem);
    if (name[0] == '.') return false;
    if (strcasecmp(wanted_extension, extension) == 0) return brio_near_word(wanted_stem, stem);
    bool one_is_a_scene = strcasecmp(wanted_extension, ".lua") == 0 || strcasecmp(extension, ".lua") == 0;
    if (one_is_a_scene && *wanted_extension && !brio_near_word(wanted_extension, extension)) return false;
    return strcasecmp(wanted_stem, stem) == 0 || strcasecmp(wanted, stem) == 0;
}

static int choose_near(DIR *folder, const char *wanted, char chosen[NAME_BYTES]) {
    if (choose_equal(folder, wanted, chosen) > 0) return 1;
    rewinddir(folder);
    bool found = false;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        const char *name = entry->d_name;
        if (!is_near(wanted, name)) continue;
        /* Sorted, so that a tie does not go by the order of the listing. */
        bool before = found && strcmp(name, chosen) < 0;
        const char *const pair[] = {before ? name : chosen, before ? chosen : name};
        if (!found || pair[brio_nearest_word(wanted, pair, 2)] == name) (void)snprintf(chosen, NAME_BYTES, "%s", name);
        found = true;
    }
    return found;
}

/* Appends `parts` to `path`, choosing a name for each that is not there. Returns 1, or else how many names fitted the
 * part at which it stopped. */
static int follow(char path[PATH_BYTES], const char *parts, name_chooser *choose) {
    for (size_t length;; parts += length + 1) {
        char wanted[NAME_BYTES * 3], chosen[NAME_BYTES]; /* a decomposed name may be the longer one */
        size_t used = strlen(path);
        length = strcspn(parts, "/\\");
        if (length >= sizeof wanted || used + length + 1 >= PATH_BYTES) return 0;
        (void)snprintf(wanted, sizeof wanted, "%.*s", (int)length, parts);
        memcpy(path + used, wanted, length + 1);
        if (length > 0 && !exists(path)) {
            path[used] = '\0';
            DIR *folder = opendir(used > 0 ? path : ".");
            if (!folder) return 0;
            int matches = choose(folder, wanted, chosen);
            closedir(folder);
            if (matches != 1) return matches;
            if (used + strlen(chosen) + 1 >= PATH_BYTES) return 0;
            memcpy(path + used, chosen, strlen(chosen) + 1);
        }
        if (!parts[length]) return 1;
        memcpy(path + strlen(path), "/", 2);
    }
}

brio_result brio_file_find(const char *beside, const char *name, brio_found_file *out, brio_error *error) {
    if (!name) return BRIO_INVALID(error, "the file's name is NULL");
    const char *slash = beside && name[0] != '/' ? strrchr(beside, '/') : NULL;
    size_t folder = slash ? (size_t)(slash + 1 - beside) : 0;
    if (folder + strlen(name) >= PATH_BYTES) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "the path of %.60s... is too long; the limit is %d bytes", name,
                         PATH_BYTES - 1);
    }
    brio_found_file written, found = {.exists = true};
    (void)snprintf(written.path, PATH_BYTES, "%.*s%s", (int)folder, slash ? beside : "", name);
    written.exists = exists(written.path);
    /* The folder's own name may have been typed too. */
    size_t kept = folder;
    memcpy(found.path, written.path, kept);
    if (kept > 0 && !written.exists && !exists(found.path)) found.path[kept = 0] = '\0';
    int matches = written.exists ? 0 : follow(found.path, written.path + kept, choose_equal);
    *out = matches == 1 ? found : written;
    if (matches <= 1) return BRIO_OK;
    return BRIO_FAIL(error, BRIO_ERROR_FILE, "%s is not there, and several names differ from it in letter case alone",
                     written.path);
}

const char *brio_file_hint(const char *path, brio_file_hint_text *out) {
    char nearest[PATH_BYTES] = "";
    out->text[0] = '\0';
    if (path && !exists(path) && follow(nearest, path, choose_near) == 1 && exists(nearest)) {
        if (snprintf(out->text, sizeof out->text, "; did you mean \"%s\"?", nearest) >= (int)sizeof out->text)
            out->text[0] = '\0';
    }
    return out->text;
}
