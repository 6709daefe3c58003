/* The resources of a Windows program, as Microsoft's "PE Format" describes them. */
#ifndef APP_PACK_PE_RESOURCES_H
#define APP_PACK_PE_RESOURCES_H

#include "pack/buffer.h"

typedef enum resource_type {
    RESOURCE_ICON = 3,
    RESOURCE_ICON_GROUP = 14,
    RESOURCE_VERSION = 16,
    RESOURCE_MANIFEST = 24
} resource_type;

#define RESOURCE_LANGUAGE 0x409 /* US English, on which Windows falls back */

typedef struct pe_resource {
    resource_type type;
    buffer content;
} pe_resource;

/* Appends a section that holds them, in place of any that the program had. They come in the order of their types, and
 * those of a type get the numbers from 1. False if it is no 64-bit program, or has no room for another section. */
bool pe_add_resources(buffer *program, const pe_resource *resources, size_t count);

#endif
