/* The outline of a glyph that is only a picture. It follows the cracks between covered and uncovered texels, with the
 * covered ones on its right. A bitmap font keeps its square corners; other shapes cross each crack where their edge is.
 */
#include "text/glyph_source.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"

#include <math.h>

enum { TRACED_EM = 128, MAX_SIDE = 1024, HALF_COVERED = 128 }; /* texels, texels, coverage */

typedef struct tracing {
    const brio_allocator *allocator;
    brio_glyph_canvas canvas;
    bool square;
    uint8_t *visited; /* for each texel, whether the crack along its top has been followed */
    uint8_t *verbs;
    brio_vec2 *points;
    size_t verb_count, verb_capacity, point_count, point_capacity;
} tracing;

/* Right, down, left and up; and for each, the texel that lies ahead and to the right of a corner. */
static const int steps[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}}, ahead[4][2] = {{0, 0}, {-1, 0}, {-1, -1}, {0, -1}};

static int coverage_beside(const tracing *job, int x, int y, int heading, bool on_right) {
    const int *offset = ahead[on_right ? heading : (heading + 3) % 4];
    x += offset[0];
    y += offset[1];
    bool inside = x >= 0 && y >= 0 && x < job->canvas.width && y < job->canvas.height;
    return inside ? job->canvas.coverage[y * job->canvas.width + x] : 0;
}

static brio_result add(tracing *job, brio_verb verb, double x, double y, brio_error *error) {
    const brio_glyph_canvas *canvas = &job->canvas;
    BRIO_TRY(brio_grow(job->allocator, &job->verbs, &job->verb_capacity, job->verb_count + 1, 1, error));
    job->verbs[job->verb_count++] = (uint8_t)verb;
    if (verb == BRIO_VERB_CLOSE) return BRIO_OK;
    BRIO_TRY(
        brio_grow(job->allocator, &job->points, &job->point_capacity, job->point_count + 1, sizeof(brio_vec2), error));
    job->points[job->point_count++] =
        (brio_vec2){(x - canvas->origin.x) / canvas->scale.x, (y - canvas->origin.y) / canvas->scale.y};
    return BRIO_OK;
}

static brio_result follow(tracing *job, int start_x, int start_y, brio_error *error) {
    int x = start_x, y = start_y, heading = 0, before = -1;
    do {
        brio_verb verb = before < 0 ? BRIO_VERB_MOVE : BRIO_VERB_LINE;
        const int *step = steps[heading];
        if (heading == 0) job->visited[y * job->canvas.width + x] = true;
        if (!job->square) {
            int covered = coverage_beside(job, x, y, heading, true) + coverage_beside(job, x, y, heading, false);
            double outwards = covered / 255.0 - 1;
            BRIO_TRY(
                add(job, verb, x + step[0] * 0.5 + step[1] * outwards, y + step[1] * 0.5 - step[0] * outwards, error));
        } else if (heading != before) {
            BRIO_TRY(add(job, verb, x, y, error));
        }
        x += step[0];
        y += step[1];
        before = heading;
        if (coverage_beside(job, x, y, heading, true) < HALF_COVERED) {
            heading = (heading + 1) % 4;
        } else if (coverage_beside(job, x, y, heading, false) >= HALF_COVERED) {
            heading = (heading + 3) % 4;
        }
    } while (x != start_x || y != start_y || heading != 0);
    return add(job, BRIO_VERB_CLOSE, 0, 0, error);
}

static brio_result trace(tracing *job, const brio_glyph_shape *shape, brio_outline **out, brio_error *error) {
    BRIO_TRY(shape->face->rasterize(shape->face->user, shape->id, &job->canvas, error));
    for (int y = 0; y < job->canvas.height; y++) {
        for (int x = 0; x < job->canvas.width; x++) {
            bool is_top = coverage_beside(job, x, y, 0, true) >= HALF_COVERED &&
                          coverage_beside(job, x, y, 0, false) < HALF_COVERED;
            if (is_top && !job->visited[y * job->canvas.width + x]) BRIO_TRY(follow(job, x, y, error));
        }
    }
    return brio_outline_create(
        job->allocator, &(brio_outline_data){job->verbs, job->verb_count, job->points, job->point_count}, out, error);
}

brio_result brio_glyph_outline(const brio_glyph_shape *shape, const brio_allocator *allocator, brio_outline **out,
                               brio_error *error) {
    const brio_font *face = shape->face;
    *out = NULL;
    if (face->outline) BRIO_TRY(face->outline(face->user, shape->id, shape->style, allocator, out, error));
    if (*out) return BRIO_OK;
    brio_rect ink = shape->ink;
    double scale =
        brio_min(face->pixel_size > 0 ? face->pixel_size : TRACED_EM, MAX_SIDE / brio_max(ink.width, ink.height));
    brio_vec2 origin = {1 - floor(ink.x * scale), 1 - floor(ink.y * scale)};
    int32_t width = (int32_t)(ink.width * scale) + 4, height = (int32_t)(ink.height * scale) + 4;
    uint8_t *texels = brio_allocate(allocator, (size_t)width * (size_t)height, 2);
    if (!texels) return BRIO_NO_MEMORY(error);
    tracing job = {.allocator = allocator,
                   .canvas = {texels, width, height, {scale, scale}, origin, shape->style},
                   .square = face->pixel_size > 0,
                   .visited = texels + width * height};
    brio_result result = trace(&job, shape, out, error);
    brio_free(allocator, job.points);
    brio_free(allocator, job.verbs);
    brio_free(allocator, texels);
    return result;
}
