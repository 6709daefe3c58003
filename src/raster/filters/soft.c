/* The filters that are made of a blur: blur itself, shadow, glow and bloom. */
#include "raster/filters/blur.h"
#include "raster/filters/intake.h"
#include "raster/filters/kinds.h"

#include <math.h>

/* Light falls off fast near its source and slowly further out, as a sum of Gaussians does and a single one does not. */
enum { GLOW_OCTAVES = 3, BLOOM_OCTAVES = 4 };
#define GLOW_SIGMA 0.6 /* of the radius */
#define GLOW_GAIN 2.0  /* at an edge, only half of the light has spread outwards */
#define BLOOM_GAIN 1.5

typedef struct soft_filter {
    brio_blur blur;
    int32_t x, y; /* the whole pixels of a shadow's offset */
} soft_filter;

static soft_filter shadow_of(const brio_placed_filter *filter) {
    const brio_filter_desc *desc = &filter->desc;
    const brio_vec2 offset =
        brio_transform_vector(&filter->transform, (brio_vec2){(double)desc->shadow.x, (double)desc->shadow.y});
    const double x = brio_clamp(offset.x, -INT16_MAX, INT16_MAX), y = brio_clamp(offset.y, -INT16_MAX, INT16_MAX);
    soft_filter shadow = {
        {brio_gaussian_make(&filter->transform, (double)desc->shadow.blur, (double)desc->shadow.blur, 0),
         1,
         {desc->shadow.of_light ? BRIO_EXTRACT_BRIGHTEST : BRIO_EXTRACT_ALPHA}},
        (int32_t)floor(x + 0.5),
        (int32_t)floor(y + 0.5)};
    shadow.blur.gaussian.shift = (brio_vec2){x - shadow.x, y - shadow.y};
    return shadow;
}

static soft_filter soft_filter_of(const brio_placed_filter *filter) {
    const brio_filter_desc *desc = &filter->desc;
    const brio_transform *transform = &filter->transform;
    if (desc->kind == BRIO_FILTER_SHADOW) return shadow_of(filter);
    if (desc->kind == BRIO_FILTER_BLUR)
        return (soft_filter){
            {brio_gaussian_make(transform, (double)desc->blur.x, (double)desc->blur.y, (double)desc->blur.angle), 1}};
    if (desc->kind == BRIO_FILTER_BLOOM) {
        const brio_extract bright = {BRIO_EXTRACT_BRIGHT, (int16_t)(desc->bloom.threshold * BRIO_WHITE + 0.5f)};
        return (soft_filter){{brio_gaussian_make(transform, (double)desc->bloom.radius, (double)desc->bloom.radius, 0),
                              BLOOM_OCTAVES, bright}};
    }
    const double sigma = (double)desc->glow.radius * GLOW_SIGMA, own = (double)desc->glow.own_colors;
    const brio_extract light = {own == 0   ? BRIO_EXTRACT_BRIGHTEST
                                : own == 1 ? BRIO_EXTRACT_ALL
                                           : BRIO_EXTRACT_TINT,
                                brio_to_factor(own)};
    return (soft_filter){{brio_gaussian_make(transform, sigma, sigma, 0), GLOW_OCTAVES, light}};
}

/* A glow fades out over the last pixel of its radius, so that it leaves nothing at 0. */
static double gain_of(const brio_placed_filter *filter) {
    const brio_filter_desc *desc = &filter->desc;
    if (desc->kind == BRIO_FILTER_BLOOM) return BLOOM_GAIN * (double)desc->bloom.strength;
    if (desc->kind != BRIO_FILTER_GLOW) return 1;
    return GLOW_GAIN * (double)(desc->glow.strength * desc->glow.color.a) *
           brio_min((double)desc->glow.radius * brio_filter_scale(filter), 1);
}

static brio_light light_of(const brio_placed_filter *filter) {
    brio_light light = {.behind = filter->desc.kind == BRIO_FILTER_GLOW};
    const brio_color color = light.behind ? filter->desc.glow.color : (brio_color){1, 1, 1, 1};
    const double tint[3] = {(double)color.r, (double)color.g, (double)color.b};
    double gain = brio_clamp(gain_of(filter), 0, 256) / 4;
    /* A picture that is darker than its own glow would not look like the source of it. Up to a strength of 1 it never
     * is. */
    const double heat = light.behind && gain > GLOW_GAIN / 4 ? (double)filter->desc.glow.own_colors / GLOW_GAIN : 0;
    while (gain > 1 << light.doublings) light.doublings++;
    gain /= 1 << light.doublings;
    for (int c = 0; c < 3; c++) {
        light.gain[c] = brio_to_factor(gain * tint[c]);
        light.heat[c] = brio_to_factor(gain * tint[c] * heat);
    }
    return light;
}

static brio_area reach(const brio_placed_filter *filter, brio_area area) {
    const soft_filter soft = soft_filter_of(filter);
    return brio_area_around(area, brio_blurred_from(&soft.blur, brio_area_moved(area, -soft.x, -soft.y)));
}

/* To where about an eighth of a level is left. */
static brio_area spread(const brio_placed_filter *filter, brio_area source) {
    const soft_filter soft = soft_filter_of(filter);
    const double gain = gain_of(filter) / soft.blur.octaves, sigmas = gain <= 1 ? 3.3 : gain <= 8 ? 3.9 : 4.5;
    const int32_t x = (int32_t)(sigmas * sqrt(soft.blur.gaussian.xx)) + 2;
    const int32_t y = (int32_t)(sigmas * sqrt(soft.blur.gaussian.yy)) + 2;
    return brio_area_around(source, brio_area_moved(brio_area_grown(source, x, y), soft.x, soft.y));
}

typedef struct prepared {
    brio_blurred blurred;
    int32_t x, y;
    brio_light light;
    int16_t color[4];
} prepared;

/* A plain blur that reduces its source has no other use for it. */
static bool takes_tiles(const brio_filter_pass *pass) {
    const brio_pixel_box box = pass->source.box;
    if (!pass->offers_tiles || pass->filter->desc.kind != BRIO_FILTER_BLUR) return false;
    if (box.right - box.left < BRIO_TILE_WIDTH / 2 || box.bottom - box.top < BRIO_TILE_HEIGHT / 2) return false;
    const soft_filter soft = soft_filter_of(pass->filter);
    brio_gaussian_plan plan;
    brio_gaussian_plan_make(&soft.blur.gaussian, &plan);
    return plan.levels.x > 0 && plan.levels.y > 0;
}

static bool take(const brio_filter_pass *pass, const brio_surface *tile) {
    if (!takes_tiles(pass)) return false;
    brio_filter_work work = {.memory = pass->memory};
    brio_work_take(&work, sizeof(prepared)); /* as `prepare` does */
    const brio_buffer half = brio_intake_buffer(pass, &work);
    brio_intake_tile(pass, &half, tile);
    return true;
}

void brio_bloom_light(const brio_filter_pass *pass, const brio_surface *picture, const brio_surface *light) {
    const brio_filter_rows *kernels = brio_choose_filter_rows(pass->simd);
    const brio_extract bright = soft_filter_of(pass->filter).blur.what;
    const brio_pixel_box box = picture->box;
    for (int32_t y = box.top; y < box.bottom; y++) {
        kernels->extract(brio_surface_at(light, box.left, y), brio_surface_at(picture, box.left, y),
                         box.right - box.left, bright);
    }
}

static void prepare(const brio_filter_pass *pass, brio_filter_work *work) {
    prepared *kept = brio_work_take(work, sizeof *kept);
    const brio_filter_desc *desc = &pass->filter->desc;
    soft_filter soft = soft_filter_of(pass->filter);
    brio_buffer source = brio_buffer_of(pass->map_is_light ? &pass->map : &pass->source);
    if (pass->map_is_light) soft.blur.what = (brio_extract){BRIO_EXTRACT_ALL};
    soft.blur.is_halved = takes_tiles(pass);
    if (soft.blur.is_halved) {
        source = brio_intake_buffer(pass, work);
        brio_intake_seams(pass, work, &source);
    }
    brio_area area = brio_area_moved(brio_area_of(pass->area), -soft.x, -soft.y);
    /* Every step must hold some of a border that extends, however far off a shadow falls. */
    if (source.extend) area = brio_area_around(area, brio_area_of(pass->area));
    const brio_blurred blurred = brio_blur_prepare(work, &soft.blur, &source, area);
    if (!kept) return;
    *kept = (prepared){blurred, soft.x, soft.y, light_of(pass->filter)};
    if (desc->kind == BRIO_FILTER_SHADOW) brio_color_pixel(desc->shadow.color, kept->color);
}

static void draw(const brio_filter_pass *pass, const brio_filter_rows *kernels, const brio_surface *target) {
    const prepared *kept = pass->memory;
    const brio_filter_kind kind = pass->filter->desc.kind;
    const brio_buffer source = brio_buffer_of(&pass->source);
    const int32_t left = target->box.left, count = target->box.right - left, channels = kept->blurred.buffer.channels;
    _Alignas(32) int16_t blurred[BRIO_TILE_ROW], spare[BRIO_TILE_ROW];
    brio_enlarger enlarger;
    brio_enlarger_start(&enlarger, kernels, &kept->blurred.buffer, kept->blurred.levels, left - kept->x, count);
    for (int32_t y = target->box.top; y < target->box.bottom; y++) {
        int16_t *out = brio_surface_at(target, left, y);
        if (kind != BRIO_FILTER_BLUR) brio_buffer_prefetch(&source, left, y + 1, count);
        brio_blurred_row(&kept->blurred, &enlarger, y - kept->y, kind == BRIO_FILTER_BLUR ? out : blurred);
        for (int32_t x = 0, part; kind != BRIO_FILTER_BLUR && x < count; x += part, out += (ptrdiff_t)part * 4) {
            part = count - x;
            const int16_t *picture = brio_buffer_read_part(&source, left + x, y, &part, spare);
            if (kind == BRIO_FILTER_SHADOW) {
                kernels->add_color(out, picture, blurred + x, kept->color, BRIO_HALO_BEHIND, part);
            } else {
                kernels->add_light(out, picture, blurred + (ptrdiff_t)x * channels, channels, &kept->light, part);
            }
        }
    }
}

const brio_filter_family *brio_soft_filters(void) {
    static const brio_filter_family family = {reach, spread, prepare, draw, take};
    return &family;
}
