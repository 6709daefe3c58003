#include "draw/borders.h"

#include "base/error.h"
#include "base/hash.h"
#include "draw/image_cache.h"
#include "draw/paint.h"
#include "draw/quad.h"
#include "draw/store.h"
#include "draw/taps.h"
#include "vector/polygon.h"

#include <math.h>

#define ACROSS (BRIO_QUAD_ABUT_LEFT | BRIO_QUAD_ABUT_RIGHT)
#define DOWN (BRIO_QUAD_ABUT_TOP | BRIO_QUAD_ABUT_BOTTOM)
#define HIGH_SIDES (BRIO_QUAD_ABUT_RIGHT | BRIO_QUAD_ABUT_BOTTOM)
#define SHORTEST_EDGE 4      /* pixels; a polygon's shorter ones are parts of curves */
#define ALIGNED (1.0 / 1024) /* pixels, from a whole one; a seam that narrow changes no level */
#define FARTHEST 32000       /* pixels */
#define MAX_SCANNED 16384    /* texels along a side */

static const brio_polygon *polygon_of(const brio_quad *quad) {
    return brio_quad_detail(quad) ? quad->detail->polygon : NULL;
}

static brio_vec2 place(const brio_transform *m, double x, double y) {
    return (brio_vec2){m->a * x + m->c * y + m->tx, m->b * x + m->d * y + m->ty};
}

static double along(const brio_border *border, brio_vec2 point) {
    return border->normal.x * point.y - border->normal.y * point.x;
}

static brio_vec2 point_at(const brio_border *border, double where, double outwards) {
    const double offset = border->offset + (border->outward ? outwards : -outwards);
    return (brio_vec2){border->normal.x * offset - border->normal.y * where,
                       border->normal.y * offset + border->normal.x * where};
}

/* Finding */

/* `outward` is a unit vector. Returns whether the border counts. */
static inline bool make_border(brio_vec2 start, brio_vec2 end, brio_vec2 outward, bool snapped, brio_border *out) {
    /* The two normals are told apart at a slant that no scene has, so that rounding never decides. */
    out->outward = outward.x * 0.8137 + outward.y * 0.5813 > 0;
    out->normal = out->outward ? outward : (brio_vec2){-outward.x, -outward.y};
    out->offset = out->normal.x * start.x + out->normal.y * start.y;
    if (!(fabs(out->offset) < FARTHEST)) return false;
    out->reach = (fabs(outward.x) + fabs(outward.y)) / 2;
    out->rounded = false;
    if (outward.x == 0 || outward.y == 0) {
        const double sign = out->outward ? 1 : -1, shifted = sign * out->offset - ALIGNED + FARTHEST + 1;
        const double whole = (int32_t)shifted - FARTHEST, gap = whole - sign * out->offset;
        if (!snapped && gap <= ALIGNED) return false;
        if (snapped) out->offset = sign * whole, out->reach = gap > ALIGNED ? gap : 0, out->rounded = true;
    }
    const double one = along(out, start), other = along(out, end);
    out->from = brio_clamp(brio_min(one, other), -FARTHEST, FARTHEST);
    out->to = brio_clamp(brio_max(one, other), -FARTHEST, FARTHEST);
    return out->from < out->to;
}

/* At a right angle to (x, y), to its left as a viewer sees it if `hand` is positive. */
static inline brio_vec2 unit_normal(double x, double y, double hand) {
    if (x == 0 || y == 0) return (brio_vec2){(y * hand > 0) - (y * hand < 0), (x * hand < 0) - (x * hand > 0)};
    const double scale = (hand > 0 ? 1 : -1) / sqrt(x * x + y * y);
    return (brio_vec2){y * scale, -x * scale};
}

static size_t find_sides(const brio_quad *quad, const brio_transform *m, double hand, bool snapped, brio_border *out) {
    const brio_rect box = brio_rect_of(quad->box);
    if (!(box.width > 0 && box.height > 0)) return 0;
    const brio_vec2 corners[4] = {place(m, box.x, box.y + box.height), place(m, box.x, box.y),
                                  place(m, box.x + box.width, box.y), place(m, box.x + box.width, box.y + box.height)};
    const brio_vec2 right = unit_normal(m->c, m->d, hand), up = unit_normal(m->a, m->b, hand);
    const brio_vec2 normals[4] = {{-right.x, -right.y}, up, right, {-up.x, -up.y}};
    size_t count = 0;
    for (int i = 0; i < 4; i++) {
        out[count].side = (uint16_t)(BRIO_QUAD_ABUT_LEFT << i);
        if (quad->flags & out[count].side) continue;
        count += make_border(corners[i], corners[(i + 1) % 4], normals[i], snapped, &out[count]);
    }
    return count;
}

/* Which side is out is taken from the polygon's whole area. That can be wrong, and is tested when it matters. */
static size_t find_edges(const brio_polygon *polygon, const brio_transform *m, brio_border *out) {
    brio_vec2 points[BRIO_MAX_BORDERS];
    for (size_t i = 0; i < polygon->point_count; i++)
        points[i] = place(m, (double)polygon->points[2 * i], (double)polygon->points[2 * i + 1]);
    double area = 0;
    for (uint32_t contour = 0, i = 1; contour < polygon->contour_count; i = polygon->ends[contour++] + 1) {
        for (; i < polygon->ends[contour]; i++) area += points[i - 1].x * points[i].y - points[i - 1].y * points[i].x;
    }
    size_t count = 0;
    for (uint32_t contour = 0, i = 1; contour < polygon->contour_count; i = polygon->ends[contour++] + 1) {
        for (; i < polygon->ends[contour]; i++) {
            const double x = points[i].x - points[i - 1].x, y = points[i].y - points[i - 1].y;
            if (x * x + y * y < SHORTEST_EDGE * SHORTEST_EDGE) continue;
            out[count].side = 0;
            count += make_border(points[i - 1], points[i], unit_normal(x, y, area), false, &out[count]);
        }
    }
    return count;
}

size_t brio_find_borders(const brio_quad *quad, bool snapped, brio_border borders[BRIO_MAX_BORDERS]) {
    const brio_transform m = brio_quad_transform(quad);
    const double hand = m.a * m.d - m.b * m.c;
    const brio_placed_paint *paint = brio_quad_paint(quad);
    const brio_polygon *polygon = polygon_of(quad);
    if (hand == 0 || (paint && (paint->other || !paint->paint->opaque))) return 0;
    if (brio_quad_detail(quad) && quad->detail->strip) return 0;
    if (!polygon) return find_sides(quad, &m, hand, snapped, borders);
    if (quad->image || quad->flags & (ACROSS | DOWN) || polygon->point_count > BRIO_MAX_BORDERS) return 0;
    return find_edges(polygon, &m, borders);
}

/* Trimming */

static bool polygon_contains(const brio_polygon *polygon, brio_vec2 point) {
    int32_t winding = 0;
    for (uint32_t contour = 0, i = 1; contour < polygon->contour_count; i = polygon->ends[contour++] + 1) {
        for (; i < polygon->ends[contour]; i++) {
            const float *at = &polygon->points[2 * (size_t)(i - 1)];
            const brio_vec2 start = {(double)at[0] - point.x, (double)at[1] - point.y};
            const brio_vec2 end = {(double)at[2] - point.x, (double)at[3] - point.y};
            const int32_t downwards = (end.y > 0) - (start.y > 0);
            if (downwards * (start.x * end.y - start.y * end.x) > 0) winding += downwards;
        }
    }
    return polygon->rule == BRIO_FILL_EVENODD ? winding % 2 != 0 : winding != 0;
}

static brio_vec2 own_point(const brio_quad *quad, const brio_border *border, double where, double outwards) {
    brio_transform m = brio_quad_transform(quad), inverse = brio_transform_identity();
    brio_transform_invert(&m, &inverse);
    return brio_transform_point(&inverse, point_at(border, where, outwards));
}

/* The source coordinate at an own one, along x or along y. */
static double source_at(const brio_quad *quad, bool along_x, double own) {
    const brio_rect box = brio_rect_of(quad->box), source = brio_rect_of(quad->source);
    return along_x ? source.x + (own - box.x) * source.width / box.width
                   : source.y + (own - box.y) * source.height / box.height;
}

static int32_t texel_at(const brio_quad *quad, bool along_x, int32_t index) {
    const int32_t low = along_x ? quad->region.left : quad->region.top;
    const int32_t size = (along_x ? quad->region.right : quad->region.bottom) - low;
    if (index >= 0 && index < size) return low + index;
    if (quad->flags & (along_x ? BRIO_QUAD_REPEAT_X : BRIO_QUAD_REPEAT_Y)) return low + (index % size + size) % size;
    return index < 0 ? low : low + size - 1;
}

static int32_t whole_below(double value) {
    return (int32_t)floor(brio_clamp(value, -1e9, 1e9));
}

static void trim_to_texels(const brio_quad *quad, brio_border *border) {
    const bool along_x = border->side & DOWN, is_high = border->side & HIGH_SIDES;
    const brio_vec2 ends[2] = {own_point(quad, border, border->from, 0), own_point(quad, border, border->to, 0)};
    const double start = source_at(quad, along_x, along_x ? ends[0].x : ends[0].y);
    const double end = source_at(quad, along_x, along_x ? ends[1].x : ends[1].y);
    const double low = (double)(along_x ? quad->source.top : quad->source.left);
    const double high = (double)(along_x ? quad->source.bottom : quad->source.right);
    const double inside = (is_high ? high : low) + (is_high == (low < high) ? -0.01 : 0.01);
    const brio_level *level = &quad->image->levels[0];
    const ptrdiff_t row = (ptrdiff_t)level->width * 4, step = along_x ? 4 : row;
    const uint8_t *alphas = level->texels + 3 + texel_at(quad, !along_x, whole_below(inside)) * (along_x ? row : 4);
    const int32_t first = whole_below(brio_min(start, end) + 0.01), last = whole_below(brio_max(start, end) - 0.01);
    int32_t longest = 0, longest_end = 0;
    for (int32_t i = first, run = 0; (i <= last || i == first) && i - first < MAX_SCANNED; i++) {
        run = alphas[texel_at(quad, along_x, i) * step] == 255 ? run + 1 : 0;
        if (run > longest) longest = run, longest_end = i + 1;
    }
    if (longest > 0 && longest > last - first) return;
    const double scale = longest > 0 ? (border->to - border->from) / (end - start) : 0;
    const double one = border->from + (longest_end - longest - start) * scale;
    const double other = border->from + (longest_end - start) * scale;
    border->to = brio_min(brio_max(one, other), border->to);
    border->from = brio_max(brio_min(one, other), border->from);
}

brio_result brio_trim_border(const brio_quad *quad, brio_border *border, brio_error *error) {
    const brio_polygon *polygon = polygon_of(quad);
    const double middle = (border->from + border->to) / 2;
    bool is_opaque = !quad->image || brio_has_valid_region(quad);
    if (polygon) {
        is_opaque = polygon_contains(polygon, own_point(quad, border, middle, -0.25)) &&
                    !polygon_contains(polygon, own_point(quad, border, middle, 0.25));
    }
    if (!is_opaque) border->to = border->from;
    if (!is_opaque || !quad->image) return BRIO_OK;
    if (!quad->image->block) BRIO_TRY(brio_image_fetch(quad->image, error));
    trim_to_texels(quad, border);
    return BRIO_OK;
}

/* Reaching across */

static float *side_of(brio_box *box, unsigned side) {
    if (side & ACROSS) return side == BRIO_QUAD_ABUT_LEFT ? &box->left : &box->right;
    return side == BRIO_QUAD_ABUT_TOP ? &box->top : &box->bottom;
}

/* Keeps the picture where it is. */
static void move_side(brio_quad *quad, unsigned side, brio_vec2 own) {
    const bool along_x = side & ACROSS;
    const float moved = brio_to_float(along_x ? own.x : own.y);
    *side_of(&quad->source, side) = brio_to_float(source_at(quad, along_x, (double)moved));
    *side_of(&quad->box, side) = moved;
}

static void move_across(brio_quad *quad, const brio_border *border, unsigned side, double outwards) {
    move_side(quad, side, own_point(quad, border, border->from, outwards));
    quad->flags |= (uint16_t)side;
}

void brio_extend_side(brio_quad *quad, const brio_border *border) {
    move_across(quad, border, border->side, border->rounded ? 0 : border->reach);
}

static void make_slice(const brio_border *border, double from, double to, brio_quad *quad) {
    const bool along_x = border->side & DOWN;
    const brio_vec2 start = own_point(quad, border, border->from, 0), end = own_point(quad, border, border->to, 0);
    const bool ascends = along_x ? start.x < end.x : start.y < end.y;
    const unsigned ends = along_x ? ACROSS : DOWN, last = ends & (ascends ? HIGH_SIDES : ~(unsigned)HIGH_SIDES);
    brio_extend_side(quad, border);
    move_across(quad, border, ((ACROSS | DOWN) ^ ends) ^ border->side, border->rounded ? -1 : -border->reach);
    if (isfinite(from)) move_side(quad, ends ^ last, own_point(quad, border, from, 0));
    if (isfinite(to)) move_side(quad, last, own_point(quad, border, to, 0));
    quad->flags &= (uint16_t) ~((isfinite(from) ? ends ^ last : 0) | (isfinite(to) ? last : 0));
}

/* A box whose x is the border's offset, and whose y runs along it. */
static bool make_band(brio_draw_list *list, const brio_border *border, double from, double to, brio_quad *quad) {
    const brio_placed_paint *paint = brio_quad_paint(quad);
    const brio_transform turn = {border->normal.x, border->normal.y, -border->normal.y, border->normal.x, 0, 0};
    brio_transform m = brio_quad_transform(quad), to_own = brio_transform_identity();
    brio_transform_invert(&m, &to_own);
    from = brio_max(from, border->from);
    to = brio_min(to, border->to);
    brio_quad_set_transform(quad, &turn);
    quad->box = brio_box_of((brio_rect){border->offset - border->reach, from, 2 * border->reach, to - from});
    quad->flags = (uint16_t)((quad->flags & BRIO_QUAD_CLIP) | ACROSS);
    if (!paint) return true;
    brio_placed_paint *moved = brio_list_allocate(list, sizeof *moved);
    brio_detail *detail = brio_add_detail(list, quad, brio_hash_bytes(quad->detail->hash, &m, sizeof m));
    if (!moved || !detail) return false;
    to_own = brio_transform_multiply(&to_own, &turn);
    *moved = (brio_placed_paint){brio_transform_multiply(&paint->to_unit, &to_own), paint->paint};
    detail->paint = moved;
    return true;
}

bool brio_make_underlay(brio_draw_list *list, const brio_quad *quad, const brio_border *border, double from, double to,
                        brio_quad *out) {
    *out = *quad;
    if (!border->side) return make_band(list, border, from, to, out);
    make_slice(border, from, to, out);
    return true;
}
