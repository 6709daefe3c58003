/* Translucent quads show what lies under them: a letter's own outline, and its neighbours' where they overlap. Cutting
 * the letter out of its outline would leave a seam as soon as the two were resampled apart. So the layers are merged
 * first, and blended with the picture once.
 *
 * While masks are gathered, byte n of each of the sheet's texels holds the coverage of layer n. */
#include "text/sheet.h"

#include "base/error.h"
#include "base/number.h"
#include "text/glyph_cache.h"

#include <math.h>

enum {
    MAX_SHEET_TEXELS = 1 << 25, /* enough for a 4K picture at any angle */
    STEPS = 256                 /* a mask is placed to this fraction of a texel */
};

typedef struct sheet {
    const brio_text_plan *plan;
    brio_glyph_cache *cache;
    brio_vec2 grid;   /* in the pen's space */
    brio_vec2 corner; /* whole texels from there */
    int32_t width, height;
    uint64_t key;
    uint8_t *texels;
} sheet;

/* What can show of all the masks, in the pen's space. Its width or height is not positive if that is nothing. */
static brio_rect visible_area(const brio_text_plan *plan) {
    brio_vec2 low = {HUGE_VAL, HUGE_VAL}, high = {-HUGE_VAL, -HUGE_VAL};
    for (brio_text_layer_index index = 0; index < BRIO_TEXT_LAYERS; index++) {
        brio_text_layer layer = plan->layers[index];
        for (size_t i = plan->glyphs.first; layer.present && i < plan->glyphs.end; i++) {
            const brio_placed_glyph *glyph = &plan->text->page.glyphs[i];
            brio_glyph_site site;
            if (glyph->span != layer.span) layer = brio_text_plan_layer(plan, index, glyph->span);
            if (!brio_text_plan_locate(plan, &layer, glyph, &site)) continue;
            const brio_rect area = site.area;
            low = (brio_vec2){brio_min(low.x, area.x), brio_min(low.y, area.y)};
            high = (brio_vec2){brio_max(high.x, area.x + area.width), brio_max(high.y, area.y + area.height)};
        }
    }
    if (plan->pen.clipped) {
        brio_rect clip = plan->visible;
        low = (brio_vec2){brio_max(low.x, clip.x), brio_max(low.y, clip.y)};
        high = (brio_vec2){brio_min(high.x, clip.x + clip.width), brio_min(high.y, clip.y + clip.height)};
    }
    return (brio_rect){low.x, low.y, high.x - low.x, high.y - low.y};
}

/* False if the area is too large. */
static bool frame_sheet(sheet *target, brio_rect area) {
    const brio_text_plan *plan = target->plan;
    target->grid = brio_text_plan_grid(plan, area, plan->style.position);
    brio_vec2 low = brio_text_plan_texel(plan, target->grid, (brio_vec2){area.x, area.y});
    brio_vec2 high = brio_text_plan_texel(plan, target->grid, (brio_vec2){area.x + area.width, area.y + area.height});
    /* One more all round, because resampling a mask can spread it into its own border. */
    target->corner = (brio_vec2){floor(low.x) - 1, floor(low.y) - 1};
    double width = ceil(high.x) + 1 - target->corner.x, height = ceil(high.y) + 1 - target->corner.y;
    if (!(width >= 1 && width <= BRIO_MAX_IMAGE_SIDE && height >= 1 && height <= BRIO_MAX_IMAGE_SIDE)) return false;
    target->width = (int32_t)width;
    target->height = (int32_t)height;
    return width * height <= MAX_SHEET_TEXELS;
}

/* A mask's place along one axis of the sheet. */
typedef struct placement {
    int32_t whole;
    uint32_t fraction; /* in STEPS */
} placement;

static placement placement_of(double texels) {
    double steps = floor(brio_clamp(texels, -BRIO_MAX_IMAGE_SIDE, BRIO_MAX_IMAGE_SIDE) * STEPS + 0.5);
    double whole = floor(steps / STEPS);
    return (placement){(int32_t)whole, (uint32_t)(steps - whole * STEPS)};
}

/* A mask in its place on the sheet. */
typedef struct stamp {
    brio_placed_mask mask;
    placement x, y;
    int layer;
    int32_t left, right; /* the sheet's columns that it may cover */
    uint32_t strength;   /* in STEPS */
} stamp;

typedef void mask_visitor(sheet *target, const stamp *placed);

static int32_t column_at(const sheet *target, double x) {
    double texel = brio_text_plan_texel(target->plan, target->grid, (brio_vec2){x, 0}).x - target->corner.x;
    return (int32_t)brio_clamp(texel + 0.5, 0, target->width);
}

static brio_result visit_masks(sheet *target, mask_visitor *visit, brio_error *error) {
    const brio_text_plan *plan = target->plan;
    for (brio_text_layer_index index = 0; index < BRIO_TEXT_LAYERS; index++) {
        brio_text_layer layer = plan->layers[index];
        for (size_t i = plan->glyphs.first; layer.present && i < plan->glyphs.end; i++) {
            const brio_placed_glyph *glyph = &plan->text->page.glyphs[i];
            brio_glyph_site site;
            if (glyph->span != layer.span) layer = brio_text_plan_layer(plan, index, glyph->span);
            if (layer.strength == 0 || !brio_text_plan_locate(plan, &layer, glyph, &site)) continue;
            stamp placed = {.layer = (int)index,
                            .left = site.cut ? column_at(target, site.left) : 0,
                            .right = site.cut ? column_at(target, site.right) : target->width,
                            .strength = index == BRIO_LAYER_FILL ? STEPS : (uint32_t)(layer.strength * STEPS)};
            brio_vec2 origin = brio_text_plan_texel(plan, target->grid, site.origin);
            BRIO_TRY(brio_place_mask(target->cache, &layer.masks, &glyph->shape, origin, &placed.mask, error));
            placed.x = placement_of(placed.mask.corner.x - target->corner.x);
            placed.y = placement_of(placed.mask.corner.y - target->corner.y);
            visit(target, &placed);
        }
    }
    return BRIO_OK;
}

static void add_to_key(sheet *target, const stamp *placed) {
    const placement x = placed->x, y = placed->y;
    uint64_t wholes = (uint64_t)(uint16_t)x.whole << 16 | (uint16_t)y.whole;
    uint64_t place = wholes << 24 | x.fraction << 16 | y.fraction << 8 | (uint32_t)placed->layer;
    uint64_t part = (uint64_t)placed->strength << 32 | (uint32_t)placed->left << 16 | (uint32_t)placed->right;
    target->key = brio_hash(brio_hash(brio_hash(target->key, placed->mask.key), place), part);
}

/* Resamples and blends as the mask's own quad would, so that nothing jumps when a text starts to fade. */
static void add_to_texels(sheet *target, const stamp *placed) {
    const placement x = placed->x, y = placed->y;
    const uint8_t *mask = brio_image_pixels(placed->mask.image);
    int32_t width = brio_image_width(placed->mask.image), height = brio_image_height(placed->mask.image);
    /* The mask's first row and column are border, and have nothing before them to blend with. */
    int32_t left = x.whole < placed->left ? placed->left - x.whole : 1, top = y.whole < 0 ? -y.whole : 1;
    int32_t right = width < placed->right - x.whole ? width : placed->right - x.whole;
    int32_t bottom = height < target->height - y.whole ? height : target->height - y.whole;
    for (int32_t row = top; row < bottom && left < right; row++) {
        const uint8_t *lower = mask + row * width * 4, *upper = lower - width * 4;
        uint8_t *out = target->texels + (y.whole + row) * target->width * 4 + placed->layer;
        uint32_t before = upper[left * 4 - 4] * y.fraction + lower[left * 4 - 4] * (STEPS - y.fraction);
        for (int32_t column = left; column < right; column++) {
            uint32_t here = upper[column * 4] * y.fraction + lower[column * 4] * (STEPS - y.fraction);
            uint32_t cover = (before * x.fraction + here * (STEPS - x.fraction) + STEPS * STEPS / 2) / (STEPS * STEPS);
            before = here;
            if (cover == 0) continue;
            cover = cover * placed->strength / STEPS;
            uint8_t *texel = out + (x.whole + column) * 4;
            *texel = (uint8_t)(*texel + (cover * (255U - *texel) + 127) / 255);
        }
    }
}

typedef struct palette {
    float channels[BRIO_TEXT_LAYERS][4]; /* premultiplied */
    int only;                            /* the one layer to show, as a white mask; or BRIO_TEXT_LAYERS for all */
    float opacity;                       /* that such a mask will be drawn with */
} palette;

static palette palette_of(const brio_text_plan *plan) {
    palette colors = {.only = BRIO_TEXT_LAYERS};
    for (int layer = 0; layer < BRIO_TEXT_LAYERS; layer++) {
        brio_color color = brio_color_premultiply(plan->layers[layer].color, 1);
        memcpy(colors.channels[layer], (float[]){color.r, color.g, color.b, color.a}, sizeof colors.channels[layer]);
    }
    return colors;
}

/* The fill and the outline lie side by side, so their shares add up with no seam, and both lie over the shadow. */
static void color_texel(uint8_t *texel, const palette *colors) {
    const float *fill = colors->channels[BRIO_LAYER_FILL], *outline = colors->channels[BRIO_LAYER_OUTLINE];
    const float *shadow = colors->channels[BRIO_LAYER_SHADOW];
    int beyond_fill = texel[BRIO_LAYER_OUTLINE] - texel[BRIO_LAYER_FILL];
    float filled = texel[BRIO_LAYER_FILL], outlined = beyond_fill > 0 ? (float)beyond_fill : 0;
    float shaded = (float)texel[BRIO_LAYER_SHADOW] * (1 - (filled * fill[3] + outlined * outline[3]) / 255);
    for (int c = 0; c < 4; c++) {
        texel[c] = (uint8_t)(filled * fill[c] + outlined * outline[c] + shaded * shadow[c] + 0.5F);
    }
}

/* A paint cannot be merged into the sheet, so each layer is a quad of its own. Each is made as much stronger as those
 * above will weaken it, which gives the merged picture. That is exact for paints whose alpha is even. */
static void mask_texel(uint8_t *texel, const palette *colors) {
    int beyond_fill = texel[BRIO_LAYER_OUTLINE] - texel[BRIO_LAYER_FILL];
    float share = texel[BRIO_LAYER_FILL], outlined = beyond_fill > 0 ? (float)beyond_fill : 0, above = 0;
    if (colors->only != BRIO_LAYER_FILL) {
        above = share * colors->channels[BRIO_LAYER_FILL][3] / 255;
        share = outlined;
    }
    if (colors->only == BRIO_LAYER_SHADOW) {
        above += outlined * colors->channels[BRIO_LAYER_OUTLINE][3] / 255;
        share = (float)texel[BRIO_LAYER_SHADOW] * (1 - above);
    }
    float through = 1 - above * colors->opacity;
    memset(texel, (int)brio_clamp(through > 0 ? (double)(share / through) + 0.5 : 0, 0, 255), 4);
}

static brio_result paint_sheet(sheet *target, const palette *colors, const brio_image **out, brio_error *error) {
    size_t size = (size_t)target->width * (size_t)target->height * 4;
    target->texels = brio_glyph_cache_scratch(target->cache, BRIO_SCRATCH_SHEET, size);
    if (!target->texels) return BRIO_NO_MEMORY(error);
    BRIO_TRY(visit_masks(target, add_to_texels, error));
    for (uint8_t *texel = target->texels; texel < target->texels + size; texel += 4) {
        if (!(texel[BRIO_LAYER_SHADOW] | texel[BRIO_LAYER_OUTLINE] | texel[BRIO_LAYER_FILL])) continue;
        if (colors->only == BRIO_TEXT_LAYERS) {
            color_texel(texel, colors);
        } else {
            mask_texel(texel, colors);
        }
    }
    brio_image_desc desc = BRIO_IMAGE_DESC(.pixels = target->texels, .width = target->width, .height = target->height,
                                           .format = BRIO_PIXELS_PREMULTIPLIED);
    return brio_glyph_cache_add(target->cache, BRIO_GLYPH_SHEETS, target->key, desc, out, error);
}

static brio_result emit_sheet(sheet target, const palette *colors, brio_color tint, brio_draw_list *list,
                              brio_error *error) {
    target.key = brio_hash(brio_hash((uint64_t)target.width, (uint64_t)target.height), (uint64_t)colors->only);
    target.key = brio_key_with(target.key, (double)colors->opacity);
    for (int layer = 0; layer < BRIO_TEXT_LAYERS; layer++) {
        for (int c = 0; c < 4; c++) target.key = brio_key_with(target.key, (double)colors->channels[layer][c]);
    }
    BRIO_TRY(visit_masks(&target, add_to_key, error));

    brio_placed_mask placed = {.key = target.key, .corner = target.corner};
    BRIO_TRY(brio_glyph_cache_find(target.cache, BRIO_GLYPH_SHEETS, target.key, &placed.image, error));
    if (!placed.image) BRIO_TRY(paint_sheet(&target, colors, &placed.image, error));
    return brio_text_plan_emit(target.plan, target.grid, &placed, tint, list, error);
}

static brio_result emit_masks(const sheet *target, brio_draw_list *list, brio_error *error) {
    const brio_text_plan *plan = target->plan;
    for (int index = 0; index < BRIO_TEXT_LAYERS; index++) {
        const brio_text_layer *layer = &plan->layers[index];
        if (!layer->present || (index == BRIO_LAYER_FILL && plan->mixed)) continue;
        /* It names only what lies above the layer, so that a mask is kept while the rest changes. */
        palette colors = {.only = index, .opacity = index == BRIO_LAYER_FILL ? 1 : plan->pen.opacity};
        for (int above = index + 1; above < BRIO_TEXT_LAYERS; above++)
            colors.channels[above][3] = above == BRIO_LAYER_FILL ? plan->least_alpha : plan->layers[above].alpha;
        size_t first = list->count;
        BRIO_TRY(emit_sheet(*target, &colors, layer->color, list, error));
        BRIO_TRY(brio_text_plan_paint(plan, layer, list, first, error));
    }
    return BRIO_OK;
}

brio_result brio_text_sheet_draw(const brio_text_plan *plan, brio_glyph_cache *cache, brio_draw_list *list, bool *drawn,
                                 brio_error *error) {
    *drawn = true;
    brio_rect area = visible_area(plan);
    if (!(area.width > 0 && area.height > 0)) return BRIO_OK;
    sheet target = {.plan = plan, .cache = cache};
    *drawn = frame_sheet(&target, area);
    if (!*drawn) return BRIO_OK;

    if (plan->mixed || plan->layers[BRIO_LAYER_FILL].paint || plan->layers[BRIO_LAYER_OUTLINE].paint)
        return emit_masks(&target, list, error);
    palette colors = palette_of(plan);
    return emit_sheet(target, &colors, (brio_color){1, 1, 1, 1}, list, error);
}
