#include "scene/scratch.h"

typedef struct block {
    struct block *next;
    void (*release)(void *object);
    void *object;
    max_align_t data[];
} block;

static block *blocks;

void *scratch_allocate(size_t size) {
    block *added = calloc(1, sizeof(block) + size);
    if (!added) abort();
    added->next = blocks;
    blocks = added;
    return added->data;
}

char *scratch_format(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = scratch_allocate(size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void scratch_defer(void (*release)(void *object), void *object) {
    scratch_allocate(0);
    blocks->release = release;
    blocks->object = object;
}

void scratch_release(void) {
    /* All are released before any is freed, since a scene may print as it ends. */
    for (block *each = blocks; each; each = each->next) {
        if (each->release) each->release(each->object);
    }
    while (blocks) {
        block *next = blocks->next;
        free(blocks);
        blocks = next;
    }
}

void write_text(const char *path, const char *text) {
    write_bytes(path, text, strlen(text));
}
