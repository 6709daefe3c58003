/* Shapes, strokes, rounded corners and skew: their pictures, what they cover, and particles that are born on them. */
#include "core/stage.h"

#define SQUARE_WITH_HOLE "M-50 -50 H50 V50 H-50 Z M-20 -20 H20 V20 H-20 Z"
#define MIDDLE                                                                                                         \
    {"x", N(100)}, {                                                                                                   \
        "y", N(100)                                                                                                    \
    }

/* Of white on black, in pixels. */
static double painted_area(double time) {
    set_scene({"size", BRIO_VEC2(200, 200)}, {"background", S("black")});
    canvas picture = render(time);
    double sum = 0;
    for (int i = 0; i < 200 * 200; i++) sum += color_at(picture, i % 200, i / 200) >> 24;
    return sum / 255;
}

static int level_at(int x, int y) {
    return (int)(color_at(render(0), x, y) >> 24);
}

static bool holds(brio_entity entity, double x, double y) {
    brio_node_shape shape;
    assert_ok(brio_shape_of(world, entity, 0, &shape, &last_error));
    bool inside = brio_shape_contains(&shape, (brio_vec2){x, y});
    brio_shape_release(&shape);
    return inside;
}

static bool meet(brio_entity a, brio_entity b) {
    brio_node_shape first, second;
    assert_ok(brio_shape_of(world, a, 0, &first, &last_error));
    assert_ok(brio_shape_of(world, b, 0, &second, &last_error));
    bool found = brio_shapes_overlap(&first, &second);
    assert_int_equal(brio_shapes_overlap(&second, &first), found);
    brio_shape_release(&first);
    brio_shape_release(&second);
    return found;
}

TEST(a_shape_fills_by_its_rule_from_the_nodes_place) {
    brio_entity shape = spawn("shape", {"outline", S(SQUARE_WITH_HOLE)}, MIDDLE);
    assert_near(painted_area(0), 10000, 1);
    set(shape, {"fill_rule", S("evenodd")});
    assert_near(painted_area(0), 10000 - 1600, 1);
    assert_near(number_at(shape, "length", 0), 560, 1e-9);
    assert_near(number_at(shape, "width", 0), 100, 1e-9);
    set(shape, {"origin", BRIO_VEC2(0, 0)});
    assert_int_equal(level_at(99, 110), 0);
    assert_int_equal(level_at(100, 110), 255);
}

TEST(closing_a_shape_adds_the_last_side_to_its_stroke_and_its_length) {
    brio_entity shape = spawn("shape", {"outline", S("M0 0 H40 V30")}, MIDDLE, {"stroke", N(2)});
    assert_near(painted_area(0), 70 * 2, 0.5);
    set(shape, {"closed", BRIO_FLAG(true)}, {"stroke.miter_limit", N(10)});
    assert_near(painted_area(0), 120 * 2, 1);
    assert_near(number_at(shape, "length", 0), 120, 1e-9);
}

TEST(rounded_corners_lose_their_area_without_a_jump_from_zero) {
    brio_entity box = spawn("rect", MIDDLE, {"radius", BRIO_SIGNAL(keyed(KEYS({0, N(0)}, {1, N(30)})))});
    assert_near(painted_area(1), 10000 - (4 - BRIO_PI) * 900, 8);
    set(box, {"x", N(100.3)}, {"y", N(99.6)});
    assert_true(largest_difference(render(0), render(1e-4)) <= 1);
    set(box, {"feather", N(12)});
    assert_true(largest_difference(render(0), render(1e-4)) <= 2);
    set(box, {"feather", N(0)}, {"radius", BRIO_RECT(40, 0, 0, 0)});
    assert_near(painted_area(0), 10000 - (4 - BRIO_PI) * 400, 4);
    assert_int_equal(level_at(53, 53), 0);
    assert_int_equal(level_at(147, 53), 255);
}

TEST(a_stroke_without_a_colour_is_not_filled) {
    brio_entity ring = spawn("circle", MIDDLE, {"stroke.width", N(10)});
    assert_near(painted_area(0), 2 * BRIO_PI * 50 * 10, 8);
    set(ring, {"color", S("white")});
    assert_near(painted_area(0), BRIO_PI * 55 * 55, 25);
}

TEST(a_circles_trim_starts_at_its_top_and_runs_clockwise) {
    brio_entity ring = spawn("circle", MIDDLE, {"stroke", N(10)}, {"trim.to", N(0.25)});
    assert_near(painted_area(0), BRIO_PI * 50 * 5, 4);
    assert_int_equal(level_at(135, 64), 255);
    assert_int_equal(level_at(64, 64), 0);
    set(ring, {"trim.offset", N(0.75)});
    assert_int_equal(level_at(64, 64), 255);
}

TEST(pixel_snap_makes_an_odd_stroke_crisp) {
    set_scene({"pixel_snap", BRIO_FLAG(true)});
    spawn("rect", {"x", N(100.3)}, {"y", N(100.2)}, {"stroke", N(1)});
    assert_near(painted_area(0), 400, 0.01);
    assert_int_equal(level_at(50, 100), 255);
}

TEST(a_feather_spreads_a_rounded_rect_and_keeps_its_light) {
    spawn("rect", MIDDLE, {"radius", N(20)}, {"feather", N(16)});
    assert_near(painted_area(0), 10000 - (4 - BRIO_PI) * 400, 40);
    for (int x = 40; x < 60; x++) assert_near(level_at(x, 100), 255 * fmin(fmax((x + 0.5 - 42) / 16, 0), 1), 16);
}

TEST(skew_is_the_matrix_of_css_between_scale_and_rotation) {
    brio_entity arm = spawn("group", MIDDLE, {"skew_x", N(45)}, {"scale_y", N(2)}, {"rotation", N(90)});
    brio_entity hand = spawn("rect", {"parent", BRIO_ENTITY(arm)}, {"y", N(10)}, {"width", N(8)}, {"height", N(8)});
    brio_report report = report_at(hand, 0); /* (0, 10) is scaled to (0, 20), slid to (20, 20), and turned */
    assert_near(report.position.x, 80, 1e-9);
    assert_near(report.position.y, 120, 1e-9);
    assert_near(painted_area(0), 128, 1);
    assert_int_equal(level_at(80, 120), 255);
    assert_true(holds(hand, 72.1, 131.8));
    assert_false(holds(hand, 72.1, 120));
}

TEST(a_point_is_in_a_fill_or_a_stroke_but_not_in_a_hole_or_a_corner) {
    brio_entity frame = spawn("shape", {"outline", S(SQUARE_WITH_HOLE)}, {"fill_rule", S("evenodd")}, {"scale", N(2)});
    assert_true(holds(frame, 100, 0) && holds(frame, 40, 0));
    assert_false(holds(frame, 39.9, 0) || holds(frame, 100.1, 0));
    brio_entity ring = spawn("circle", {"stroke", N(10)}), button = spawn("rect", {"radius", N(20)});
    for (int degrees = 0; degrees < 90; degrees += 7) {
        brio_vec2 way = brio_direction(degrees);
        assert_true(holds(ring, way.x * 54.95, way.y * 54.95) && holds(ring, way.x * 45.05, way.y * 45.05));
        assert_false(holds(ring, way.x * 55.05, way.y * 55.05) || holds(ring, way.x * 44.95, way.y * 44.95));
        assert_true(holds(button, 30 + way.x * 19.95, 30 + way.y * 19.95));
        assert_false(holds(button, 30 + way.x * 20.05, 30 + way.y * 20.05));
    }
}

TEST(a_node_in_a_hole_overlaps_only_once_it_reaches_the_rim) {
    brio_entity frame = spawn("shape", {"outline", S(SQUARE_WITH_HOLE)}, {"fill_rule", S("evenodd")});
    brio_entity ball = spawn("circle", {"radius", N(19.9)}), wedge = spawn("shape", {"outline", S("M0 0 L5 0 L0 5 Z")});
    assert_false(meet(frame, ball) || meet(frame, wedge));
    assert_true(meet(ball, wedge));
    set(ball, {"radius", N(20)});
    set(wedge, {"x", N(30)});
    assert_true(meet(frame, ball) && meet(frame, wedge));
    set(ball, {"radius", N(500)});
    assert_true(meet(frame, ball));
}

typedef struct tally {
    double area;
    size_t count;
} tally;

static brio_result add_piece(void *user, const brio_convex_piece *piece, brio_error *error) {
    (void)error;
    tally *sum = user;
    sum->count++;
    for (size_t i = 0; i < piece->count; i++) {
        brio_vec2 a = piece->points[i], b = piece->points[(i + 1) % piece->count];
        brio_vec2 c = piece->points[(i + 2) % piece->count];
        assert_true((b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x) >= -1e-6);
        sum->area += (a.x * b.y - a.y * b.x) / 2;
    }
    return BRIO_OK;
}

static tally pieces_of(brio_entity entity) {
    brio_node_shape shape;
    tally sum = {0};
    assert_ok(brio_shape_of(world, entity, 0, &shape, &last_error));
    assert_ok(brio_shape_split(&shape, 0.05, add_piece, &sum, &last_error));
    brio_shape_release(&shape);
    return sum;
}

/* Whole coordinates on a small grid give shared corners, upright sides and sides that lie on each other. */
TEST(the_convex_pieces_of_a_tangle_add_up_to_its_painted_area) {
    brio_entity shape = spawn("shape", {"outline", S("")}, {"closed", BRIO_FLAG(true)});
    for (uint64_t seed = 0; seed < 24; seed++) {
        brio_vec2 points[12];
        uint64_t steps = seed < 12 ? 5 : 1000;
        for (uint64_t i = 0; i < 12; i++) {
            points[i].x = 200.0 * (double)(brio_hash(seed, 2 * i) % steps) / (double)steps;
            points[i].y = 200.0 * (double)(brio_hash(seed, 2 * i + 1) % steps) / (double)steps;
        }
        brio_outline *outline;
        assert_ok(brio_outline_from_points(NULL, points, 12, true, &outline, &last_error));
        set(shape, {"outline", BRIO_OUTLINE(outline)}, {"fill_rule", S(seed % 2 ? "evenodd" : "nonzero")});
        double area = 0;
        for (int i = 0; i < 100 * 100; i++) {
            brio_vec2 point = {2 * (i % 100 + brio_hash_unit(brio_hash(1, (uint64_t)i))),
                               2 * (floor(i / 100.0) + brio_hash_unit(brio_hash(2, (uint64_t)i)))};
            area += 4 * brio_outline_contains(outline, (brio_fill_rule)(seed % 2), point);
        }
        brio_outline_release(outline);
        assert_near(pieces_of(shape).area, area, 160);
    }
    tally rounded = pieces_of(spawn("rect", {"radius", N(20)}));
    assert_int_equal(rounded.count, 1);
    assert_near(rounded.area, 10000 - (4 - BRIO_PI) * 400, 5);
}

static brio_entity spawn_burst(brio_setting area, const char *shape) {
    return spawn("emitter", {"burst", BRIO_PAIRS(&((brio_vec2){0, 4000}), 1)}, {"life", N(9)}, {"speed", N(10)}, area,
                 {"area.shape", S(shape)}, {"area.outward", BRIO_FLAG(true)});
}

TEST(particles_are_born_evenly_inside_an_outline) {
    swarm born = particles_at(spawn_burst((brio_setting){"area.outline", S("M0 0 H90 V30 Z")}, "inside"), 0);
    brio_vec2 mean = {0, 0};
    for (size_t i = 0; i < born.count; i++) {
        brio_vec2 place = {(double)born.particles[i].x, (double)born.particles[i].y};
        assert_true(place.x <= 90 && place.y >= 0 && place.y <= place.x / 3 + 1e-4);
        mean = (brio_vec2){mean.x + place.x / 4000, mean.y + place.y / 4000};
    }
    assert_near(mean.x, 60, 1.2); /* the centroid */
    assert_near(mean.y, 10, 0.4);
}

TEST(particles_leave_an_outline_along_its_normal_whichever_way_it_runs) {
    swarm born = particles_at(spawn_burst((brio_setting){"area.outline", S("M0 0 V10 H90 V0 Z")}, "outline"), 1);
    int at_ends = 0;
    for (size_t i = 0; i < born.count; i++) {
        double x = (double)born.particles[i].x, y = (double)born.particles[i].y;
        assert_near(fmax(fabs(x - 45) - 45, fabs(y - 5) - 5), 10, 1e-3);
        at_ends += fabs(x - 45) > 50;
    }
    assert_near(at_ends, 400, 70);
}

TEST(particles_are_born_on_the_part_of_a_node_that_shows_wherever_it_is) {
    brio_entity ring = spawn("circle", MIDDLE, {"scale", N(2)}, {"stroke", N(1)}, {"trim.to", N(0.25)});
    brio_entity emitter = spawn_burst((brio_setting){"area.node", BRIO_ENTITY(ring)}, "point");
    set(emitter, {"x", N(7)}, {"rotation", N(30)});
    swarm born = particles_at(emitter, 1);
    assert_int_equal(born.count, 4000);
    for (size_t i = 0; i < born.count; i++) {
        double x = (double)born.particles[i].x - 100, y = (double)born.particles[i].y - 100;
        assert_near(sqrt(x * x + y * y), 110, 0.05);
        assert_true(x > -0.5 && y < 0.5);
    }
    assert_fails(try_spawn("emitter", {"area.node", BRIO_ENTITY(emitter)}), BRIO_ERROR_INVALID, "must be a shape");
}

TEST(the_shape_of_a_node_with_no_outline_radius_or_stroke_needs_no_release) {
    const brio_entity plain[] = {spawn("rect", {"color", S("transparent")}),
                                 spawn("rect", {"feather", N(9)}),
                                 spawn("circle", {"scale_x", N(3)}),
                                 spawn("circle", {"radius", N(0)}),
                                 spawn("group", {"x", N(1)}),
                                 spawn("emitter", {"rate", N(1)})};
    for (size_t i = 0; i < COUNT(plain); i++) {
        brio_node_shape shape;
        assert_ok(brio_shape_of(world, plain[i], 0, &shape, &last_error));
        assert_null(shape.region);
    }
}

TEST(particles_are_born_at_the_end_of_a_line_that_is_trimmed_away_to_it) {
    brio_entity line = spawn("shape", {"outline", S("M0 0 H90")}, {"stroke", N(1)}, {"trim.from", N(1)});
    swarm born = particles_at(spawn_burst((brio_setting){"area.node", BRIO_ENTITY(line)}, "point"), 0);
    assert_near(born.particles[0].x, 90, 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(a_shape_fills_by_its_rule_from_the_nodes_place),
        world_test(closing_a_shape_adds_the_last_side_to_its_stroke_and_its_length),
        world_test(rounded_corners_lose_their_area_without_a_jump_from_zero),
        world_test(a_stroke_without_a_colour_is_not_filled),
        world_test(a_circles_trim_starts_at_its_top_and_runs_clockwise),
        world_test(pixel_snap_makes_an_odd_stroke_crisp),
        world_test(a_feather_spreads_a_rounded_rect_and_keeps_its_light),
        world_test(skew_is_the_matrix_of_css_between_scale_and_rotation),
        world_test(a_point_is_in_a_fill_or_a_stroke_but_not_in_a_hole_or_a_corner),
        world_test(a_node_in_a_hole_overlaps_only_once_it_reaches_the_rim),
        world_test(the_convex_pieces_of_a_tangle_add_up_to_its_painted_area),
        world_test(particles_are_born_evenly_inside_an_outline),
        world_test(particles_leave_an_outline_along_its_normal_whichever_way_it_runs),
        world_test(particles_are_born_on_the_part_of_a_node_that_shows_wherever_it_is),
        world_test(the_shape_of_a_node_with_no_outline_radius_or_stroke_needs_no_release),
        world_test(particles_are_born_at_the_end_of_a_line_that_is_trimmed_away_to_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
