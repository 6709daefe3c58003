/* The short way to read and set a number gives what the long way does, or declines. */
#include "core/stage.h"

#include <math.h>

#define run_to(time) assert_ok(brio_world_advance(world, time, &last_error))
#define TICK (1 / 120.0)

static const brio_field *field_of(brio_entity entity, const char *name) {
    return brio_kind_field(brio_entity_kind(world, entity), name);
}

typedef struct twins {
    brio_entity quick, slow;
    const char *name;
    double low, high, value, step;
    uint64_t draws;
    int taken;
} twins;

static double draw_unit(twins *pair) {
    return brio_hash_unit(brio_hash(15, pair->draws++));
}

/* It moves, wraps, turns round, leaps, mirrors, rests, and is now and then set twice in a tick. */
static brio_result move_twins(void *user, const brio_script_call *call, brio_error *error) {
    twins *pair = user;
    (void)call, (void)error;
    double span = pair->high - pair->low;
    do {
        double luck = draw_unit(pair);
        if (luck < 0.1) continue;
        if (luck < 0.15) pair->step = (draw_unit(pair) - 0.5) * span / 8;
        pair->value += pair->step;
        if (luck > 0.97) pair->value = pair->low + draw_unit(pair) * span;
        if (luck > 0.99) pair->value = -number_at(pair->slow, pair->name, brio_world_now(world));
        if (pair->value < pair->low || pair->value >= pair->high)
            pair->value -= span * floor((pair->value - pair->low) / span);
        if (brio_try_set_number(world, pair->quick, field_of(pair->quick, pair->name), pair->value)) {
            pair->taken++;
        } else {
            set(pair->quick, {pair->name, N(pair->value)});
        }
        set(pair->slow, {pair->name, N(pair->value)}, {pair->name, N(pair->value)}); /* two take the long way */
    } while (draw_unit(pair) < 0.2);
    return BRIO_OK;
}

TEST(the_short_way_leaves_the_same_past_as_the_long_way) {
    twins pairs[] = {{.name = "x", .high = 640},
                     {.name = "rotation", .high = 90},
                     {.name = "scale_x", .low = -2, .high = 2},
                     {.name = "wobble.phase", .high = 1},
                     {.name = "width", .high = 50}};
    for (twins *pair = pairs; pair < pairs + COUNT(pairs); pair++) {
        pair->quick = spawn("rect", {"y", N(0)});
        pair->slow = spawn("rect", {"y", N(0)});
        const brio_script_desc desc = BRIO_SCRIPT_DESC(.update = move_twins, .user = pair);
        assert_ok(brio_script_add(world, pair->quick, &desc, NULL, &last_error));
    }
    for (int tick = 1; tick <= 1000; tick++) {
        run_to(tick * TICK);
        for (const twins *pair = pairs; pair < pairs + COUNT(pairs); pair++) {
            for (int back = 0; back < 6; back++) {
                double time = (tick - back * 0.4) * TICK;
                assert_near(number_at(pair->quick, pair->name, time), number_at(pair->slow, pair->name, time), 0);
            }
            double now;
            if (brio_try_get_number(world, pair->quick, field_of(pair->quick, pair->name), &now))
                assert_near(now, number_at(pair->slow, pair->name, brio_world_now(world)), 0);
        }
    }
    for (size_t i = 0; i < COUNT(pairs); i++) assert_true(pairs[i].taken > 900);
}

TEST(the_short_way_declines_what_needs_more) {
    brio_entity box =
        spawn("rect", {"y", BRIO_SIGNAL(keyed(KEYS({0, N(1)}, {2, N(5)})))}, {"wobble.slice", S("glyph")});
    brio_entity ball = spawn("circle", {"x", N(7)});
    run_to(1);
    const brio_field *x = field_of(ball, "x");
    double number;
    assert_true(brio_try_get_number(world, ball, x, &number));
    assert_near(number, 7, 0);
    assert_string_equal(brio_field_property(x)->name, "x");
    assert_null(field_of(box, "image"));
    assert_false(brio_try_get_number(world, box, x, &number));
    const char *const names[] = {"y", "wobble.slice", "color", "radius", "image"};
    for (size_t i = 0; i < COUNT(names); i++) {
        assert_false(brio_try_get_number(world, box, field_of(box, names[i]), &number));
        assert_false(brio_try_set_number(world, box, field_of(box, names[i]), 2));
    }
    set(ball, {"x", N(8)});
    assert_false(brio_try_set_number(world, ball, x, (double)NAN));
    assert_false(brio_try_set_number(world, ball, x, 1e16));
    assert_near(number_at(ball, "x", 1), 8, 0);
    assert_ok(brio_destroy(world, ball, &last_error));
    assert_false(brio_try_get_number(world, ball, x, &number));
    assert_false(brio_try_set_number(world, ball, x, 9));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        world_test(the_short_way_leaves_the_same_past_as_the_long_way),
        world_test(the_short_way_declines_what_needs_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
