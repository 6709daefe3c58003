#include "sparkler.h"

#define TRY(call)                                                                                                      \
    do {                                                                                                               \
        brio_result tried = (call);                                                                                    \
        if (tried != BRIO_OK) return tried;                                                                            \
    } while (0)

static brio_result follow_pointer(void *user, const brio_tick *tick, brio_error *error) {
    sparkler *scene = user;
    brio_vec2 at = brio_input_view_pointer(scene->input);
    if (at.x != scene->pointer.x || at.y != scene->pointer.y) {
        scene->pointer = at;
        TRY(brio_set(tick->world, scene->tip, BRIO_SETTINGS({"x", BRIO_NUMBER(at.x)}, {"y", BRIO_NUMBER(at.y)}),
                     error));
    }
    return brio_input_pressed(scene->input, BRIO_MOUSE_LEFT) ? brio_emit(tick->world, scene->sparks, 900, error)
                                                             : BRIO_OK;
}

/* The tip swings by itself until the pointer takes it. */
static brio_result swing(sparkler *scene, const char *axis, double from, double to, double seconds, brio_error *error) {
    brio_key keys[] = {{.time = 0, .value = BRIO_NUMBER(from)}, {.time = seconds, .value = BRIO_NUMBER(to)}};
    TRY(brio_ease_parse("in_out_sine", &keys[1].ease, error));
    brio_signal *signal;
    TRY(brio_signal_create_keys(&BRIO_KEYS_DESC(.keys = keys, .count = 2, .loops = BRIO_FOREVER, .yoyo = true), &signal,
                                error));
    brio_result result = brio_set(scene->world, scene->tip, BRIO_SETTINGS({axis, BRIO_SIGNAL(signal)}), error);
    brio_signal_release(signal);
    return result;
}

static brio_result add_nodes(sparkler *scene, brio_error *error) {
    brio_world *world = scene->world;
    const brio_stop cooling[] = {{.at = 0, .range = {{1, 0.9F, 0.6F, 1}, {1, 0.7F, 0.3F, 1}}},
                                 {.at = 0.5F, .range = {{1, 0.45F, 0.15F, 0.9F}, {1, 0.2F, 0.4F, 0.9F}}},
                                 {.at = 1, .range = {{0.7F, 0.1F, 0.5F, 0}, {0.2F, 0.2F, 1, 0}}}};
    const brio_spread color = brio_over(BRIO_TYPE_COLOR, cooling, 3), speed = brio_between(10, 260),
                      life = brio_between(0.4F, 1.6F), size = brio_between(2, 5);
    TRY(brio_spawn(world, "group", NULL, 0, &scene->tip, error));
    TRY(brio_spawn(
        world, "emitter",
        BRIO_SETTINGS({"parent", BRIO_ENTITY(scene->tip)}, {"rate", BRIO_NUMBER(1400)}, {"life", BRIO_SPREAD(&life)},
                      {"speed", BRIO_SPREAD(&speed)}, {"drag", BRIO_NUMBER(2.2)}, {"gravity.y", BRIO_NUMBER(150)},
                      {"turbulence.strength", BRIO_NUMBER(120)}, {"size", BRIO_SPREAD(&size)},
                      {"stretch", BRIO_NUMBER(0.09)}, {"color", BRIO_SPREAD(&color)}, {"blend", BRIO_STRING("add")}),
        &scene->sparks, error));
    TRY(brio_spawn(world, "circle",
                   BRIO_SETTINGS({"parent", BRIO_ENTITY(scene->tip)}, {"radius", BRIO_NUMBER(5)},
                                 {"color", BRIO_STRING("#c8f0ff")}),
                   NULL, error));
    TRY(swing(scene, "x", 140, 500, 1.6, error));
    return swing(scene, "y", 200, 90, 0.7, error);
}

brio_result sparkler_open(sparkler *scene, brio_error *error) {
    *scene = (sparkler){0};
    TRY(brio_world_create(&BRIO_WORLD_DESC(.font = NULL), &scene->world, error));
    TRY(brio_set(scene->world, brio_world_scene(scene->world),
                 BRIO_SETTINGS({"size", BRIO_VEC2(640, 360)}, {"viewport", BRIO_STRING("extend")},
                               {"background", BRIO_STRING("#0b1026")}),
                 error));
    TRY(add_nodes(scene, error));
    TRY(brio_input_add(scene->world, &BRIO_INPUT_DESC(.allocator = {0}), &scene->input, error));
    return brio_system_add(scene->world, &BRIO_SYSTEM_DESC(.name = "follow", .tick = follow_pointer, .user = scene),
                           error);
}

void sparkler_close(sparkler *scene) {
    brio_draw_list_free(&scene->list);
    brio_world_destroy(scene->world);
}

brio_result sparkler_point(sparkler *scene, brio_vec2 pixel, int32_t width, int32_t height, brio_error *error) {
    const brio_scene_settings *settings = brio_world_settings(scene->world);
    brio_viewport viewport;
    TRY(brio_viewport_compute(&BRIO_VIEWPORT_DESC(.size = settings->size,
                                                  .mode = (brio_viewport_mode)settings->viewport, .width = width,
                                                  .height = height),
                              &viewport, error));
    brio_input_event event = {.type = BRIO_INPUT_POINTER};
    brio_viewport_unproject(&viewport, pixel, &event.point);
    return brio_input_queue(scene->input, &event, error);
}

brio_result sparkler_click(sparkler *scene, brio_error *error) {
    TRY(brio_input_queue(scene->input, &(brio_input_event){.type = BRIO_INPUT_DOWN, .which = BRIO_MOUSE_LEFT}, error));
    return brio_input_queue(scene->input, &(brio_input_event){.type = BRIO_INPUT_UP, .which = BRIO_MOUSE_LEFT}, error);
}

brio_result sparkler_frame(sparkler *scene, double time, int32_t width, int32_t height, brio_error *error) {
    TRY(brio_world_advance(scene->world, time, error));
    brio_draw_list_clear(&scene->list);
    return brio_world_draw(scene->world, &BRIO_FRAME_DESC(.time = time, .width = width, .height = height), &scene->list,
                           error);
}
