/* What the targets for the desktop share. */
#ifndef APP_PACK_EXECUTABLE_H
#define APP_PACK_EXECUTABLE_H

#include "pack/target.h"

/* `program` holds the whole runtime. Appends what game/payload.h describes, and tells the runtime where that is. */
brio_result executable_add_payload(buffer *program, const package *scene, const runtime *with, bool with_icon,
                                   brio_error *error);

/* For a runtime that is damaged, or that another version of Brio has built. */
brio_result executable_refuse(const runtime *with, brio_error *error);

#endif
