/* The XML of Particle Designer's two formats, as one flat list of settings. */
#ifndef BRIO_ASSETS_EFFECT_XML_H
#define BRIO_ASSETS_EFFECT_XML_H

#include "assets/effect/builder.h"

typedef struct brio_xml_setting {
    char *name; /* a .plist's key, or a .pex's "element.attribute" */
    char *text; /* <true/> is "true" */
    int line;
} brio_xml_setting;

typedef struct brio_xml_settings {
    bool is_pex;
    brio_xml_setting *items;
    size_t count, capacity;
} brio_xml_settings;

/* *out starts as zero, and is to be released after a failure too. */
brio_result brio_read_xml_settings(brio_effect_builder *builder, const char *text, size_t size, brio_xml_settings *out);
void brio_release_xml_settings(brio_xml_settings *settings, const brio_allocator *allocator);
/* The last of that name, in any letter case, or NULL. */
const brio_xml_setting *brio_find_xml_setting(const brio_xml_settings *settings, const char *name);

#endif
