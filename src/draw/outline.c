/* A polygon depends on the pen only through a rounded scale and a rounded window. So it serves while a shape moves,
 * turns or grows a little, and a picture is the same whether its polygons were kept or made anew. */
#include <brio/draw_outline.h>

#include "base/error.h"
#include "base/hash.h"
#include "draw/polygon_cache.h"
#include "draw/quad.h"
#include "draw/store.h"
#include "vector/outline.h"
#include "vector/polygon.h"

#define TOLERANCE 0.1  /* pixels */
#define FARTHEST 32768 /* pixels from the pen's origin, where floats still tell 1/256 of one */
#define MARGIN 2       /* pixels around the clip */

enum { WIDEST_LEVEL = 80 }; /* beyond this, either way, coordinates come too near the ends of a float's range */

/* How an outline becomes a polygon. */
typedef struct placement {
    int level; /* the square of the pen's scale is about 2 to this power, or less */
    bool windowed;
    brio_bounds window; /* in the pen's space */
    brio_vec2 origin;   /* the quad's space is (point - origin) * unit */
    double unit;
} placement;

/* The most that a transform stretches any length. */
static double largest_scale(const brio_transform *m) {
    return (brio_vec_length((brio_vec2){m->a + m->d, m->b - m->c}) +
            brio_vec_length((brio_vec2){m->a - m->d, m->b + m->c})) /
           2;
}

static double power_of_two_above(double value) {
    int exponent;
    (void)frexp(value, &exponent);
    return ldexp(1, exponent);
}

/* Widens a range of the view to a grid of about its own size, so that a pan seldom changes it, and then cuts it to the
 * shape's. */
static void snap_range(double start, double size, double *low, double *high) {
    double grid = power_of_two_above(brio_max(size * 0.45, fabs(start) * 0x1p-48));
    *low = brio_max(*low, floor(start / grid) * grid);
    *high = brio_min(*high, (floor((start + size) / grid) + 1) * grid);
}

static bool place_window(placement *place, const brio_transform *transform, brio_pixel_box clip, brio_bounds bounds) {
    brio_rect view;
    if (!brio_visible_rect(transform, clip, &view)) return false;
    snap_range(view.x, view.width, &bounds.left, &bounds.right);
    snap_range(view.y, view.height, &bounds.top, &bounds.bottom);
    double size = brio_max(bounds.right - bounds.left, bounds.bottom - bounds.top);
    if (!(bounds.left < bounds.right && bounds.top < bounds.bottom && size > 1e-290)) return false;
    place->windowed = true;
    place->window = bounds;
    place->origin = brio_bounds_centre(bounds);
    place->unit = FARTHEST / power_of_two_above(size);
    return true;
}

static double tolerance_of(const placement *place) {
    return TOLERANCE / sqrt(ldexp(1, place->level));
}

/* False if nothing within `bounds` can show. */
static bool place_outline(placement *place, const brio_pen *pen, brio_bounds bounds) {
    brio_pixel_box clip = pen->clipped ? pen->clip : (brio_pixel_box){INT16_MIN, INT16_MIN, INT16_MAX, INT16_MAX};
    double scale = largest_scale(&pen->transform), square = scale * scale;
    if (!isnormal(square) || clip.left >= clip.right || clip.top >= clip.bottom) return false;
    *place = (placement){.unit = 1};
    /* The steps avoid 1 and the other usual scales, where the rounding of a turn would flip between two of them. */
    (void)frexp(square * 0.9, &place->level);
    double reach = brio_max(brio_max(-bounds.left, bounds.right), brio_max(-bounds.top, bounds.bottom));
    if (reach * scale > FARTHEST || place->level > WIDEST_LEVEL || place->level < -WIDEST_LEVEL) {
        return place_window(place, &pen->transform, clip, brio_bounds_grow(bounds, 2 * tolerance_of(place)));
    }
    brio_rect shown = brio_transform_bounds(&pen->transform, brio_bounds_rect(bounds));
    return shown.x < clip.right + MARGIN && shown.x + shown.width > clip.left - MARGIN &&
           shown.y < clip.bottom + MARGIN && shown.y + shown.height > clip.top - MARGIN;
}

static uint64_t hash_stroke(uint64_t seed, const brio_stroke *stroke) {
    const double numbers[] = {stroke->width, stroke->miter_limit, stroke->cap * 4 + stroke->join};
    uint64_t hash = brio_hash_bytes(seed, numbers, sizeof numbers);
    if (stroke->dash_count > 0) {
        hash = brio_hash_bytes(hash, stroke->dashes, stroke->dash_count * sizeof *stroke->dashes);
        hash = brio_hash_bytes(hash, &stroke->dash_offset, sizeof stroke->dash_offset);
    }
    if (!stroke->trimmed) return hash;
    const double trim[] = {stroke->trim_from, stroke->trim_to, stroke->trim_offset};
    return brio_hash_bytes(hash, trim, sizeof trim);
}

static brio_result add_quad(brio_draw_list *list, const brio_pen *pen, const placement *place,
                            const brio_detail *detail, brio_error *error) {
    if (detail->polygon->contour_count == 0) return BRIO_OK;
    brio_quad quad = brio_pen_quad(pen, NULL, (brio_rect){0});
    if (place->windowed) {
        brio_transform own = {1 / place->unit, 0, 0, 1 / place->unit, place->origin.x, place->origin.y};
        own = brio_transform_multiply(&pen->transform, &own);
        brio_quad_set_transform(&quad, &own);
    }
    const brio_polygon_node *root = detail->polygon->nodes;
    quad.box = (brio_box){root->left, root->top, root->right, root->bottom};
    quad.detail = detail;
    quad.flags |= BRIO_QUAD_DETAIL;
    return brio_draw_list_add(list, &quad, error);
}

/* The stroke if there is one, or else the fill. */
static brio_result draw(brio_draw_list *list, const brio_pen *pen, const brio_outline *outline, brio_fill_rule rule,
                        const brio_stroke *stroke, brio_error *error) {
    if (!outline) return BRIO_INVALID(error, "the outline is NULL");
    placement place;
    brio_bounds bounds = brio_bounds_grow(outline->bounds, stroke ? brio_stroke_reach(stroke) : 0);
    if (outline->contour_count == 0 || !place_outline(&place, pen, bounds)) return BRIO_OK;
    uint64_t hash = brio_hash(outline->hash, (uint64_t)rule << 32 | (uint32_t)place.level);
    if (stroke) hash = hash_stroke(hash, stroke);
    if (place.windowed) hash = brio_hash_bytes(hash, &place.window, sizeof place.window);

    brio_polygon_cache *cache = brio_list_polygons(list);
    if (!cache) return BRIO_NO_MEMORY(error);
    const brio_detail *detail = brio_polygon_cache_find(cache, hash);
    if (!detail) {
        brio_flatness flatness = {tolerance_of(&place), place.windowed ? &place.window : NULL};
        BRIO_TRY(stroke ? brio_flatten_stroke(&cache->flat, outline, stroke, flatness, error)
                        : brio_flatten_fill(&cache->flat, outline, rule, flatness, error));
        BRIO_TRY(brio_polygon_cache_add(cache, hash, place.origin, place.unit, &detail, error));
    }
    return add_quad(list, pen, &place, detail, error);
}

brio_result brio_draw_fill(brio_draw_list *list, const brio_pen *pen, const brio_outline *outline, brio_fill_rule rule,
                           brio_error *error) {
    return draw(list, pen, outline, rule, NULL, error);
}

brio_result brio_draw_stroke(brio_draw_list *list, const brio_pen *pen, const brio_outline *outline,
                             const brio_stroke *stroke, brio_error *error) {
    BRIO_TRY(brio_check_stroke(stroke, error));
    return draw(list, pen, outline, BRIO_FILL_NONZERO, stroke, error);
}
