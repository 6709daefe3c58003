#include "core/forest.h"

typedef struct member {
    forest *trees;
    brio_animation handle;
    bool has_own; /* it moves a variable that no other does */
} member;

struct forest {
    forest_desc desc;
    uint64_t seed;
    bool on_grid; /* all its times are eighths, so that many things happen at once */
    int meddles_left;
    brio_animator *animator;
    brio_world *world;
    double numbers[FOREST_VARIABLES];
    brio_entity nodes[FOREST_VARIABLES];
    member members[FOREST_ANIMATIONS];
    int count;
    forest_entry *log;
    size_t log_count, log_capacity;
};

static bool one_in(forest *trees, int odds) {
    return random_below(&trees->seed, odds) == 0;
}

static double some_time(forest *trees, double low, double high) {
    double time = random_between(&trees->seed, low, high);
    return trees->on_grid ? ceil(time * 8) / 8 : time;
}

static double some_speed(forest *trees) {
    double speed = trees->on_grid ? ldexp(0.5, random_below(&trees->seed, 3)) : random_between(&trees->seed, 0.5, 2);
    return one_in(trees, 3) ? -speed : speed;
}

static void note(forest *trees, forest_entry entry) {
    if (trees->log_count == trees->log_capacity) {
        trees->log_capacity = 2 * trees->log_capacity + 64;
        forest_entry *grown = realloc(trees->log, trees->log_capacity * sizeof entry);
        if (!grown) abort();
        trees->log = grown;
    }
    trees->log[trees->log_count++] = entry;
}

/* A random call may be refused, as when its animation is gone. It must then be refused in every run. */
static bool note_call(forest *trees, const char *what, int who, brio_result result) {
    if (result != BRIO_ERROR_INVALID && result != BRIO_ERROR_STALE) assert_ok(result);
    note(trees, (forest_entry){.what = what, .who = who, .time = brio_animator_now(trees->animator), .result = result});
    return result == BRIO_OK;
}

static int plant(forest *trees, int depth, bool root);

static void meddle(forest *trees) {
    brio_animator *clock = trees->animator;
    int who = random_below(&trees->seed, trees->count);
    brio_animation other = trees->members[who].handle;
    switch (random_below(&trees->seed, 10)) {
    case 0: note_call(trees, "pause", who, brio_animation_pause(clock, other, &last_error)); break;
    case 1:
    case 2: note_call(trees, "resume", who, brio_animation_resume(clock, other, &last_error)); break;
    case 3: note_call(trees, "reverse", who, brio_animation_reverse(clock, other, &last_error)); break;
    case 4:
        note_call(trees, "speed", who, brio_animation_set_speed(clock, other, some_speed(trees), &last_error));
        break;
    case 5:
        note_call(trees, "seek", who, brio_animation_seek(clock, other, some_time(trees, 0, 2), &last_error));
        break;
    case 6: note_call(trees, "cancel", who, brio_animation_cancel(clock, other, &last_error)); break;
    case 7: brio_animation_release(clock, other); break;
    default: plant(trees, random_below(&trees->seed, 2), true); break;
    }
}

static brio_result react(const char *what, member *self, const brio_animation_event *event, brio_error *error) {
    (void)error;
    forest *trees = self->trees;
    int who = (int)(self - trees->members);
    double own = self->has_own ? forest_value(trees, FOREST_SHARED + who, event->time) : 0;
    note(trees, (forest_entry){what, who, event->time, event->fraction, event->pass, own});
    if (trees->meddles_left > 0 && one_in(trees, 2)) {
        trees->meddles_left--;
        meddle(trees);
    }
    return BRIO_OK;
}

static brio_result on_begin(void *user, const brio_animation_event *event, brio_error *error) {
    return react("begin", user, event, error);
}

static brio_result on_loop(void *user, const brio_animation_event *event, brio_error *error) {
    return react("loop", user, event, error);
}

static brio_result on_complete(void *user, const brio_animation_event *event, brio_error *error) {
    return react("complete", user, event, error);
}

static brio_result on_cue(void *user, const brio_animation_event *event, brio_error *error) {
    return react("cue", user, event, error);
}

static brio_result on_update(void *user, const brio_animation_event *event, brio_error *error) {
    (void)user;
    if (event->fraction >= 0 && event->fraction <= 1) return BRIO_OK;
    return brio_fail(error, BRIO_ERROR_SCRIPT, "an update's fraction is %g", event->fraction);
}

static brio_animation_desc some_playback(forest *trees, member *self, bool root) {
    brio_animation_desc desc = BRIO_ANIMATION_DESC(.user = self);
    if (one_in(trees, 2)) desc.delay = some_time(trees, root ? -0.5 : 0, 2);
    if (one_in(trees, 3)) desc.speed = some_speed(trees);
    if (one_in(trees, 3)) desc.loops = 2 + random_below(&trees->seed, 2);
    if (root && desc.speed >= 0 && one_in(trees, 6)) desc.loops = BRIO_FOREVER;
    if (one_in(trees, 4)) desc.loop_delay = some_time(trees, 0, 0.5);
    if (one_in(trees, 8)) desc.resolution = some_time(trees, 0.05, 0.4);
    desc.yoyo = one_in(trees, 4);
    desc.reset = one_in(trees, 8);
    desc.paused = one_in(trees, 12);
    desc.keep = one_in(trees, 3);
    if (trees->desc.callbacks == FOREST_SILENT) return desc;
    if (!one_in(trees, 3)) desc.on_begin = on_begin;
    if (!one_in(trees, 3)) desc.on_loop = on_loop;
    if (!one_in(trees, 3)) desc.on_complete = on_complete;
    if (one_in(trees, 4)) desc.on_update = on_update;
    return desc;
}

static brio_move some_move(forest *trees, int variable) {
    brio_move move = {.to = N(random_between(&trees->seed, -300, 300))};
    if (one_in(trees, 4)) move.from = (brio_value)N(random_between(&trees->seed, -300, 300));
    move.shortest = one_in(trees, 10);
    if (trees->world) {
        move.entity = trees->nodes[variable];
        move.property = "x";
    } else {
        move.real64 = &trees->numbers[variable];
    }
    return move;
}

static void plant_tween(forest *trees, member *self, brio_animation_desc desc) {
    static const brio_ease eases[] = {{0}, BRIO_EASE(IN, QUAD), BRIO_EASE(OUT, BACK), BRIO_EASE(IN_OUT, SINE)};
    const brio_spring_desc spring = BRIO_SPRING_DESC(.frequency = 2, .damping = 0.7, .precision = 0.01);
    brio_move moves[FOREST_SHARED + 1];
    desc.moves = moves;
    for (int i = 0; i < FOREST_SHARED; i++) {
        if (one_in(trees, 2)) moves[desc.move_count++] = some_move(trees, i);
    }
    self->has_own = one_in(trees, 2);
    if (self->has_own) moves[desc.move_count++] = some_move(trees, FOREST_SHARED + (int)(self - trees->members));

    bool once = desc.loops == 0 && !desc.yoyo;
    if (once && desc.move_count > 0 && one_in(trees, 6)) {
        desc.spring = &spring;
    } else if (!once || !one_in(trees, 6)) {
        desc.duration = some_time(trees, 0.1, 1.5);
        desc.ease = eases[random_below(&trees->seed, COUNT(eases))];
    }
    brio_signal *keys = NULL;
    if (desc.move_count > 0 && !desc.spring && one_in(trees, 8)) {
        assert_ok(brio_signal_create_keys(&BRIO_KEYS_DESC(KEYS({0, N(5)}, {0.25, N(90)}, {0.25, N(-7)}, {1, N(30)})),
                                          &keys, &last_error));
        moves[0] = (brio_move){.real64 = moves[0].real64,
                               .entity = moves[0].entity,
                               .property = moves[0].property,
                               .to = BRIO_SIGNAL(keys)};
    }
    assert_ok(brio_tween(trees->animator, &desc, &self->handle, &last_error));
    brio_signal_release(keys);
}

static void plant_timeline(forest *trees, member *self, brio_animation_desc desc, int depth) {
    static const char *const anchors[] = {BRIO_AT_START, BRIO_AT_END, BRIO_WITH_LAST, BRIO_AFTER_LAST};
    brio_animator *clock = trees->animator;
    assert_ok(brio_timeline(clock, &desc, &self->handle, &last_error));
    for (int left = 1 + random_below(&trees->seed, 3); left > 0; left--) {
        int child = plant(trees, random_below(&trees->seed, depth), false);
        if (child < 0) break;
        const char *anchor = anchors[random_below(&trees->seed, COUNT(anchors))];
        double offset = one_in(trees, 2) ? 0 : some_time(trees, -0.25, 0.75);
        note_call(trees, "add", child,
                  brio_timeline_add(clock, self->handle, trees->members[child].handle, anchor, offset, &last_error));
    }
    while (trees->desc.callbacks != FOREST_SILENT && one_in(trees, 2)) {
        const char *anchor = anchors[random_below(&trees->seed, COUNT(anchors))];
        double offset = one_in(trees, 2) ? 0 : some_time(trees, 0, 0.75);
        assert_ok(brio_timeline_cue(clock, self->handle, on_cue, self, anchor, offset, &last_error));
    }
}

/* Its index, or -1 if the forest is full. */
static int plant(forest *trees, int depth, bool root) {
    if (trees->count == FOREST_ANIMATIONS) return -1;
    int index = trees->count++;
    member *self = &trees->members[index];
    self->trees = trees;
    brio_animation_desc desc = some_playback(trees, self, root);
    if (depth > 0) {
        plant_timeline(trees, self, desc, depth);
    } else {
        plant_tween(trees, self, desc);
    }
    return index;
}

forest *forest_grow(forest_desc desc) {
    forest *trees = calloc(1, sizeof *trees);
    if (!trees) abort();
    trees->desc = desc;
    trees->seed = desc.seed;
    trees->on_grid = one_in(trees, 2);
    trees->meddles_left = desc.callbacks == FOREST_MEDDLING ? desc.size * desc.size : 0;
    if (desc.in_world) {
        assert_ok(brio_world_create(&BRIO_WORLD_DESC(.font = NULL), &trees->world, &last_error));
        trees->animator = brio_world_animator(trees->world);
    } else {
        assert_ok(brio_animator_create(NULL, &trees->animator, &last_error));
    }
    for (int i = 0; i < FOREST_VARIABLES; i++) {
        trees->numbers[i] = i;
        if (!desc.in_world) continue;
        assert_ok(brio_spawn(trees->world, "group", BRIO_SETTINGS({"x", N(i)}), &trees->nodes[i], &last_error));
    }
    for (int i = 0; i < desc.size; i++) plant(trees, random_below(&trees->seed, 2 + desc.size / 3), true);
    return trees;
}

void forest_free(forest *trees) {
    if (!trees->world) brio_animator_destroy(trees->animator);
    brio_world_destroy(trees->world);
    free(trees->log);
    free(trees);
}

bool forest_in_world(const forest *trees) {
    return trees->world != NULL;
}

void forest_advance(forest *trees, double time) {
    assert_ok(trees->world ? brio_world_advance(trees->world, time, &last_error)
                           : brio_animator_advance(trees->animator, time, &last_error));
}

double forest_value(forest *trees, int variable, double time) {
    if (!trees->world) return trees->numbers[variable];
    brio_value value;
    assert_ok(brio_get(trees->world, trees->nodes[variable], "x", time, &value, &last_error));
    return value.as.number;
}

const forest_entry *forest_log(const forest *trees, size_t *count) {
    *count = trees->log_count;
    return trees->log;
}
