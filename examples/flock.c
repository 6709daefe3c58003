/* A shoal that follows a lantern: two components, a system that moves and draws them, and a script on a node. It writes
 * four seconds of pictures, one after another:
 *     build/example-flock | ffmpeg -f image2pipe -framerate 30 -i - flock.gif */
#include <brio/brio.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 480, HEIGHT = 270, FPS = 30, FISH = 260, SIGHT = 26, SPEED = 85 };

typedef struct motion {
    brio_vec2 position, velocity;
} motion;

typedef struct look {
    brio_color color;
    double length, phase;
} look;

static brio_component motions, looks;
static brio_error error;

static void check(brio_result result) {
    if (result == BRIO_OK) return;
    (void)fprintf(stderr, "%s\n", error.message);
    exit(EXIT_FAILURE);
}

static brio_vec2 plus(brio_vec2 a, brio_vec2 b, double times) {
    return (brio_vec2){a.x + b.x * times, a.y + b.y * times};
}

static double length(brio_vec2 a) {
    return sqrt(a.x * a.x + a.y * a.y) + 1e-9;
}

/* The script: one lantern does not deserve a system. */
static brio_result wander(void *user, const brio_script_call *call, brio_error *failure) {
    (void)user;
    double *angle = call->state;
    *angle += 0.42 * call->step;
    return brio_set(call->world, call->entity,
                    BRIO_SETTINGS({"x", BRIO_NUMBER(240 + 60 * brio_sin(*angle))},
                                  {"y", BRIO_NUMBER(135 + 14 * brio_sin(2 * *angle))}),
                    failure);
}

/* A fish keeps its distance from those that it sees, and falls in with them. */
static brio_result mind_neighbours(void *user, const brio_batch *batch, brio_error *failure) {
    (void)failure;
    motion *fish = user;
    const motion *others = batch->values[0];
    for (size_t i = 0; i < batch->count; i++) {
        brio_vec2 away = plus(fish->position, others[i].position, -1);
        if (fabs(away.x) > SIGHT || fabs(away.y) > SIGHT || &others[i] == fish) continue;
        double distance = length(away);
        fish->velocity =
            plus(plus(fish->velocity, away, 130 / (distance * distance * distance + 30)), others[i].velocity, 0.002);
    }
    return BRIO_OK;
}

static brio_result swim(void *user, const brio_batch *batch, brio_error *failure) {
    const brio_tick *tick = user;
    brio_transform lantern;
    brio_result result = brio_pose_of(batch->world, brio_find(batch->world, "lantern"), tick->time, &lantern, failure);
    for (motion *fish = batch->values[0], *end = fish + batch->count; result == BRIO_OK && fish < end; fish++) {
        result = brio_query(batch->world, &BRIO_QUERY_DESC(.with = {motions}, .visit = mind_neighbours, .user = fish),
                            failure);
        brio_vec2 light = plus((brio_vec2){lantern.tx, lantern.ty}, fish->position, -1);
        fish->velocity = plus(fish->velocity, light, (3.4 - 150 / length(light)) * tick->step);
        fish->velocity = plus(fish->velocity, (brio_vec2){light.y, -light.x}, 1.6 * tick->step); /* round it */
        fish->velocity = plus((brio_vec2){0, 0}, fish->velocity, SPEED / length(fish->velocity));
        fish->position = plus(fish->position, fish->velocity, tick->step);
    }
    return result;
}

static brio_result tick_shoal(void *user, const brio_tick *tick, brio_error *failure) {
    (void)user;
    brio_tick now = *tick;
    return brio_query(tick->world, &BRIO_QUERY_DESC(.with = {motions}, .visit = swim, .user = &now), failure);
}

typedef struct frame {
    brio_canvas *canvas;
    double time;
} frame;

static brio_result draw_fish(void *user, const brio_batch *batch, brio_error *failure) {
    const frame *now = user;
    const motion *fish = batch->values[0];
    const look *skin = batch->values[1];
    brio_draw_list *list = now->canvas->list;
    brio_result result = brio_draw_list_reserve(list, 4 * batch->count, failure);
    for (size_t i = 0; result == BRIO_OK && i < batch->count; i++) {
        /* Components are as of the last tick, and the frame may lie a little before it. */
        brio_vec2 at = plus(fish[i].position, fish[i].velocity, now->time - brio_world_now(batch->world));
        double heading = brio_atan2(fish[i].velocity.y, fish[i].velocity.x) * 180 / BRIO_PI;
        double beat = brio_sin(14 * now->time + skin[i].phase);
        const struct {
            brio_rect rect;
            double turn;
            float opacity, feather;
        } parts[] = {{{-0.5, -0.5, 2, 1}, 0, 0.14F, 1},                  /* a glow */
                     {{-0.08, -0.15, 1.1, 0.3}, -7 * beat, 0.95F},       /* the body */
                     {{-0.38, -0.06, 0.44, 0.12}, 24 * beat + 30, 0.7F}, /* and a forked tail */
                     {{-0.38, -0.06, 0.44, 0.12}, 24 * beat - 30, 0.7F}};
        for (int part = 0; part < 4; part++) {
            brio_transform pose =
                brio_transform_make(at, heading + parts[part].turn, (brio_vec2){skin[i].length, skin[i].length});
            brio_pen pen = now->canvas->pen;
            pen.transform = brio_transform_multiply(&pen.transform, &pose);
            pen.color = skin[i].color;
            pen.opacity = parts[part].opacity;
            pen.blend = BRIO_BLEND_SCREEN;
            brio_quad *quad = &list->quads[list->count++];
            *quad = brio_pen_quad(&pen, NULL, parts[part].rect);
            quad->flags |= BRIO_QUAD_ELLIPSE;
            quad->feather = parts[part].feather;
        }
    }
    return result;
}

static brio_result draw_shoal(void *user, brio_world *world, double time, brio_canvas *canvas, brio_error *failure) {
    (void)user;
    return brio_query(
        world, &BRIO_QUERY_DESC(.with = {motions, looks}, .visit = draw_fish, .user = &(frame){canvas, time}), failure);
}

static void add_fish(brio_world *world, uint64_t number) {
    double angle = 360 * brio_hash_unit(brio_hash(number, 1)), depth = brio_hash_unit(brio_hash(number, 2));
    const motion start = {
        plus((brio_vec2){240, 135}, brio_direction(angle), 40 + 80 * brio_hash_unit(brio_hash(number, 3))),
        brio_direction(angle + 90)};
    look skin = {brio_color_mix((brio_color){0.15F, 0.3F, 0.9F, 1}, (brio_color){0.3F, 1, 0.85F, 1}, (float)depth),
                 5 + 6 * depth, angle};
    if (number % 14 == 0) skin.color = (brio_color){1, 0.45F, 0.3F, 1};
    brio_entity fish;
    check(brio_entity_create(world, &fish, &error));
    check(brio_attach(world, fish, motions, &start, &error));
    check(brio_attach(world, fish, looks, &skin, &error));
}

static void build(brio_world *world) {
    check(brio_set(world, brio_world_scene(world),
                   BRIO_SETTINGS({"size", BRIO_VEC2(WIDTH, HEIGHT)}, {"background", BRIO_STRING("#040a1c")},
                                 {"tick_rate", BRIO_NUMBER(50)}),
                   &error));
    check(brio_component_register(world, &BRIO_COMPONENT_DESC(.name = "motion", .size = sizeof(motion)), &motions,
                                  &error));
    check(brio_component_register(world, &BRIO_COMPONENT_DESC(.name = "look", .size = sizeof(look)), &looks, &error));
    check(brio_system_add(
        world, &BRIO_SYSTEM_DESC(.name = "shoal", .order = BRIO_ORDER_NODES, .tick = tick_shoal, .draw = draw_shoal),
        &error));
    for (uint64_t i = 0; i < FISH; i++) add_fish(world, i);

    brio_entity lantern;
    check(brio_spawn(world, "group", BRIO_SETTINGS({"name", BRIO_STRING("lantern")}), &lantern, &error));
    check(brio_script_add(world, lantern,
                          &BRIO_SCRIPT_DESC(.init = wander, .update = wander, .state_size = sizeof(double)), NULL,
                          &error));
    const struct {
        double radius, feather;
        const char *color;
    } glows[] = {{150, 300, "#0b3558"}, {34, 68, "#ff8a3c70"}, {11, 22, "#ffc46b"}, {4, 2, "white"}};
    for (int i = 0; i < 4; i++) {
        check(brio_spawn(world, "circle",
                         BRIO_SETTINGS({"parent", BRIO_ENTITY(lantern)}, {"radius", BRIO_NUMBER(glows[i].radius)},
                                       {"feather", BRIO_NUMBER(glows[i].feather)},
                                       {"color", BRIO_STRING(glows[i].color)}),
                         NULL, &error));
    }
}

int main(void) {
    brio_world *world;
    brio_raster *raster;
    check(brio_world_create(&BRIO_WORLD_DESC(.font = NULL), &world, &error));
    check(brio_raster_create(&BRIO_RASTER_DESC(.simd = BRIO_SIMD_AUTO), &raster, &error));
    build(world);

    static uint8_t pixels[HEIGHT * WIDTH][4], row[WIDTH * 3];
    brio_draw_list list = {0};
    for (int number = 0; number < 4 * FPS; number++) {
        double time = 2 + (double)number / FPS; /* the shoal has two seconds to form */
        check(brio_world_advance(world, time, &error));
        brio_draw_list_clear(&list);
        check(brio_world_draw(world, &BRIO_FRAME_DESC(.time = time), &list, &error));
        check(brio_raster_draw(raster, &list, &BRIO_TARGET_DESC(.pixels = pixels, .width = WIDTH, .height = HEIGHT),
                               &error));
        (void)printf("P6\n%d %d\n255\n", WIDTH, HEIGHT);
        for (int y = 0; y < HEIGHT; y++) {
            for (int i = 0; i < WIDTH * 3; i++) row[i] = pixels[y * WIDTH + i / 3][i % 3];
            (void)fwrite(row, 1, sizeof row, stdout);
        }
    }

    brio_draw_list_free(&list);
    brio_raster_destroy(raster);
    brio_world_destroy(world);
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
}
