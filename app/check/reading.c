#include "check/reading.h"

#include "text.h"

#include <brio/spread.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

static reading color_reading(float r, float g, float b, float a) {
    return (reading){BRIO_TYPE_COLOR, 4, {(double)r, (double)g, (double)b, (double)a}};
}

/* A signal gives a spread of one value, and no other spread changes with time. */
static reading spread_reading(const brio_spread *spread) {
    const float *low = spread->range.low;
    if (spread->type == BRIO_TYPE_COLOR) return color_reading(low[0], low[1], low[2], low[3]);
    return (reading){BRIO_TYPE_NUMBER, 1, {(double)(low[0] + low[1])}};
}

reading reading_of(brio_value value) {
    reading out = {.type = value.type};
    switch (value.type) {
    case BRIO_TYPE_NUMBER: return (reading){value.type, 1, {value.as.number}};
    case BRIO_TYPE_VEC2: return (reading){value.type, 2, {value.as.vec2.x, value.as.vec2.y}};
    case BRIO_TYPE_RECT:
        return (reading){value.type, 4, {value.as.rect.x, value.as.rect.y, value.as.rect.width, value.as.rect.height}};
    case BRIO_TYPE_COLOR: return color_reading(value.as.color.r, value.as.color.g, value.as.color.b, value.as.color.a);
    case BRIO_TYPE_SPREAD: return spread_reading(value.as.spread);
    case BRIO_TYPE_FLAG:
        out.hash = value.as.flag;
        (void)snprintf(out.text, sizeof out.text, "%s", value.as.flag ? "true" : "false");
        break;
    case BRIO_TYPE_STRING:
        out.hash = brio_hash_string(0, value.as.string);
        (void)snprintf(out.text, sizeof out.text, "%.*s", (int)strcspn(value.as.string, "\r\n"), value.as.string);
        mend_cut(out.text);
        break;
    case BRIO_TYPE_ENTITY: out.hash = value.as.entity.bits; break;
    case BRIO_TYPE_IMAGE: out.hash = (uintptr_t)value.as.image; break;
    case BRIO_TYPE_FONT: out.hash = (uintptr_t)value.as.font; break;
    default: break;
    }
    return out;
}

reading property_reading(brio_world *world, brio_entity entity, const char *name, double time) {
    brio_value value;
    return brio_get(world, entity, name, time, &value, &(brio_error){{0}}) == BRIO_OK ? reading_of(value)
                                                                                      : (reading){0};
}

double number_property(brio_world *world, brio_entity entity, const char *name, double time, double otherwise) {
    reading value = property_reading(world, entity, name, time);
    return value.type == BRIO_TYPE_NUMBER ? value.numbers[0] : otherwise;
}

double reading_distance(const reading *a, const reading *b, double modulus) {
    if (a->type != b->type || a->hash != b->hash) return 1;
    double most = 0;
    for (int i = 0; i < a->count; i++) {
        double step = a->numbers[i] - b->numbers[i];
        most = fmax(most, fabs(modulus > 0 ? remainder(step, modulus) : step));
    }
    return most;
}

wording reading_words(const reading *value) {
    wording out;
    double n[4];
    /* The end of a loop is read a moment early, and that must not show as 399.99999. */
    for (int i = 0; i < 4; i++) n[i] = round(value->numbers[i] * 1e4) / 1e4 + 0.0;
    const char *other = value->type == BRIO_TYPE_NONE ? "nil"
                        : *value->text                ? value->text
                                                      : brio_type_name(value->type);
    size_t size = sizeof out.text;
    switch (value->type) {
    case BRIO_TYPE_NUMBER: (void)snprintf(out.text, size, "%g", n[0]); break;
    case BRIO_TYPE_VEC2: (void)snprintf(out.text, size, "{%g, %g}", n[0], n[1]); break;
    case BRIO_TYPE_RECT: (void)snprintf(out.text, size, "{%g, %g, %g, %g}", n[0], n[1], n[2], n[3]); break;
    case BRIO_TYPE_COLOR: (void)snprintf(out.text, size, "rgb(%.2g, %.2g, %.2g, %.2g)", n[0], n[1], n[2], n[3]); break;
    case BRIO_TYPE_STRING: (void)snprintf(out.text, size, "\"%s\"", value->text); break;
    default: (void)snprintf(out.text, size, "%s", other); break;
    }
    return out;
}
