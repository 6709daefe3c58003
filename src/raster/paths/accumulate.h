/* From edges to cells. Edges are set up a vector at a time; then each walks down through the strips that it crosses,
 * with one lane for each column. An edge that runs to the left is mirrored, so the walk has only one direction. */
#ifndef BRIO_RASTER_PATHS_ACCUMULATE_H
#define BRIO_RASTER_PATHS_ACCUMULATE_H

#include "raster/paths/strip_lanes.h"

/* Adding and subtracting this rounds an x to a multiple of 2^-13 or more, so that widths within a column are exact. */
#define SNAP 3072.0f
#define LEAST_WIDTH 0x1p-14f
#define LEAST_SLOPE 1e-9f
/* In pixels, and more than any rounding: the walk may visit a pixel too many, which gains zero, but never too few. */
#define MARGIN 0.03125f

enum { ROW_BITS = 16, ROW_MARGIN = 1 << (ROW_BITS - 5), ROWS_ABOVE = 8, STEEPEST_STEP = 1024 };
enum { BATCH = 64 }; /* edges that are set up before any is walked, so that their divisions overlap */

/* Edges that run down and, once mirrored, to the right. */
typedef struct edge_batch {
    _Alignas(BRIO_VECTOR_BYTES) float x0[BATCH];
    float x1[BATCH], y0[BATCH], slope[BATCH];
    float area[BATCH];     /* of a whole pixel, with the sign of the winding */
    float triangle[BATCH]; /* times the square of a height, the area between the edge and that much of a vertical */
    int32_t step[BATCH];   /* from strip to strip: -1 if it is mirrored, else 1 */
    int32_t strip[BATCH], last_strip[BATCH];
    /* In fixed-point rows of the area: where it enters and leaves its first strip, its drop in each, and its end. */
    int32_t enter[BATCH], leave[BATCH], drop[BATCH], end[BATCH];
    uint32_t above_from[BATCH], above_to[BATCH]; /* the fixed-point columns of its part above those strips */
    uint64_t crossing, above; /* a bit for each edge that crosses the area, and for each with such a part */
} edge_batch;

static void begin(brio_cells *cells) {
    floats tops = cells->top + (floats){LANE_NUMBERS}, middles = (cells->left + 0.5f) + (floats){LANE_COLUMNS};
    for (int32_t row = 0; row <= cells->height; row += STRIP, tops += (float)STRIP) {
        store_areas(cells->row_tops + row, (areas)tops);
    }
    for (int32_t x = 0; x < cells->width; x += STRIP, middles += (float)STRIP) {
        store_areas(cells->column_middles + x, (areas)middles);
    }
}

BRIO_LANES_INLINE void place_points(const float *points, const float matrix[6], floats *x, floats *y) {
    floats own_x, own_y;
    load_points(points, &own_x, &own_y);
    *x = (((matrix[0] * own_x + matrix[2] * own_y) + matrix[4]) + SNAP) - SNAP;
    *y = (matrix[1] * own_x + matrix[3] * own_y) + matrix[5];
}

BRIO_LANES_INLINE words fixed_rows(floats rows, float most) {
    return truncate_lanes(clamp_lanes(rows, -ROWS_ABOVE, most) * (float)(1 << ROW_BITS));
}

BRIO_LANES_INLINE floats flip_lanes(floats value, words mask) {
    return (floats)((words)value ^ (mask & INT32_MIN));
}

/* Sets a vector's worth of the batch from `i` on, of which `count` are wanted. */
BRIO_LANES_INLINE void set_up_edges(const brio_cells *cells, const float *points, const float matrix[6], int32_t count,
                                    edge_batch *out, int32_t i) {
    floats from_x, from_y, to_x, to_y;
    place_points(points, matrix, &from_x, &from_y);
    place_points(points + 2, matrix, &to_x, &to_y);
    const float width = (float)cells->width, height = (float)cells->height;
    const words rises = to_y < from_y, leftward = to_x < from_x, mirrored = rises ^ leftward;
    const floats x0 = flip_lanes(choose_lanes(rises, to_x, from_x), mirrored);
    const floats x1 = flip_lanes(choose_lanes(rises, from_x, to_x), mirrored);
    const floats y0 = lesser_lanes(from_y, to_y), y1 = greater_lanes(from_y, to_y);
    const floats slope =
        greater_lanes((y1 - y0) / greater_lanes(x1 - x0, every_lane(LEAST_WIDTH)), every_lane(LEAST_SLOPE));
    const floats run = 1 / slope, area = flip_lanes(every_lane(BRIO_CELL_ONE), leftward);

    /* From here on, places count from the corner of the mirrored area. */
    const floats corner = choose_lanes(mirrored, every_lane(-(cells->left + width)), every_lane(cells->left));
    const floats start_x = x0 - corner, start_y = y0 - cells->top;
    const floats left = clamp_lanes(start_x, 0, width), right = clamp_lanes(x1 - corner, 0, width);
    const floats at_top = (start_x - (start_y + MARGIN) * run) - MARGIN;
    const floats at_bottom = (start_x + ((height + MARGIN) - start_y) * run) + MARGIN;
    const floats first = lesser_lanes(greater_lanes(at_top, left), right);
    const floats last = lesser_lanes(greater_lanes(at_bottom, left), right);
    const words strip = truncate_lanes(first * (1.0f / STRIP));
    const floats strip_left = __builtin_convertvector(strip, floats) * (float)STRIP;
    const words last_strip =
        (words)((areas)(truncate_lanes(last * (float)BRIO_CELL_ONE) - 1) / (STRIP * BRIO_CELL_ONE));
    const words wanted = (words){LANE_COLUMNS} < count, crossing = (first < last) & wanted;
    const words past_strips = mirrored & (int32_t)((uint32_t)cells->width / STRIP);
    const floats enter = start_y + greater_lanes(strip_left - start_x, every_lane(0)) * slope;
    store_areas(out->x0 + i, (areas)x0);
    store_areas(out->x1 + i, (areas)x1);
    store_areas(out->y0 + i, (areas)y0);
    store_areas(out->slope + i, (areas)slope);
    store_areas(out->area + i, (areas)area);
    store_areas(out->triangle + i, (areas)(area * run * 0.5f));
    store_areas(out->step + i, (areas)(mirrored | 1));
    store_areas(out->strip + i, (areas)((strip ^ mirrored) + past_strips));
    store_areas(out->last_strip + i, (areas)((last_strip ^ mirrored) + past_strips));
    store_areas(out->enter + i, (areas)fixed_rows(enter, height));
    const words end = fixed_rows(y1 - cells->top, height);
    const words leave = fixed_rows(start_y + ((strip_left + (float)STRIP) - start_x) * slope, height);
    store_areas(out->leave + i, (areas)leave);
    store_areas(out->drop + i, (areas)fixed_rows(slope * (float)STRIP, STEEPEST_STEP));
    store_areas(out->end + i, (areas)end);
    out->crossing |= (uint64_t)lane_bits(crossing) << i;

    const floats above_end = choose_lanes(crossing, strip_left, first);
    const uint32_t above = lane_bits((left < above_end) & wanted);
    if (!above) return;
    const words one_end = truncate_lanes(choose_lanes(mirrored, width - left, left) * (float)BRIO_CELL_ONE);
    const words other_end = truncate_lanes(choose_lanes(mirrored, width - above_end, above_end) * (float)BRIO_CELL_ONE);
    const words swap = (one_end ^ other_end) & rises;
    store_areas(out->above_from + i, (areas)(one_end ^ swap));
    store_areas(out->above_to + i, (areas)(other_end ^ swap));
    out->above |= (uint64_t)above << i;
}

/* Adds an edge to one strip, from `row` to the row where it has passed every column, which is `end`. */
BRIO_LANES_INLINE void add_to_strip(brio_cells *cells, const edge_batch *edges, size_t i, size_t strip, size_t row,
                                    size_t end) {
    const floats middle =
        flip_lanes((floats)load_areas(cells->column_middles + strip * STRIP), (words){0} + edges->step[i]);
    const floats zero = {0}, x0 = every_lane(edges->x0[i]), from = greater_lanes(middle - 0.5f, x0);
    const floats width = greater_lanes(lesser_lanes(middle + 0.5f, every_lane(edges->x1[i])) - from, zero);
    const floats top = edges->y0[i] + (from - x0) * edges->slope[i], height = width * edges->slope[i];
    const floats whole = width * edges->area[i], triangle = every_lane(edges->triangle[i]);
    floats upper = lesser_lanes(greater_lanes(cells->row_tops[row] - top, zero), height);
    uint32_t *changes = cells->changes + strip * STRIP_CELLS;
    cells->touched[strip] |= (uint32_t)((UINT64_C(2) << end / BAND_ROWS) - (UINT64_C(1) << row / BAND_ROWS));
    areas before = {0};
    for (; row < end; row++) {
        /* The pixel holds a trapezium beside the edge, and a rectangle below it. */
        const floats depth = greater_lanes(cells->row_tops[row + 1] - top, zero), lower = lesser_lanes(depth, height);
        const floats rectangle = lesser_lanes(depth - lower, every_lane(1)) * whole;
        const areas beneath = (areas)truncate_lanes((lower - upper) * (lower + upper) * triangle + rectangle);
        store_areas(changes + row * STRIP, load_areas(changes + row * STRIP) + (beneath - before));
        before = beneath;
        upper = lower;
    }
    store_areas(changes + end * STRIP, load_areas(changes + end * STRIP) + ((areas)truncate_lanes(whole) - before));
}

BRIO_LANES_INLINE size_t row_of(int32_t fixed) {
    return (uint32_t)(fixed > 0 ? fixed : 0) >> ROW_BITS;
}

BRIO_LANES_INLINE void walk_edge(brio_cells *cells, const edge_batch *edges, size_t i, size_t height) {
    int32_t enter = edges->enter[i], leave = edges->leave[i];
    for (int32_t strip = edges->strip[i];; strip += edges->step[i], enter = leave, leave += edges->drop[i]) {
        leave = leave < edges->end[i] ? leave : edges->end[i];
        const size_t past = row_of(leave + ROW_MARGIN + (1 << ROW_BITS));
        add_to_strip(cells, edges, i, (uint32_t)strip, row_of(enter - ROW_MARGIN), past < height ? past : height);
        if (strip == edges->last_strip[i]) return;
    }
}

/* Adds `sign` to all of the area's top that is to the right of a fixed-point column. */
BRIO_LANES_INLINE void add_step(uint32_t *above, uint32_t place, uint32_t sign) {
    above[place / BRIO_CELL_ONE] += sign * (BRIO_CELL_ONE - place % BRIO_CELL_ONE);
    above[place / BRIO_CELL_ONE + 1] += sign * (place % BRIO_CELL_ONE);
}

static void add_edges(brio_cells *cells, const float *points, uint32_t count, const float matrix[6]) {
    const size_t height = (size_t)cells->height;
    for (int32_t left = (int32_t)count; left > 0;) {
        edge_batch edges;
        edges.crossing = edges.above = 0;
        for (int32_t i = 0; i < BATCH && left > 0; i += STRIP, left -= STRIP, points += 2 * STRIP) {
            set_up_edges(cells, points, matrix, left, &edges, i);
        }
        cells->has_above |= edges.above != 0;
        for (uint64_t bits = edges.above; bits; bits &= bits - 1) {
            add_step(cells->above, edges.above_from[__builtin_ctzll(bits)], 1);
            add_step(cells->above, edges.above_to[__builtin_ctzll(bits)], UINT32_MAX);
        }
        for (uint64_t bits = edges.crossing; bits; bits &= bits - 1) {
            walk_edge(cells, &edges, (uint32_t)__builtin_ctzll(bits), height);
        }
    }
}

/* Starts each column's sum with what the edges above the area add to it. */
static void start_sums(brio_cells *cells) {
    static const uint8_t lanes[] = {LANE_COLUMNS};
    const int32_t width = cells->width;
    if (!cells->has_above) {
        for (int32_t x = 0; x < width; x += STRIP) store_areas(cells->sums + x, (areas){0});
        return;
    }
    uint32_t sum = 0;
    for (int32_t x = 0; x < width; x += STRIP) {
#pragma GCC unroll 8
        for (int i = 0; i < STRIP; i++) cells->sums[x + lanes[i]] = sum += cells->above[x + i];
        store_areas(cells->above + x, (areas){0});
    }
    cells->above[width] = cells->above[width + 1] = 0;
    cells->has_above = false;
}

#endif
