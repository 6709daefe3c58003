#include "assets/effect/builder.h"

#include "base/number.h"

#include <math.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#define LARGEST 1e12 /* of the numbers in a file */
#define WIDEST 1e14F /* two such terms are still within what a spread may hold */

struct brio_effect_block {
    struct brio_effect_block *next;
    alignas(max_align_t) unsigned char content[];
};

void *brio_effect_keep(brio_effect_builder *builder, size_t count, size_t size) {
    brio_loaded_effect *made = builder->made;
    struct brio_effect_block *block = brio_allocate(&made->allocator, 1, sizeof *block + count * size);
    if (!block) return NULL;
    block->next = made->blocks;
    made->blocks = block;
    return block->content;
}

void brio_effect_destroy(brio_effect *effect) {
    if (!effect) return;
    brio_loaded_effect *made = (brio_loaded_effect *)effect;
    brio_allocator allocator = made->allocator;
    for (size_t i = 0; i < made->image_count; i++) brio_image_destroy(made->images[i].image);
    for (struct brio_effect_block *block = made->blocks, *next; block; block = next) {
        next = block->next;
        brio_free(&allocator, block);
    }
    brio_free(&allocator, made->images);
    brio_free(&allocator, made);
}

brio_result brio_effect_add_layer(brio_effect_builder *builder, brio_effect_layer **out) {
    brio_loaded_effect *made = builder->made;
    if (made->effect.emitter_count == BRIO_MAX_EFFECT_EMITTERS) {
        return BRIO_FAIL(builder->error, BRIO_ERROR_LIMIT, "it has more emitters than the limit of %d",
                         BRIO_MAX_EFFECT_EMITTERS);
    }
    brio_effect_layer *layer = *out = brio_effect_keep(builder, 1, sizeof *layer);
    if (!layer) return BRIO_NO_MEMORY(builder->error);
    layer->desc = BRIO_EMITTER_DESC(.allocator = made->allocator, .seed = made->effect.emitter_count,
                                    .birth = &layer->birth, .cadence = &layer->cadence);
    layer->cadence = BRIO_CADENCE_DESC();
    made->emitters[made->effect.emitter_count++] = &layer->desc;
    return BRIO_OK;
}

brio_result brio_effect_number(brio_effect_builder *builder, const char *name, const char *text, double *out) {
    char *end;
    *out = strtod(text, &end);
    if (end == text || end[strspn(end, " \t\r\n")] != '\0' || isnan(*out)) {
        return BRIO_FAIL(builder->error, BRIO_ERROR_FILE, "%s is \"%.40s\"; it must be a number, such as 1.5", name,
                         text);
    }
    if (fabs(*out) <= LARGEST) return BRIO_OK;
    return BRIO_FAIL(builder->error, BRIO_ERROR_LIMIT, "%s is %.40s; the limit is %g either way", name, text, LARGEST);
}

static float narrow(double value) {
    return (float)brio_clamp(value, -(double)WIDEST, (double)WIDEST);
}

brio_range brio_effect_terms(double first_from, double first_to, double second_from, double second_to) {
    return (brio_range){{narrow(first_from), narrow(second_from)}, {narrow(first_to), narrow(second_to)}};
}

static bool is_certain(const brio_range *range) {
    return range->low[0] == range->high[0] && range->low[1] == range->high[1];
}

static bool same_range(const brio_range *a, const brio_range *b) {
    if (is_certain(a) && is_certain(b)) return a->low[0] + a->low[1] == b->low[0] + b->low[1];
    return a->low[0] == b->low[0] && a->low[1] == b->low[1] && a->high[0] == b->high[0] && a->high[1] == b->high[1];
}

brio_result brio_effect_spread(brio_effect_builder *builder, const brio_stop *stops, size_t count, brio_spread *out) {
    *out = (brio_spread){.type = BRIO_TYPE_NUMBER, .range = stops[0].range, .least = -2 * WIDEST, .most = 2 * WIDEST};
    size_t alike = 1;
    while (alike < count && same_range(&stops[alike].range, &stops[0].range)) alike++;
    if (alike == count) return BRIO_OK;
    brio_stop *kept = brio_effect_keep(builder, count, sizeof *kept);
    if (!kept) return BRIO_NO_MEMORY(builder->error);
    out->stops = memcpy(kept, stops, count * sizeof *kept);
    out->stop_count = (uint32_t)count;
    return BRIO_OK;
}
