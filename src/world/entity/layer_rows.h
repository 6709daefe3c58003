/* The rows of layer_values.h, for the table of the properties that all nodes have. */
#ifndef BRIO_WORLD_ENTITY_LAYER_ROWS_H
#define BRIO_WORLD_ENTITY_LAYER_ROWS_H

#include "world/entity/kind_table.h"

#define MAX_FILTER_LENGTH 1e6

#define LAYER_AT(member) .offset = offsetof(brio_values, layer.member)
#define FILTER_AT(member) .offset = offsetof(brio_values, filters.member)
// clang-format off
#define FILTER_LENGTH(member, flags, initial) \
    #member, BRIO_TYPE_NUMBER, FILTER_AT(member), ANIMATED | (flags), BRIO_NUMBER(initial), "units", \
    .high = MAX_FILTER_LENGTH
#define FILTER_SHIFT(member, flags, initial) FILTER_LENGTH(member, flags, initial), .low = -MAX_FILTER_LENGTH
#define FILTER_FACTOR(member) #member, BRIO_TYPE_NUMBER, FILTER_AT(member), ANIMATED, BRIO_NUMBER(1), .high = 100
#define FILTER_BEHIND(member) \
    {#member, BRIO_TYPE_FLAG, FILTER_AT(member), 0, BRIO_FLAG(false), \
     .help = "It moves what lies behind its shape, and not the node."}

#define LAYER_PROPERTIES \
    {"isolate", BRIO_TYPE_FLAG, LAYER_AT(isolate), ANIMATED, BRIO_FLAG(true), \
     .help = "False makes `opacity` fade each part by itself, as an emitter's always does."}, \
    {"apart", BRIO_TYPE_FLAG, LAYER_AT(apart), 0, BRIO_FLAG(false), \
     .help = "Blends inside it mix only with its own picture, as under CSS's `isolation`."}, \
    {"mask.node", BRIO_TYPE_ENTITY, LAYER_AT(mask.node), SHORTHAND, .report = "mask", \
     .help = "Shows it and its children only where that node's picture is."}, \
    {"mask.invert", BRIO_TYPE_FLAG, LAYER_AT(mask_invert), ANIMATED, BRIO_FLAG(false), \
     .help = "Shows it where the mask is not."}, \
    {"mask.mode", BRIO_TYPE_CHOICE, LAYER_AT(mask_mode), ANIMATED, BRIO_STRING("alpha"), \
     .words = (const char *const[]){"alpha", "luma", NULL}, \
     .help = "Whether it shows where the mask is opaque, or where it is bright."}, \
    {"mask.keep", BRIO_TYPE_FLAG, LAYER_AT(mask.keep), 0, BRIO_FLAG(false), \
     .help = "The mask is also drawn itself."}, \
    {"clip", BRIO_TYPE_FLAG, LAYER_AT(clip), ANIMATED, BRIO_FLAG(false), .report = "clip", \
     .help = "Cuts its children to its own shape."}, \
    {"motion_blur", BRIO_TYPE_FLAG, LAYER_AT(motion_blur), 0, BRIO_FLAG(true), \
     .help = "False keeps it and its children sharp under the scene's `shutter`."}, \
    {FILTER_LENGTH(blur, 0, 0), .report = "blur", .help = "A Gaussian's standard deviation."}, \
    {FILTER_LENGTH(directional_blur.amount, SHORTHAND, 0), .report = "directional_blur", \
     .help = "The standard deviation of a blur along one line."}, \
    {"directional_blur.angle", BRIO_TYPE_NUMBER, FILTER_AT(directional_blur.angle), ANIMATED, BRIO_NUMBER(0), \
     "degrees", .help = "Of that line."}, \
    {FILTER_LENGTH(backdrop_blur, 0, 0), .report = "backdrop_blur", \
     .help = "Blurs what lies behind its shape, as frosted glass does."}, \
    {FILTER_SHIFT(shadow.x, 0, 0), .report = "shadow_x", \
     .help = "The shadow's offset to the right. There is a shadow once it has an offset or a blur."}, \
    {FILTER_SHIFT(shadow.y, SHORTHAND, 0), .report = "shadow_y", .help = "The shadow's offset downwards."}, \
    {"shadow.color", BRIO_TYPE_COLOR, FILTER_AT(shadow.color), ANIMATED, BRIO_COLOR(0, 0, 0, 0.6F), \
     .help = "The shadow's colour."}, \
    {FILTER_LENGTH(shadow.blur, 0, 0), .report = "shadow_blur", \
     .help = "Softens the shadow; as in CSS, twice the standard deviation."}, \
    {FILTER_LENGTH(glow.radius, SHORTHAND, 0), .report = "glow", .help = "How far its light reaches."}, \
    {"glow.color", BRIO_TYPE_COLOR, FILTER_AT(glow.color), ANIMATED, \
     .help = "The light's colour; its own colours if unset."}, \
    {FILTER_FACTOR(glow.strength), .help = "Multiplies the light."}, \
    {"flash.amount", BRIO_TYPE_NUMBER, FILTER_AT(flash.amount), ANIMATED | SHORTHAND, BRIO_NUMBER(0), .high = 1, \
     .report = "flash", .help = "Mixes its colours towards `flash.color`, and keeps its alpha."}, \
    {"flash.color", BRIO_TYPE_COLOR, FILTER_AT(flash.color), ANIMATED, BRIO_COLOR(1, 1, 1, 1), \
     .help = "Its colour at a full flash."}, \
    {"adjust.brightness", BRIO_TYPE_NUMBER, FILTER_AT(adjust.brightness), ANIMATED | SHORTHAND, BRIO_NUMBER(1), \
     .high = 100, .report = "brightness", .help = "As CSS's `brightness()`: 0 is black."}, \
    {FILTER_FACTOR(adjust.contrast), .report = "contrast", .help = "As CSS's `contrast()`: 0 is flat grey."}, \
    {FILTER_FACTOR(adjust.saturation), .report = "saturation", \
     .help = "As CSS's `saturate()`: 0 takes all colour away."}, \
    {"adjust.hue", BRIO_TYPE_NUMBER, FILTER_AT(adjust.hue), ANIMATED, BRIO_NUMBER(0), "degrees", \
     .report = "hue", .help = "As CSS's `hue-rotate()`."}, \
    {FILTER_LENGTH(outline.width, SHORTHAND, 0), .report = "outline_width", \
     .help = "How far a border reaches outside its picture."}, \
    {"outline.color", BRIO_TYPE_COLOR, FILTER_AT(outline.color), ANIMATED, BRIO_COLOR(0, 0, 0, 1), \
     .help = "The outline's colour."}, \
    {FILTER_LENGTH(pixelate, 0, 0), .report = "pixelate", .help = "The side of square cells of one colour each."}, \
    {FILTER_LENGTH(haze.amount, SHORTHAND, 0), .report = "haze", \
     .help = "How far smooth noise moves each point, as hot air does."}, \
    {FILTER_LENGTH(haze.size, 0, 40), .low = 0.01, .help = "The distance between its swirls."}, \
    {"haze.speed", BRIO_TYPE_NUMBER, FILTER_AT(haze.speed), ANIMATED | PACE, BRIO_NUMBER(1), "per second", \
     .high = 1000, .help = "How often they change wholly; a loop rounds it so that it closes."}, \
    FILTER_BEHIND(haze.behind), \
    {FILTER_SHIFT(ripple.amount, SHORTHAND, 0), .report = "ripple", \
     .help = "How far a ring-shaped wave round its x and y moves each point."}, \
    {FILTER_LENGTH(ripple.radius, 0, 100), .help = "Of the ring; let it grow for a shock wave."}, \
    {FILTER_LENGTH(ripple.width, 0, 60), .help = "Of the wave."}, \
    FILTER_BEHIND(ripple.behind), \
    {"displace.node", BRIO_TYPE_ENTITY, FILTER_AT(displace.map.node), SHORTHAND, .report = "displace", \
     .help = "That node's red moves each point along x, and its green along y; level 128 moves nothing."}, \
    {FILTER_SHIFT(displace.amount, 0, 10), .help = "How far a full channel moves it."}, \
    FILTER_BEHIND(displace.behind), \
    {"displace.keep", BRIO_TYPE_FLAG, FILTER_AT(displace.map.keep), 0, BRIO_FLAG(false), \
     .help = "That node is also drawn itself."}
// clang-format on

#endif
