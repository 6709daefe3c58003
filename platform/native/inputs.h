/* The files that this process reads, so that no output replaces one. Any thread may call these. */
#ifndef BRIO_NATIVE_INPUTS_H
#define BRIO_NATIVE_INPUTS_H

#include <brio/base.h>

#include <sys/stat.h>

/* Call it for every file that is read. The file need not exist. */
void inputs_note(const char *path);

/* The files that the noted paths lead to at one moment. */
typedef struct inputs {
    struct input {
        uint64_t device, inode;
        const char *path; /* lasts as long as the process */
    } * items;
    size_t count;
} inputs;

/* Release *out even after a failure. */
brio_result inputs_list(inputs *out, brio_error *error);
void inputs_release(inputs *list);

/* The path by which that file was read, or NULL. Links and other spellings of a name all give the same answer. */
const char *inputs_find(const inputs *list, const struct stat *file);

#endif
