/* The message for a property that a kind does not have, with the one that was probably meant. */
#include "base/error.h"
#include "base/words.h"
#include "world/entity/entity.h"

#include <stdio.h>
#include <string.h>

/* What other programs call a key, and ours for it. The first row whose key the kind has counts. */
// clang-format off
static const char *const synonyms[][2] = {
    {"file", "image"}, {"filename", "image"}, {"path", "image"}, {"src", "image"}, {"img", "image"},
    {"texture", "image"}, {"file", "font"}, {"font_size", "size"}, {"bold", "weight"}, {"string", "text"},
    {"wrap", "max_width"}, {"width", "max_width"}, {"typewriter", "reveal"}, {"highlight", "background"},
    {"font_weight", "weight"}, {"font_family", "font"}, {"strikethrough", "strike"}, {"ellipsis", "fit"},
    {"w", "width"}, {"h", "height"}, {"r", "radius"}, {"size", "radius"}, {"size", "width"}, {"width", "rect"},
    {"height", "rect"}, {"width", "size"}, {"height", "size"}, {"width", "radius"}, {"height", "radius"},
    {"pos", "x"}, {"position", "x"}, {"angle", "rotation"}, {"scale", "zoom"}, {"anchor", "origin"},
    {"pivot", "origin"}, {"layer", "z"}, {"depth", "z"}, {"alpha", "opacity"}, {"fill", "color"}, {"tint", "color"},
    {"stroke", "outline"}, {"bg", "background"}, {"color", "background"}, {"lifetime", "life"},
    {"radial_acceleration", "radial"}, {"tangential_acceleration", "tangential"}, {"damping", "drag"},
    {"acceleration", "gravity"}, {"start", "delay"}, {"stop", "duration"}, {"preprocess", "prewarm"},
    {"speed_scale", "time_scale"}, {"on_death", "at_death_of"}, {"sub_emitter", "at_death_of"}, {"flipbook", "grid"},
    {"emission_rate", "rate"}, {"amount", "burst"}, {"one_shot", "burst"}, {"frames", "frame_order"},
    {"spread", "direction"}, {"linear_acceleration", "gravity"}, {"linear_damping", "drag"},
    {"ghosts", "trail"}, {"trail.length", "trail.count"}, {"trail.alpha", "trail.opacity"},
    {"start", "start_time"}, {"progress", "passes"}, {"length", "pass_duration"}, {"heading", "align"},
    {"motion_blur", "shutter"}, {"snap", "pixel_snap"},
    {"matte", "mask"}, {"track_matte", "mask"}, {"overflow", "clip"}, {"drop_shadow", "shadow"}, {"bloom", "glow"},
    {"box_shadow", "shadow"}, {"glow", "bloom"}, {"blend_mode", "blend"}, {"mix_blend_mode", "blend"},
    {"brightness", "adjust"}, {"contrast", "adjust"}, {"saturation", "adjust"}, {"hue", "adjust"},
    {"grayscale", "adjust"}, {"backdrop_filter", "backdrop_blur"}, {"shockwave", "ripple"}, {"distort", "haze"},
    {"glow.blur", "glow.radius"}, {"glow.size", "glow.radius"}, {"glow.intensity", "glow.strength"},
    {"bloom.intensity", "bloom.strength"}, {"shadow.radius", "shadow.blur"}, {"adjust.saturate", "adjust.saturation"},
    {"wobble.speed", "wobble.period"}, {"wobble.frequency", "wobble.period"},
    {"corner_radius", "radius"}, {"border_radius", "radius"}, {"rx", "radius"}, {"round", "radius"},
    {"stroke.linecap", "stroke.cap"}, {"stroke.line_cap", "stroke.cap"}, {"stroke.linejoin", "stroke.join"},
    {"stroke.line_join", "stroke.join"}, {"stroke.dasharray", "stroke.dash"}, {"stroke.weight", "stroke.width"},
    {"stroke.opacity", "stroke.color"}, {"stroke.trim", "trim"}, {"trim.start", "trim.from"}, {"trim.end", "trim.to"},
    {"marker", "animation"}, {"segment", "animation"},
};
// clang-format on

/* NULL if no key is likely: a far-fetched suggestion misleads more than none. */
static const char *likely_key(const char *name, const char *const *keys, size_t count) {
    for (size_t row = 0; row < BRIO_COUNT(synonyms); row++) {
        if (!brio_same_word(name, synonyms[row][0])) continue;
        for (size_t i = 0; i < count; i++) {
            if (strcmp(keys[i], synonyms[row][1]) == 0) return keys[i];
        }
    }
    if (count == 0) return NULL;
    const char *nearest = keys[brio_nearest_word(name, keys, count)];
    size_t table = strcspn(name, "."); /* a shared table prefix does not count as similarity */
    size_t shared = name[table] == '.' && strncmp(nearest, name, table + 1) == 0 ? table + 1 : 0;
    return brio_near_word(name + shared, nearest + shared) ? nearest : NULL;
}

/* Suggests among the members of the table that `name` is in, or else among the top-level keys. One that is
 * read only is no help to a write. */
brio_result brio_refuse_key(const brio_class *class, const char *name, bool for_reading, brio_error *error) {
    size_t table = strcspn(name, ".");
    char keys[BRIO_MAX_FIELDS][48];
    const char *words[BRIO_MAX_FIELDS];
    size_t count = 0;
    for (size_t i = 0; i < class->field_count; i++) {
        const char *known = class->fields[i].property->name;
        bool sibling = name[table] == '.' && strncmp(known, name, table + 1) == 0;
        int length = (int)(sibling ? strlen(known) : strcspn(known, "."));
        (void)snprintf(keys[count], sizeof keys[count], "%.*s", length, known);
        if (strcmp(keys[count], name) == 0) {
            return BRIO_INVALID(error, "%s is a table; set its members, such as %s", name, known);
        }
        if (!for_reading && class->fields[i].property->flags & BRIO_PROPERTY_READ_ONLY) continue;
        words[count] = keys[count];
        count++;
    }
    const char *likely = likely_key(name, words, count);
    if (!likely) return BRIO_INVALID(error, "unknown key \"%.60s\"; the reference lists the keys", name);
    if (strcmp(likely, "rect") == 0 && !brio_near_word(name, likely))
        return BRIO_INVALID(error, "unknown key \"%.60s\"; its size is a part of rect = {x, y, width, height}", name);
    return BRIO_INVALID(error, "unknown key \"%.60s\"; did you mean \"%s\"?", name, likely);
}
