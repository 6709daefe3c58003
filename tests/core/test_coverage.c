/* The rasteriser's coverage of polygons, held against areas that are found by clipping in doubles. */
#include "support/check.h"

#include <brio/draw_outline.h>
#include <brio/paint.h>
#include <brio/raster.h>
#include <brio/wobble.h>

enum { WIDTH = 300, HEIGHT = 150, MAX_POINTS = 400 }; /* four tiles meet at (256, 128) */

typedef struct picture {
    uint8_t pixels[HEIGHT][WIDTH][4];
} picture;

typedef struct figure {
    brio_vec2 points[MAX_POINTS * 3]; /* with room for what clipping adds */
    int count;
} figure;

static picture first, second;

static void draw_with(const brio_raster_desc *desc, const brio_draw_list *list, picture *out) {
    brio_raster *raster;
    assert_ok(brio_raster_create(desc, &raster, &last_error));
    const brio_target_desc target =
        BRIO_TARGET_DESC(.pixels = out, .width = WIDTH, .height = HEIGHT, .format = BRIO_PIXELS_PREMULTIPLIED);
    assert_ok(brio_raster_draw(raster, list, &target, &last_error));
    brio_raster_destroy(raster);
}

/* Empties the list too. */
static void draw(brio_draw_list *list, picture *out) {
    draw_with(&BRIO_RASTER_DESC(.simd = BRIO_SIMD_AUTO), list, out);
    brio_draw_list_free(list);
}

static brio_outline *outline_of(const figure *shape, bool closed) {
    brio_outline *outline;
    assert_ok(brio_outline_from_points(NULL, shape->points, (size_t)shape->count, closed, &outline, &last_error));
    return outline;
}

static brio_quad *fill(brio_draw_list *list, const brio_pen *pen, const figure *shape, brio_fill_rule rule) {
    brio_outline *outline = outline_of(shape, true);
    assert_ok(brio_draw_fill(list, pen, outline, rule, &last_error));
    brio_outline_release(outline);
    return list->count > 0 ? &list->quads[list->count - 1] : NULL;
}

static void stroke(brio_draw_list *list, const brio_pen *pen, const figure *shape, brio_stroke style) {
    brio_outline *outline = outline_of(shape, false);
    assert_ok(brio_draw_stroke(list, pen, outline, &style, &last_error));
    brio_outline_release(outline);
}

static int largest_difference(const picture *a, const picture *b) {
    const uint8_t *one = (const uint8_t *)a, *other = (const uint8_t *)b;
    int largest = 0;
    for (size_t i = 0; i < sizeof *a; i++)
        largest = abs(one[i] - other[i]) > largest ? abs(one[i] - other[i]) : largest;
    return largest;
}

/* Keeps the side of a line where a x + b y + c is not negative. */
static void clip(const figure *in, double a, double b, double c, figure *out) {
    out->count = 0;
    for (int i = 0; i < in->count; i++) {
        const brio_vec2 p = in->points[i], q = in->points[(i + 1) % in->count];
        const double from = a * p.x + b * p.y + c, to = a * q.x + b * q.y + c;
        if (from >= 0) out->points[out->count++] = p;
        if ((from >= 0) == (to >= 0)) continue;
        const double share = from / (from - to);
        out->points[out->count++] = (brio_vec2){p.x + (q.x - p.x) * share, p.y + (q.y - p.y) * share};
    }
}

static double signed_area(const figure *shape) {
    double twice = 0;
    for (int i = 0; i < shape->count; i++) {
        const brio_vec2 p = shape->points[i], q = shape->points[(i + 1) % shape->count];
        twice += p.x * q.y - q.x * p.y;
    }
    return twice / 2;
}

/* Where a contour crosses itself, the rule applies to a pixel's mean winding. */
static void assert_exact(const picture *drawn, const figure *shape, const brio_transform *transform,
                         brio_fill_rule rule, double tolerance) {
    static figure placed, half, row, pixel;
    placed = *shape;
    for (int i = 0; i < shape->count; i++) placed.points[i] = brio_transform_point(transform, shape->points[i]);
    for (int y = 0; y < HEIGHT; y++) {
        clip(&placed, 0, 1, -y, &half);
        clip(&half, 0, -1, y + 1, &row);
        for (int x = 0; x < WIDTH; x++) {
            clip(&row, 1, 0, -x, &half);
            clip(&half, -1, 0, x + 1, &pixel);
            const double winding = fabs(signed_area(&pixel));
            const double area = rule == BRIO_FILL_NONZERO ? fmin(winding, 1) : 1 - fabs(1 - fmod(winding, 2));
            if (fabs(drawn->pixels[y][x][3] - area * 255) <= tolerance) continue;
            fail_msg("pixel (%d, %d) is %d, not %.2f", x, y, drawn->pixels[y][x][3], area * 255);
        }
    }
}

/* With cusps, edges of no length, and edges along the grid. */
static figure random_figure(uint64_t *seed, int count, double reach) {
    figure shape = {.count = count};
    for (int i = 0; i < count; i++) {
        brio_vec2 *point = &shape.points[i];
        point->x = random_below(seed, 1 << 14) * reach / (1 << 13) - reach;
        point->y = random_below(seed, 1 << 14) * reach / (1 << 13) - reach;
        const int kind = i < 2 ? -1 : random_below(seed, 12);
        if (kind == 0 || kind == 1) *point = point[-1 - kind];
        if (kind == 2) point->x = point[-1].x;
        if (kind == 3) point->y = point[-1].y;
        if (kind == 4) *point = (brio_vec2){floor(point->x), floor(point->y)};
    }
    return shape;
}

static figure star(int count, double radius) {
    figure shape = {.count = count};
    for (int i = 0; i < count; i++) {
        const brio_vec2 direction = brio_direction(360.0 * i / count);
        const double length = i % 2 ? radius : radius * 0.8;
        shape.points[i] = (brio_vec2){direction.x * length, direction.y * length};
    }
    return shape;
}

static brio_pen pen_at(double x, double y, double angle) {
    brio_pen pen = brio_pen_make();
    pen.transform = brio_transform_make((brio_vec2){x, y}, angle, (brio_vec2){1, 1});
    return pen;
}

TEST(coverage_is_the_exact_area_under_any_matrix) {
    uint64_t seed = 1;
    for (int i = 0; i < 24; i++) {
        const figure shape = random_figure(&seed, 3 + i, i % 3 == 0 ? 16 : i % 3 == 1 ? 128 : 512);
        const brio_fill_rule rule = i % 2 ? BRIO_FILL_EVENODD : BRIO_FILL_NONZERO;
        brio_pen pen = pen_at(250, 120, 0);
        double *terms[] = {&pen.transform.a, &pen.transform.b, &pen.transform.c, &pen.transform.d, &pen.transform.tx};
        for (size_t k = 0; i >= 6 && k < COUNT(terms); k++) *terms[k] += random_below(&seed, 256) / 100.0 - 1.5;
        brio_draw_list list = {0};
        fill(&list, &pen, &shape, rule);
        draw(&list, &first);
        assert_exact(&first, &shape, &pen.transform, rule, 0.6);
    }
}

TEST(edges_that_miss_a_tile_still_count_in_it) {
    const figure shape = star(MAX_POINTS, 400);
    for (int i = 0; i < 4; i++) {
        const brio_pen pen = pen_at(i % 2 ? 500 : -100, i / 2 ? 330 : -150, 25 * i);
        brio_draw_list list = {0};
        fill(&list, &pen, &shape, BRIO_FILL_NONZERO);
        draw(&list, &first);
        assert_exact(&first, &shape, &pen.transform, BRIO_FILL_NONZERO, 0.6);
    }
}

TEST(a_scatter_of_contours_in_one_outline_is_each_of_them) {
    enum { DOTS = 15 * 30, CORNERS = 100 };
    static uint8_t verbs[DOTS * CORNERS];
    static brio_vec2 points[DOTS * CORNERS];
    const brio_pen pen = brio_pen_make();
    brio_draw_list list = {0};
    size_t count = 0;
    for (int i = 0; i < DOTS; i++) {
        const int cell = i * 187 % DOTS, column = cell % 30, row = cell / 30;
        figure dot = star(i % 50 ? 6 : CORNERS, 4);
        for (int k = 0; k < dot.count; k++) {
            verbs[count] = k == 0 ? BRIO_VERB_MOVE : BRIO_VERB_LINE;
            dot.points[k] = (brio_vec2){dot.points[k].x + column * 10 + 5.3, dot.points[k].y + row * 10 + 5.6};
            points[count++] = dot.points[k];
        }
        fill(&list, &pen, &dot, BRIO_FILL_NONZERO);
    }
    draw(&list, &first);
    brio_outline *all;
    assert_ok(brio_outline_create(NULL, &(brio_outline_data){verbs, count, points, count}, &all, &last_error));
    assert_ok(brio_draw_fill(&list, &pen, all, BRIO_FILL_NONZERO, &last_error));
    brio_outline_release(all);
    draw(&list, &second);
    assert_in_range(largest_difference(&first, &second), 0, 1);
}

TEST(contours_that_meet_leave_no_seam) {
    const char *halves = "M0 0L99 7L40 60L3 80Z M99 7L90 85L3 80L40 60Z";
    const figure whole = {{{0, 0}, {99, 7}, {90, 85}, {3, 80}}, 4};
    const brio_pen pen = pen_at(190.3, 60.7, 5);
    brio_outline *outline;
    assert_ok(brio_outline_parse(NULL, halves, strlen(halves), &outline, &last_error));
    brio_draw_list list = {0};
    assert_ok(brio_draw_fill(&list, &pen, outline, BRIO_FILL_EVENODD, &last_error));
    brio_outline_release(outline);
    draw(&list, &first);
    assert_exact(&first, &whole, &pen.transform, BRIO_FILL_NONZERO, 0.6);
}

TEST(a_hugely_magnified_polygon_is_exact) {
    uint64_t seed = 2;
    for (int i = 0; i < 8; i++) {
        figure shape = random_figure(&seed, 7, 16);
        shape.points[0] = (brio_vec2){0, 0};
        shape.points[3] = (brio_vec2){-shape.points[2].x, -shape.points[2].y};
        const brio_pen pen = brio_pen_make();
        brio_draw_list list = {0};
        fill(&list, &pen, &shape, BRIO_FILL_NONZERO);
        assert_int_equal(list.count, 1);
        brio_quad *quad = &list.quads[0];
        const float zoom = (float)(1 << (8 + 2 * i));
        const brio_transform transform = {(double)zoom, 0, 0, (double)zoom, 200.25, 100.5};
        memcpy(quad->matrix, (const float[]){zoom, 0, 0, zoom, 200.25f, 100.5f}, sizeof quad->matrix);
        draw(&list, &first);
        assert_exact(&first, &shape, &transform, BRIO_FILL_NONZERO, 0.9);
    }
}

TEST(an_extreme_matrix_leaves_the_next_polygon_alone) {
    static const float values[] = {0, 1, -1, 1e-30f, 3e38f, -3e38f, 1e9f, 200, -16384, 49000};
    uint64_t seed = 3;
    const figure wild = random_figure(&seed, 90, 128), tame = star(12, 200);
    const brio_pen pen = pen_at(150, 70, 0);
    brio_pen unseen = pen;
    unseen.color = (brio_color){1, 0, 0, 1};
    unseen.blend = BRIO_BLEND_ADD; /* it leaves the alpha */
    brio_draw_list list = {0};
    for (int i = 0; i < 200; i++) {
        brio_quad *quad = fill(&list, &unseen, &wild, BRIO_FILL_NONZERO);
        for (int k = 0; k < 6; k++) quad->matrix[k] = values[random_below(&seed, COUNT(values))];
    }
    fill(&list, &pen, &tame, BRIO_FILL_NONZERO);
    draw(&list, &first);
    assert_exact(&first, &tame, &pen.transform, BRIO_FILL_NONZERO, 0.6);
}

TEST(tile_borders_and_clips_change_no_pixel) {
    uint64_t seed = 4;
    for (int i = 0; i < 10; i++) {
        const figure shape = random_figure(&seed, 20 + 20 * i, 32);
        brio_pen pen = pen_at(50.25, 50.5, 10 * i);
        brio_draw_list list = {0};
        fill(&list, &pen, &shape, BRIO_FILL_EVENODD);
        draw(&list, &first);
        const int dx = 190 + i, dy = 60 + i;
        pen = pen_at(50.25 + dx, 50.5 + dy, 10 * i);
        pen.clipped = true;
        pen.clip = (brio_pixel_box){(int16_t)(dx + 21), (int16_t)(dy + 30), (int16_t)(dx + 83), (int16_t)(dy + 77)};
        fill(&list, &pen, &shape, BRIO_FILL_EVENODD);
        draw(&list, &second);
        for (int y = dy; y < HEIGHT; y++) {
            for (int x = dx; x < WIDTH; x++) {
                const bool shows = x >= pen.clip.left && x < pen.clip.right && y >= pen.clip.top && y < pen.clip.bottom;
                assert_int_equal(second.pixels[y][x][3], shows ? first.pixels[y - dy][x - dx][3] : 0);
            }
        }
    }
}

TEST(abutting_pieces_make_up_the_whole) {
    const figure shape = star(14, 60);
    for (int i = 0; i < 4; i++) {
        brio_pen pen = pen_at(230.3, 100.6, i * 45);
        pen.opacity = 0.5f;
        brio_draw_list list = {0};
        fill(&list, &pen, &shape, BRIO_FILL_NONZERO);
        draw(&list, &first);
        for (int slice = 0; slice < 19; slice++) {
            const float left = -70.4f + 7.5f * slice;
            brio_quad *piece = fill(&list, &pen, &shape, BRIO_FILL_NONZERO);
            if (!brio_quad_crop(piece, (brio_box){left, -99, left + 7.5f, 99}, true)) list.count--;
        }
        draw(&list, &second);
        assert_in_range(largest_difference(&first, &second), 0, 1);
    }
}

static double weight_of(const picture *drawn) {
    double sum = 0;
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) sum += drawn->pixels[y][x][3];
    }
    return sum / 255;
}

TEST(a_hairline_keeps_its_weight_as_it_moves_and_turns) {
    const figure line = {{{-20, 0}, {20, 0}}, 2};
    for (int i = 0; i < 30; i++) {
        const brio_pen pen = pen_at(250 + i * 0.37, 120 + i * 0.13, i < 10 ? 0 : i * 9);
        brio_draw_list list = {0};
        stroke(&list, &pen, &line, (brio_stroke){.width = 0.2});
        draw(&list, &first);
        assert_near(weight_of(&first), 40 * 0.2, 0.1);
    }
}

TEST(a_translucent_stroke_that_crosses_itself_is_even) {
    const figure bow = {{{-50, -40}, {50, 40}, {50, -40}, {-50, 40}, {0, 3}, {2, 0}, {-3, 1}, {60, 0}}, 8};
    brio_pen pen = pen_at(220.3, 90.2, 7);
    pen.opacity = 0.4f;
    brio_draw_list list = {0};
    stroke(&list, &pen, &bow, (brio_stroke){.width = 12, .cap = BRIO_CAP_ROUND, .join = BRIO_JOIN_ROUND});
    draw(&list, &first);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            double nearest = HUGE_VAL;
            for (int i = 0; i + 1 < bow.count; i++) {
                const brio_vec2 p = brio_transform_point(&pen.transform, bow.points[i]);
                const brio_vec2 q = brio_transform_point(&pen.transform, bow.points[i + 1]);
                const double dx = q.x - p.x, dy = q.y - p.y, px = x + 0.5 - p.x, py = y + 0.5 - p.y;
                const double along = fmax(0, fmin(1, (px * dx + py * dy) / (dx * dx + dy * dy)));
                nearest = fmin(nearest, hypot(px - along * dx, py - along * dy));
            }
            assert_in_range(first.pixels[y][x][3], nearest < 5 ? 102 : 0, nearest > 7 ? 0 : 102);
        }
    }
}

static brio_image *make_image(void) {
    uint8_t texels[8 * 8 * 4];
    uint64_t seed = 5;
    for (size_t i = 0; i < sizeof texels; i++) texels[i] = (uint8_t)random_below(&seed, 256);
    brio_image *image;
    assert_ok(brio_image_create(&BRIO_IMAGE_DESC(.pixels = texels, .width = 8, .height = 8), &image, &last_error));
    return image;
}

static void show_image(brio_quad *quad, const brio_image *image) {
    quad->image = image;
    quad->region = (brio_pixel_box){0, 0, 8, 8};
    quad->source = (brio_box){0, 0, 8, 8};
}

static void paint_last(brio_draw_list *list, brio_color from, brio_color to) {
    const brio_paint_stop stops[] = {{0, from}, {1, to}};
    const brio_paint_desc paint = {.stops = stops, .stop_count = 2, .from = {-40, -20}, .to = {40, 30}};
    assert_ok(brio_paint_quads(list, list->count - 1, 1, &paint, NULL, &last_error));
}

TEST(a_polygon_blends_as_a_box_of_its_shape_does) {
    enum { MODES = BRIO_BLEND_DARKEN + 1 };
    const figure square = {{{-60.25, -40.5}, {50.75, -40.5}, {50.75, 40.125}, {-60.25, 40.125}}, 4};
    const brio_color white = {1, 1, 1, 1}, background = {0.2f, 0.5f, 0.1f, 0.7f};
    brio_image *image = make_image();
    for (int i = 0; i < 8 * MODES; i++) {
        brio_pen pen = pen_at(220, 100, 0);
        pen.blend = (brio_blend)(i / 8);
        pen.color = (brio_color){0.9f, 0.3f, 0.6f, i & 1 ? 1 : 0.6f};
        brio_quad box = brio_pen_quad(&pen, NULL, (brio_rect){-60.25, -40.5, 111, 80.625});
        if (i & 2) show_image(&box, image);
        brio_draw_list list = {.background = background};
        assert_ok(brio_draw_list_add(&list, &box, &last_error));
        draw(&list, &first);
        for (int as_polygon = 0; as_polygon < 2; as_polygon++) {
            list.background = background;
            if (!as_polygon) assert_ok(brio_draw_list_add(&list, &box, &last_error));
            if (as_polygon) fill(&list, &pen, &square, BRIO_FILL_NONZERO);
            if (i & 2) show_image(list.quads, image);
            if (i & 4) paint_last(&list, white, white);
            draw(&list, &second);
            assert_in_range(largest_difference(&first, &second), 0, 1);
        }
    }
    brio_image_destroy(image);
}

TEST(pixel_art_in_a_polygon_has_the_polygons_soft_edge) {
    const figure shape = {{{-20.3, -10.3}, {20.3, -10.3}, {20.3, 10.3}, {-20.3, 10.3}}, 4};
    uint8_t white[8 * 8 * 4];
    memset(white, 255, sizeof white);
    brio_image *image;
    assert_ok(brio_image_create(&BRIO_IMAGE_DESC(.pixels = white, .width = 8, .height = 8), &image, &last_error));
    for (int angle = 0; angle < 60; angle += 30) {
        brio_pen pen = pen_at(250, 125, angle);
        pen.filter = BRIO_FILTER_NEAREST;
        brio_draw_list list = {0};
        show_image(fill(&list, &pen, &shape, BRIO_FILL_NONZERO), image);
        draw(&list, &first);
        assert_exact(&first, &shape, &pen.transform, BRIO_FILL_NONZERO, 0.6);
    }
    brio_image_destroy(image);
}

TEST(a_wobble_moves_each_column_of_a_polygon) {
    const figure band = {{{0, 0}, {280, 0}, {280, 20}, {0, 20}}, 4};
    const brio_pen pen = pen_at(10, 100, 0);
    const brio_wobble_desc wobble = BRIO_WOBBLE_DESC(.amplitude = 15, .wavelength = 70, .axis = BRIO_AXIS_Y);
    for (int i = 0; i < 2; i++) {
        brio_draw_list list = {0};
        const brio_quad box = brio_pen_quad(&pen, NULL, (brio_rect){0, 0, 280, 20});
        if (i == 0) assert_ok(brio_draw_list_add(&list, &box, &last_error));
        if (i == 1) fill(&list, &pen, &band, BRIO_FILL_NONZERO);
        assert_ok(brio_wobble_apply(&wobble, &pen.transform, (brio_rect){0, 0, 280, 20}, &list, 0, &last_error));
        draw(&list, i == 0 ? &first : &second);
    }
    assert_in_range(largest_difference(&first, &second), 0, 1);
}

/* Runs the tasks backwards, on three workers in turn. */
static void run_backwards(void *user, brio_task *task, void *context, uint32_t count) {
    (void)user;
    while (count-- > 0) task(context, count, count % 3);
}

static void add_medley(brio_draw_list *list, const brio_image *image) {
    uint64_t seed = 6;
    for (int i = 0; i < 120; i++) {
        const figure shape = random_figure(&seed, 3 + i, 8 << i % 5);
        brio_pen pen = pen_at(random_below(&seed, WIDTH * 8) / 8.0, 0, 0);
        pen.transform.ty = random_below(&seed, HEIGHT * 8) / 8.0;
        pen.transform.c = random_below(&seed, 3) * 0.3;
        pen.blend = (brio_blend)(i % 7 < 4 ? i % 7 : 0);
        pen.color = (brio_color){(float)(i % 3) / 2, (float)(i % 4) / 3, (float)(i % 5) / 4, i % 6 ? 0.4f : 1};
        brio_quad *quad = fill(list, &pen, &shape, i % 2 ? BRIO_FILL_EVENODD : BRIO_FILL_NONZERO);
        if (i % 11 == 5) show_image(quad, image);
    }
}

TEST(every_kernel_and_number_of_threads_gives_the_same_bytes) {
    brio_image *image = make_image();
    brio_draw_list list = {0};
    add_medley(&list, image);
    draw_with(&BRIO_RASTER_DESC(.simd = BRIO_SIMD_AUTO), &list, &first);
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof first; i++) hash = brio_hash(hash, ((const uint8_t *)&first)[i]);
    assert_int_equal(hash, UINT64_C(0xb3758fd408abddcf));

    for (size_t i = 0; i < list.count; i += 3) {
        const brio_paint_stop stops[] = {{0, {1, 0, 0, 1}}, {1, {0, 1, 1, i % 2 ? 1 : 0.2f}}};
        const brio_paint_desc paint = {.stops = stops, .stop_count = 2, .to = {40, 30}};
        assert_ok(brio_paint_quads(&list, i, 1, &paint, NULL, &last_error));
    }
    draw_with(&BRIO_RASTER_DESC(.simd = BRIO_SIMD_SCALAR), &list, &first);
    draw_with(&BRIO_RASTER_DESC(.jobs = {.run = run_backwards, .workers = 3}), &list, &second);
    assert_int_equal(largest_difference(&first, &second), 0);
    brio_draw_list_free(&list);
    brio_image_destroy(image);
}

TEST(a_longer_polygon_costs_the_rasteriser_no_memory) {
    counter counts = {0};
    brio_raster *raster;
    assert_ok(brio_raster_create(&BRIO_RASTER_DESC(.allocator = counting_allocator(&counts)), &raster, &last_error));
    const brio_target_desc target = BRIO_TARGET_DESC(.pixels = &first, .width = WIDTH, .height = HEIGHT);
    long calls = 0;
    for (int count = 4; count <= MAX_POINTS; count *= 10) {
        const figure shape = star(count, count);
        const brio_pen pen = pen_at(200, 100, 0);
        brio_draw_list list = {0};
        fill(&list, &pen, &shape, BRIO_FILL_NONZERO);
        assert_ok(brio_raster_draw(raster, &list, &target, &last_error));
        brio_draw_list_free(&list);
        if (calls == 0) calls = counts.calls;
    }
    assert_int_equal(counts.calls, calls);
    brio_raster_destroy(raster);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(coverage_is_the_exact_area_under_any_matrix),
        cmocka_unit_test(edges_that_miss_a_tile_still_count_in_it),
        cmocka_unit_test(a_scatter_of_contours_in_one_outline_is_each_of_them),
        cmocka_unit_test(contours_that_meet_leave_no_seam),
        cmocka_unit_test(a_hugely_magnified_polygon_is_exact),
        cmocka_unit_test(an_extreme_matrix_leaves_the_next_polygon_alone),
        cmocka_unit_test(tile_borders_and_clips_change_no_pixel),
        cmocka_unit_test(abutting_pieces_make_up_the_whole),
        cmocka_unit_test(a_hairline_keeps_its_weight_as_it_moves_and_turns),
        cmocka_unit_test(a_translucent_stroke_that_crosses_itself_is_even),
        cmocka_unit_test(a_polygon_blends_as_a_box_of_its_shape_does),
        cmocka_unit_test(pixel_art_in_a_polygon_has_the_polygons_soft_edge),
        cmocka_unit_test(a_wobble_moves_each_column_of_a_polygon),
        cmocka_unit_test(every_kernel_and_number_of_threads_gives_the_same_bytes),
        cmocka_unit_test(a_longer_polygon_costs_the_rasteriser_no_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
