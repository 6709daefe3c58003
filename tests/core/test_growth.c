/* Programs that were built against an earlier or a later release than the library's. */
#include "core/stage.h"

#define assert_invalid(call, words) assert_fails(call, BRIO_ERROR_INVALID, words)
#define assert_reserved(call) assert_invalid(call, "reserved is not zero")

TEST(an_effects_descriptor_is_copied_no_further_than_the_callers_size) {
    const brio_emitter_desc source = BRIO_EMITTER_DESC(.rate = 10, .longest_life = 3);
    const brio_effect effect = {(const brio_emitter_desc *[]){&source}, 1};
    const size_t older = offsetof(brio_emitter_desc, longest_life);
    brio_emitter_desc copy = {.struct_size = older, .longest_life = -1};
    assert_ok(brio_effect_emitter_desc(&effect, 0, &copy, &last_error));
    assert_true(copy.struct_size == older && copy.rate == 10 && copy.longest_life == -1);
    brio_emitter *emitter;
    assert_ok(brio_emitter_create(&copy, &emitter, &last_error));
    brio_emitter_destroy(emitter);

    struct {
        brio_emitter_desc known;
        double later;
    } newer = {{.struct_size = sizeof newer}, 5};
    assert_ok(brio_effect_emitter_desc(&effect, 0, &newer.known, &last_error));
    assert_true(newer.known.struct_size == sizeof newer && newer.known.longest_life == 3 && newer.later == 0);
    assert_invalid(brio_effect_emitter_desc(&effect, 1, &copy, &last_error), "no emitter with index 1");
    assert_invalid(brio_effect_emitter_desc(&effect, 0, &(brio_emitter_desc){0}, &last_error), "struct_size");
}

TEST(larger_moves_are_taken_unless_they_use_what_is_new) {
    double x = 0, y = 0;
    struct {
        brio_move known;
        double later;
    } moves[] = {{{.real64 = &x, .to = N(4)}}, {{.real64 = &y, .to = N(8)}, 1}};
    brio_animation_desc desc = BRIO_ANIMATION_DESC(.moves = &moves[0].known, .move_count = 2, .duration = 1);
    desc.move_size = sizeof *moves;
    assert_invalid(brio_tween(brio_world_animator(world), &desc, NULL, &last_error), "needs a newer Brio");
    moves[1].later = 0;
    assert_ok(brio_tween(brio_world_animator(world), &desc, NULL, &last_error));
    assert_ok(brio_world_advance(world, 1, &last_error));
    assert_true(x == 4 && y == 8);
}

static brio_result add_up(const brio_node *node, const void *values, brio_error *error) {
    (void)error;
    const double *numbers = values;
    *(double *)node->user = numbers[0] + numbers[1];
    return BRIO_OK;
}

TEST(a_kind_may_have_larger_rows_and_its_functions_get_its_user) {
    struct {
        brio_property known;
        double later;
    } rows[] = {{{"a", BRIO_TYPE_NUMBER, 0, 0, N(1), .help = "One."}},
                {{"b", BRIO_TYPE_NUMBER, sizeof(double), 0, N(2), .help = "Another."}, 1}};
    double sum = 0;
    brio_kind kind = BRIO_KIND_DESC(.name = "pair", .help = "Two.", .properties = &rows[0].known, .property_count = 2,
                                    .values_size = 2 * sizeof(double), .check = add_up, .user = &sum);
    kind.property_size = 0;
    assert_invalid(brio_kind_register(world, &kind, &last_error), "property_size is not set");
    kind.property_size = sizeof *rows;
    assert_invalid(brio_kind_register(world, &kind, &last_error), "needs a newer Brio");
    rows[1].later = 0;
    rows[1].known.reserved[0] = 1;
    assert_reserved(brio_kind_register(world, &kind, &last_error));
    rows[1].known.reserved[0] = 0;
    assert_ok(brio_kind_register(world, &kind, &last_error));
    assert_near(number_at(spawn("pair", {"a", N(40)}), "b", 0), 2, 0);
    assert_near(sum, 42, 0);
}

TEST(reserved_room_in_frames_and_pens_must_be_zero) {
    const brio_image *image = noise_image(2, 2, NULL);
    brio_atlas *atlas;
    brio_atlas_frame frame = {.image = image, .rect = {0, 0, 2, 2}, .size = {2, 2}, .reserved = {0, 0, 0, 1}};
    brio_atlas_desc desc = BRIO_ATLAS_DESC(.frames = &frame, .frame_count = 1);
    assert_reserved(brio_atlas_create(&desc, &atlas, &last_error));
    frame.reserved[3] = 0;
    desc.unnamed = (brio_atlas_animation){.count = 1, .reserved = {1}};
    assert_reserved(brio_atlas_create(&desc, &atlas, &last_error));

    brio_draw_list list = {0};
    brio_pen pen = brio_pen_make();
    pen.reserved[3] = 1;
    assert_reserved(brio_atlas_frame_draw(&frame, &pen, frame.rect, &list, &last_error));
    assert_reserved(brio_pan_draw(&BRIO_PAN_DESC(.image = image, .rect = frame.rect), &pen, &list, &last_error));
}

TEST(reserved_room_in_events_keys_and_effects_must_be_zero) {
    assert_reserved(brio_input_check(&(brio_input_event){.type = BRIO_INPUT_RELEASE_ALL, .reserved = 1}, &last_error));
    brio_signal *signal;
    assert_reserved(brio_signal_create_keys(&BRIO_KEYS_DESC(KEYS({0, N(1), .reserved = 1})), &signal, &last_error));
    const brio_effect effect = {.reserved = {1}};
    assert_reserved(try_spawn("effect", {"file", BRIO_EFFECT(&effect)}));
}

TEST(an_emitter_takes_a_larger_birth_and_refuses_reserved_room_in_use) {
#define create(...) brio_emitter_create(&BRIO_EMITTER_DESC(__VA_ARGS__), &emitter, &last_error)
    brio_emitter *emitter;
    assert_reserved(create(.surroundings.reserved = {1}));
    assert_reserved(create(.surroundings = {.attractor_count = 1, .attractors = {{.reserved = {1}}}}));
    assert_reserved(create(.birth = &(brio_birth){.speed = {BRIO_TYPE_NUMBER, .reserved = 1}}));
    assert_reserved(create(.birth = &(brio_birth){.speed = {BRIO_TYPE_NUMBER, 1, &(brio_stop){.reserved = 1}}}));
    struct {
        brio_birth known;
        double later;
    } birth = {.later = 1};
    brio_emitter_desc desc = BRIO_EMITTER_DESC(.birth = &birth.known);
    desc.birth_size = sizeof birth;
    assert_invalid(brio_emitter_create(&desc, &emitter, &last_error), "needs a newer Brio");
    birth.later = 0;
    assert_ok(brio_emitter_create(&desc, &emitter, &last_error));
    assert_reserved(brio_emitter_teleport(emitter, &(brio_placement){.reserved = {1}}, &last_error));
    assert_reserved(brio_emitter_draw(emitter, 0, &(brio_pen){.reserved = {1}}, &(brio_draw_list){0}, &last_error));
    brio_emitter_destroy(emitter);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_effects_descriptor_is_copied_no_further_than_the_callers_size),
        world_test(larger_moves_are_taken_unless_they_use_what_is_new),
        world_test(a_kind_may_have_larger_rows_and_its_functions_get_its_user),
        world_test(reserved_room_in_frames_and_pens_must_be_zero),
        world_test(reserved_room_in_events_keys_and_effects_must_be_zero),
        cmocka_unit_test(an_emitter_takes_a_larger_birth_and_refuses_reserved_room_in_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
