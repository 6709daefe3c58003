/* What a scene's allocator puts in front of each block that Lua asks for. */
#ifndef BRIO_SCENE_VM_OBJECT_HEADER_H
#define BRIO_SCENE_VM_OBJECT_HEADER_H

#include <stdalign.h>
#include <stddef.h>
#include <stdint.h>

typedef struct object_header {
    alignas(max_align_t) uint64_t number; /* in the order of creation, for a table, function, coroutine or userdata */
} object_header;

#endif
