/* The web runtime's templates, whose slots are names in double braces. */
#ifndef APP_PACK_WEB_TEMPLATE_H
#define APP_PACK_WEB_TEMPLATE_H

#include "pack/target.h"

typedef enum web_slot {
    SLOT_TITLE,
    SLOT_TITLE_JSON,
    SLOT_SETTINGS,
    SLOT_BACKGROUND,
    SLOT_ICON,
    SLOT_RUNTIME,
    SLOT_SCENE,
    SLOT_NOTICES,
    SLOT_VERSION,
    SLOT_SERVER_ORIGIN,
    SLOT_COUNT
} web_slot;

/* Each holds text that is already fit for its place. */
typedef struct web_slots {
    buffer values[SLOT_COUNT];
} web_slots;

/* Sets the title, the settings, the background and the server's origin. */
void web_slots_describe(web_slots *slots, const package *scene);
void web_slots_release(web_slots *slots);

/* Appends the template of that name, filled in. */
brio_result web_fill(const runtime *with, const char *name, const web_slots *slots, buffer *out, brio_error *error);

/* Appends the title and the version, the scene's licences, and the runtime's. */
brio_result web_add_notices(buffer *out, const package *scene, const runtime *with, brio_error *error);

/* Appends it as the text of an HTML element or attribute. */
void web_add_escaped(buffer *out, const char *text);

#endif
