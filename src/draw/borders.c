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
#define SHORTEST_EDGE 4   /* pixels; a polygon's shorter ones are parts of curves */
#define FINE 1024         /* steps to a pixel; a seam as narrow as one changes no level */
#define FARTHEST 32000    /* pixels */
#define MAX_SCANNED 16384 /* texels along a side */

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

/* A unit normal of the vector (x, y). Of the two, it is chosen at a slant that no scene has, so that rounding never
 * decides. */
static inline brio_vec2 normal_of(double x, double y) {
    if (x == 0 || y == 0) return (brio_vec2){x == 0, x != 0};
    const double scale = (y * 0.8137 > x * 0.5813 ? 1 : -1) / sqrt(x * x + y * y);
    return (brio_vec2){y * scale, -x * scale};
}

static inline uint32_t direction_key(brio_vec2 normal) {
    return (uint32_t)((normal.y * 0.8137 - normal.x * 0.5813) * 61.3 + 64) << 24;
}

static inline bool is_upright(brio_vec2 normal) {
    return normal.x == 0 || normal.y == 0;
}

/* An upright border on a whole pixel leaves no seam, unless it meets one that is rounded to that pixel. */
static inline uint32_t key_of(uint32_t direction, double offset, bool outward, bool upright, bool snapped) {
    if (!(fabs(offset) < FARTHEST)) return 0;
    uint32_t fine = (uint32_t)(offset * FINE + (32768.0 * FINE + 0.5));
    if (upright && snapped) fine = (outward ? fine + FINE - 2 : fine + 1) / FINE * FINE;
    if (upright && !snapped && (fine + 1) % FINE <= 2) return 0;
    return (outward ? BRIO_OUTWARD_KEY : 0) | direction | fine / (uint32_t)(FINE * BRIO_SAME_LINE);
}

/* The left and right sides of a box, or its top and bottom: each lies at start + its own coordinate x scale. */
typedef struct side_pair {
    brio_vec2 normal;
    double start, scale;
} side_pair;

static inline side_pair pair_of(const brio_quad *quad, size_t axis) {
    const float *across = &quad->matrix[2 * axis], *lengthwise = &quad->matrix[2 - 2 * axis];
    const brio_vec2 normal = normal_of((double)lengthwise[0], (double)lengthwise[1]);
    return (side_pair){normal, normal.x * (double)quad->matrix[4] + normal.y * (double)quad->matrix[5],
                       normal.x * (double)across[0] + normal.y * (double)across[1]};
}

static inline void key_pair(const brio_quad *quad, size_t axis, float low, float high, bool snapped, uint32_t *keys) {
    const side_pair pair = pair_of(quad, axis);
    const uint32_t direction = direction_key(pair.normal);
    const bool upright = is_upright(pair.normal), ascends = pair.scale > 0, is_flat = pair.scale == 0 || !(low < high);
    const unsigned idle = is_flat ? ~0u : (unsigned)quad->flags >> axis;
    keys[axis] = idle & 1 ? 0 : key_of(direction, pair.start + (double)low * pair.scale, !ascends, upright, snapped);
    keys[axis + 2] =
        idle & 4 ? 0 : key_of(direction, pair.start + (double)high * pair.scale, ascends, upright, snapped);
}

static brio_vec2 polygon_point(const brio_polygon *polygon, const brio_transform *m, size_t index) {
    return place(m, (double)polygon->points[2 * index], (double)polygon->points[2 * index + 1]);
}

/* Edge i ends at point i. Which side is out is taken from the polygon's whole area. That can be wrong, and is tested
 * when it matters. */
static void key_edges(const brio_polygon *polygon, brio_transform m, uint32_t *keys) {
    double area = 0;
    for (uint32_t contour = 0, i = 0; contour < polygon->contour_count; contour++) {
        brio_vec2 start = polygon_point(polygon, &m, i), end;
        for (keys[i++] = 0; i < polygon->ends[contour]; i++, start = end) {
            end = polygon_point(polygon, &m, i);
            area += start.x * end.y - start.y * end.x;
            const double x = end.x - start.x, y = end.y - start.y;
            keys[i] = 0;
            if (x * x + y * y < SHORTEST_EDGE * SHORTEST_EDGE) continue;
            const brio_vec2 normal = normal_of(x, y);
            keys[i] = key_of(direction_key(normal), normal.x * start.x + normal.y * start.y,
                             normal.x * y > normal.y * x, is_upright(normal), false);
        }
    }
    for (uint32_t i = 0; area < 0 && i < polygon->point_count; i++) keys[i] ^= keys[i] ? BRIO_OUTWARD_KEY : 0;
}

size_t brio_count_borders(const brio_quad *quad) {
    if (!brio_quad_detail(quad)) return 4;
    const brio_placed_paint *paint = quad->detail->paint;
    const brio_polygon *polygon = quad->detail->polygon;
    if (quad->detail->strip || (paint && (paint->other || !paint->paint->opaque))) return 0;
    if (!polygon) return 4;
    const bool is_plain = !quad->image && !(quad->flags & (ACROSS | DOWN));
    return is_plain && polygon->point_count <= BRIO_MAX_BORDERS ? polygon->point_count : 0;
}

void brio_key_borders(const brio_quad *quad, bool snapped, uint32_t *keys) {
    if (polygon_of(quad)) {
        key_edges(quad->detail->polygon, brio_quad_transform(quad), keys);
        return;
    }
    key_pair(quad, 0, quad->box.left, quad->box.right, snapped, keys);
    key_pair(quad, 1, quad->box.top, quad->box.bottom, snapped, keys);
}

brio_border brio_make_border(const brio_quad *quad, size_t index, uint32_t key, bool snapped) {
    const brio_transform m = brio_quad_transform(quad);
    const brio_polygon *polygon = polygon_of(quad);
    brio_border border = {.outward = key & BRIO_OUTWARD_KEY};
    brio_vec2 start, end;
    if (polygon) {
        start = polygon_point(polygon, &m, index - 1);
        end = polygon_point(polygon, &m, index);
        border.normal = normal_of(end.x - start.x, end.y - start.y);
    } else {
        const brio_box box = quad->box;
        const side_pair pair = pair_of(quad, index % 2);
        start = place(&m, (double)(index == 2 ? box.right : box.left), (double)(index == 3 ? box.bottom : box.top));
        end = place(&m, (double)(index == 0 ? box.left : box.right), (double)(index == 1 ? box.top : box.bottom));
        border.normal = pair.normal;
        border.own = 1 / fabs(pair.scale);
        border.side = (uint16_t)(BRIO_QUAD_ABUT_LEFT << index);
    }
    border.offset = border.normal.x * start.x + border.normal.y * start.y;
    border.reach = (fabs(border.normal.x) + fabs(border.normal.y)) / 2;
    border.rounded = snapped && !polygon && is_upright(border.normal);
    if (border.rounded) {
        const double whole = (key & 0xFFFFFF) * BRIO_SAME_LINE - 32768, gap = fabs(whole - border.offset);
        border.offset = whole;
        border.reach = gap * FINE > 2 ? gap : 0;
    }
    const double one = along(&border, start), other = along(&border, end);
    border.from = brio_clamp(brio_min(one, other), -FARTHEST, FARTHEST);
    border.to = brio_clamp(brio_max(one, other), -FARTHEST, FARTHEST);
    return border;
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
    return (int32_t)(brio_clamp(value, -1e9, 1e9) + 1e9) - 1000000000;
}

/* The row or column of texels just inside a side. */
typedef struct texel_line {
    const uint8_t *alphas;
    ptrdiff_t step;
    bool along_x;
} texel_line;

static texel_line texels_inside(const brio_quad *quad, unsigned side) {
    const bool along_x = side & DOWN, is_high = side & HIGH_SIDES;
    const double low = (double)(along_x ? quad->source.top : quad->source.left);
    const double high = (double)(along_x ? quad->source.bottom : quad->source.right);
    const double inside = (is_high ? high : low) + (is_high == (low < high) ? -0.01 : 0.01);
    const brio_level *level = &quad->image->levels[0];
    const ptrdiff_t row = (ptrdiff_t)level->width * 4;
    return (texel_line){level->texels + 3 + texel_at(quad, !along_x, whole_below(inside)) * (along_x ? row : 4),
                        along_x ? 4 : row, along_x};
}

static bool is_opaque_throughout(brio_pixel_box region, texel_line line) {
    unsigned all = 255;
    const ptrdiff_t end = line.along_x ? region.right : region.bottom;
    for (ptrdiff_t i = line.along_x ? region.left : region.top; i < end; i++) all &= line.alphas[i * line.step];
    return all == 255;
}

static void trim_to_texels(const brio_quad *quad, brio_border *border) {
    const texel_line line = texels_inside(quad, border->side);
    if (is_opaque_throughout(quad->region, line)) return;
    const bool along_x = line.along_x;
    const brio_vec2 ends[2] = {own_point(quad, border, border->from, 0), own_point(quad, border, border->to, 0)};
    const double start = source_at(quad, along_x, along_x ? ends[0].x : ends[0].y);
    const double end = source_at(quad, along_x, along_x ? ends[1].x : ends[1].y);
    const int32_t first = whole_below(brio_min(start, end) + 0.01), last = whole_below(brio_max(start, end) - 0.01);
    int32_t longest = 0, longest_end = 0;
    for (int32_t i = first, run = 0; (i <= last || i == first) && i - first < MAX_SCANNED; i++) {
        run = line.alphas[texel_at(quad, along_x, i) * line.step] == 255 ? run + 1 : 0;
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
static void move_side(brio_quad *quad, unsigned side, double own) {
    const float moved = brio_to_float(own);
    *side_of(&quad->source, side) = brio_to_float(source_at(quad, side & ACROSS, (double)moved));
    *side_of(&quad->box, side) = moved;
}

/* Puts a side that many pixels outside the place where the border's own side is, and makes it hard. */
static void move_across(brio_quad *quad, const brio_border *border, unsigned side, double outwards) {
    const double step = (border->side & HIGH_SIDES ? outwards : -outwards) * border->own;
    move_side(quad, side, (double)*side_of(&quad->box, border->side) + step);
    quad->flags |= (uint16_t)side;
}

void brio_extend_side(brio_quad *quad, const brio_border *border) {
    move_across(quad, border, border->side, border->reach);
}

static void move_end(brio_quad *quad, const brio_border *border, unsigned side, double where) {
    if (!isfinite(where)) return;
    const brio_vec2 own = own_point(quad, border, where, 0);
    move_side(quad, side, side & ACROSS ? own.x : own.y);
    quad->flags &= (uint16_t)~side;
}

static void make_slice(const brio_border *border, double from, double to, brio_quad *quad) {
    const bool along_x = border->side & DOWN;
    const brio_vec2 start = own_point(quad, border, border->from, 0), end = own_point(quad, border, border->to, 0);
    const bool ascends = along_x ? start.x < end.x : start.y < end.y;
    const unsigned ends = along_x ? ACROSS : DOWN, last = ends & (ascends ? HIGH_SIDES : ~(unsigned)HIGH_SIDES);
    brio_extend_side(quad, border);
    move_across(quad, border, ((ACROSS | DOWN) ^ ends) ^ border->side, border->rounded ? -1 : -2 * border->reach);
    move_end(quad, border, ends ^ last, from);
    move_end(quad, border, last, to);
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
