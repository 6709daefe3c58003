/* The values of the keys that make a node a layer. Each struct is a group of rare values. */
#ifndef BRIO_WORLD_ENTITY_LAYER_VALUES_H
#define BRIO_WORLD_ENTITY_LAYER_VALUES_H

#include <brio/value.h>

/* Another node, whose picture is a mask or a displacement map. Below, both are called masks. */
typedef struct brio_mask_link {
    brio_entity node;
    bool keep; /* it is also drawn in its own place */
} brio_mask_link;

typedef struct brio_layer_values {
    brio_mask_link mask;
    int32_t mask_mode;
    bool mask_invert;
    bool clip, isolate, apart, motion_blur;
    /* No properties: how many links lead to this node, and how many of them keep it from being drawn. A link stops
     * counting as a user when its node is freed, but goes on hiding, or a mask would appear when its user ends. */
    uint32_t users, hiders;
} brio_layer_values;

typedef struct brio_filter_values {
    double blur, backdrop_blur, pixelate;
    struct {
        double amount, angle;
    } directional_blur;
    struct {
        double x, y, blur;
        brio_color color;
    } shadow;
    struct {
        double radius, strength;
        brio_color color;
    } glow;
    struct {
        double amount;
        brio_color color;
    } flash;
    struct {
        double brightness, contrast, saturation, hue;
    } adjust;
    struct {
        double width;
        brio_color color;
    } outline;
    struct {
        double amount, size, speed;
        bool behind;
    } haze;
    struct {
        double amount, radius, width;
        bool behind;
    } ripple;
    struct {
        brio_mask_link map;
        double amount;
        bool behind;
    } displace;
    struct brio_node_filter *custom; /* no property; the record owns it */
    size_t custom_count;
} brio_filter_values;

#endif
