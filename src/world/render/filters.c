/* A node's keys as filters, in their fixed order: colour first, then shape, then what spreads. */
#include <brio/node_filter.h>

#include "base/error.h"
#include "base/number.h"
#include "draw/filter.h"
#include "world/entity/builtin.h"
#include "world/property/odometer.h"
#include "world/render/branch.h"

#include <float.h>
#include <math.h>

enum { BUILT_IN_FILTERS = 12 };
_Static_assert(BUILT_IN_FILTERS + BRIO_MAX_NODE_FILTERS <= BRIO_MAX_LAYER_FILTERS, "one layer holds them all");

#define HAZE_PERIOD 4096 /* outside a loop; it keeps the phase small enough for a float */

static void add(brio_filter_list *list, brio_filter_desc filter) {
    if (!brio_filter_is_idle(&filter)) list->items[list->count++] = filter;
}

static float to_angle(double degrees) {
    return (float)brio_wrap(degrees, 360);
}

static brio_filter_desc blur_of(double along, double across, double angle) {
    return (brio_filter_desc){BRIO_FILTER_BLUR, .blur = {(float)along, (float)across, to_angle(angle)}};
}

brio_filter_desc brio_filter_for_outline(double width, brio_color color) {
    return (brio_filter_desc){BRIO_FILTER_OUTLINE, .outline = {(float)width, color}};
}

brio_color brio_shadow_color(brio_vec2 offset, double blur, brio_color color, const brio_transform *to_pixels) {
    double scale = sqrt(brio_clamp(fabs(to_pixels->a * to_pixels->d - to_pixels->b * to_pixels->c), 1, DBL_MAX));
    color.a *= (float)brio_min((fabs(offset.x) + fabs(offset.y) + blur) * scale, 1);
    return color;
}

brio_filter_desc brio_filter_for_shadow(brio_vec2 offset, double blur, brio_color color,
                                        const brio_transform *to_pixels) {
    color = brio_shadow_color(offset, blur, color, to_pixels);
    return (brio_filter_desc){BRIO_FILTER_SHADOW, .shadow = {(float)offset.x, (float)offset.y, (float)blur / 2, color}};
}

static void add_colors(brio_filter_list *list, const brio_filter_values *values) {
    add(list, (brio_filter_desc){BRIO_FILTER_ADJUST,
                                 .adjust = {(float)values->adjust.brightness, (float)values->adjust.contrast,
                                            (float)values->adjust.saturation, to_angle(values->adjust.hue)}});
    add(list, (brio_filter_desc){BRIO_FILTER_FLASH, .flash = {(float)values->flash.amount, values->flash.color}});
}

static brio_result add_haze(brio_filter_list *list, const brio_node *node, const brio_filter_values *values,
                            brio_error *error) {
    brio_odometer_value changes;
    BRIO_TRY(brio_pace_haze(node, &changes, error));
    double period = changes.setting > 0 ? changes.setting : HAZE_PERIOD;
    add(list, (brio_filter_desc){BRIO_FILTER_NOISE, .noise = {.amount = (float)values->haze.amount,
                                                              .size = (float)values->haze.size,
                                                              .phase = (float)brio_wrap(changes.distance, period),
                                                              .period = (float)period,
                                                              .seed = (uint32_t)node->seed}});
    return BRIO_OK;
}

static brio_result add_distortions(brio_filter_list *list, const brio_node *node, const brio_filter_values *values,
                                   brio_filter_group group, brio_error *error) {
    if (group == (values->haze.behind ? BRIO_HAZE_BEHIND : BRIO_OWN_FILTERS) && values->haze.amount > 0)
        BRIO_TRY(add_haze(list, node, values, error));
    if (group == (values->ripple.behind ? BRIO_RIPPLE_BEHIND : BRIO_OWN_FILTERS)) {
        add(list, (brio_filter_desc){BRIO_FILTER_RIPPLE,
                                     .ripple = {(float)values->ripple.amount, (float)values->ripple.radius,
                                                (float)values->ripple.width}});
    }
    float amount = (float)values->displace.amount;
    bool displaces = values->displace.map.node.bits && amount != 0;
    if (group == (values->displace.behind ? BRIO_DISPLACE_BEHIND : BRIO_OWN_FILTERS) && displaces) {
        add(list, (brio_filter_desc){BRIO_FILTER_DISPLACE, .displace = {amount, amount}});
        list->map = values->displace.map.node;
    }
    return BRIO_OK;
}

static void add_custom(brio_filter_list *list, brio_node node, const brio_filter_values *values) {
    for (size_t i = 0; i < values->custom_count; i++) {
        const brio_node_filter *own = &values->custom[i];
        brio_filter_desc filter = own->desc;
        node.user = own->user;
        if (own->animate) own->animate(&node, &filter);
        add(list, filter);
    }
}

static brio_filter_desc glow_of(const brio_filter_values *values) {
    bool own = isnan(values->glow.color.r);
    brio_color color = own ? (brio_color){1, 1, 1, 1} : values->glow.color;
    return (brio_filter_desc){BRIO_FILTER_GLOW,
                              .glow = {(float)values->glow.radius, (float)values->glow.strength, color, own ? 1 : 0}};
}

bool brio_filters_backdrop(const brio_record *record) {
    if (!brio_record_has(record, BRIO_GROUP_FILTERS)) return false;
    const brio_filter_values *fixed = brio_record_filters(record);
    return fixed->backdrop_blur > 0 || fixed->haze.behind || fixed->ripple.behind || fixed->displace.behind ||
           brio_binding_at(record, offsetof(brio_values, filters.backdrop_blur));
}

brio_result brio_list_filters(const brio_branch *here, brio_record *record, const brio_filter_values *values,
                              brio_filter_group group, brio_filter_list *out, brio_error *error) {
    const brio_node node = brio_record_node(here->world, record, here->time);
    out->count = 0;
    out->map = (brio_entity){0};
    if (group == BRIO_BLUR_BEHIND) add(out, blur_of(values->backdrop_blur, values->backdrop_blur, 0));
    if (group != BRIO_OWN_FILTERS) return add_distortions(out, &node, values, group, error);

    brio_vec2 offset = {values->shadow.x, values->shadow.y};
    brio_filter_desc outline = brio_filter_for_outline(values->outline.width, values->outline.color);
    brio_filter_desc shadow =
        brio_filter_for_shadow(offset, values->shadow.blur, values->shadow.color, &here->canvas.pen.transform);
    /* An emitter may show nothing but light. Elsewhere light is a glow or a sparkle on something solid. */
    outline.outline.of_light = shadow.shadow.of_light = record->class->kind.particles != NULL;
    const brio_color own = here->canvas.pen.color;
    if (brio_is_repainted(here, record))
        add(out, (brio_filter_desc){BRIO_FILTER_FLASH, .flash = {own.a, {own.r, own.g, own.b, 1}}});
    add_colors(out, values);
    add(out, outline);
    BRIO_TRY(add_distortions(out, &node, values, group, error));
    add(out, (brio_filter_desc){BRIO_FILTER_PIXELATE, .pixelate = {(float)values->pixelate}});
    add_custom(out, node, values);
    add(out, blur_of(values->directional_blur.amount, 0, values->directional_blur.angle));
    add(out, blur_of(values->blur, values->blur, 0));
    add(out, glow_of(values));
    add(out, shadow);
    return BRIO_OK;
}
