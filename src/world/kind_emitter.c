/* The emitter node: a brio_emitter that asks the world for its pose and its values at each birth. */
#include "world/binding.h"
#include "world/kinds.h"

#include "base/memory.h"
#include "base/number.h"
#include "particles/emitter.h"
#include "particles/schedule.h"

#include <math.h>

enum { SPACE_WORLD, SPACE_LOCAL };

typedef struct emitter_values {
    const brio_image *image;
    int32_t shape, space;
    double rate, count;
    brio_pairs bursts;
    brio_birth birth;
} emitter_values;

typedef struct emitter_state {
    brio_emitter *emitter;
    brio_sum_state made;
    uint64_t revision;
    brio_world *world;
    brio_record *record;
    bool birth_animated;
    brio_particle *placed; /* local particles, moved into the scene for an inspection */
    size_t placed_capacity;
} emitter_state;

static const char *const shapes[] = {"soft", "disc", "square", NULL};
static const char *const spaces[] = {"world", "local", NULL};
static const char *const areas[] = {"point", "box", "line", "disc", "ring", NULL};

#define AT(member) .offset = offsetof(emitter_values, member)
// clang-format off
static const brio_property properties[] = {
    {"image", BRIO_TYPE_IMAGE, AT(image), .help = "The particles' image file; without one they have a `shape`."},
    {"shape", BRIO_TYPE_CHOICE, AT(shape), 0, BRIO_STRING("soft"), .words = shapes,
     .help = "What a particle without an image looks like."},
    {"rate", BRIO_TYPE_NUMBER, AT(rate), ANIMATED, BRIO_NUMBER(0), "per second", .high = HUGE_VAL,
     .help = "Particle n is born when the rate's integral reaches n + 0.5."},
    {"burst", BRIO_TYPE_PAIRS, AT(bursts), .help = "A count at time 0, or a list of {time, count}."},
    {"space", BRIO_TYPE_CHOICE, AT(space), 0, BRIO_STRING("world"), .words = spaces,
     .help = "\"world\" particles stay behind when the node moves; \"local\" ones follow it."},
    {"area.shape", BRIO_TYPE_CHOICE, AT(birth.area), ANIMATED | SHORTHAND, BRIO_STRING("point"), .words = areas,
     .help = "Where particles are born, centred on the node."},
    {"area.width", BRIO_TYPE_NUMBER, AT(birth.area_size[0]), ANIMATED, BRIO_NUMBER(0), "units",
     .help = "A box's width, a line's run along x, or a disc's or a ring's radius."},
    {"area.height", BRIO_TYPE_NUMBER, AT(birth.area_size[1]), ANIMATED, BRIO_NUMBER(0), "units",
     .help = "A box's height, a line's run along y, or a ring's thickness."},
    {"life", BRIO_TYPE_SPREAD, AT(birth.life), 0, BRIO_NUMBER(1), "seconds", .high = BRIO_MAX_LIFE,
     .help = "How long a particle lives."},
    {"speed", BRIO_TYPE_SPREAD, AT(birth.speed), ANIMATED, BRIO_NUMBER(0), "units per second",
     .help = "Its speed at birth, along `direction`."},
    {"direction", BRIO_TYPE_SPREAD, AT(birth.direction), ANIMATED, .unit = "degrees",
     .help = "0 is right and 90 is down; any direction if unset."},
    {"velocity.x", BRIO_TYPE_SPREAD, AT(birth.velocity_x), ANIMATED, BRIO_NUMBER(0), "units per second",
     .help = "Added to the velocity that `speed` and `direction` give."},
    {"velocity.y", BRIO_TYPE_SPREAD, AT(birth.velocity_y), ANIMATED, BRIO_NUMBER(0), "units per second",
     .help = "The same, downwards."},
    {"gravity.x", BRIO_TYPE_SPREAD, AT(birth.gravity_x), ANIMATED, BRIO_NUMBER(0), "units per second squared",
     .help = "Its acceleration to the right. In world space, turning the node does not turn it."},
    {"gravity.y", BRIO_TYPE_SPREAD, AT(birth.gravity_y), ANIMATED | SHORTHAND, BRIO_NUMBER(0),
     "units per second squared", .help = "Its acceleration downwards."},
    {"angle", BRIO_TYPE_SPREAD, AT(birth.angle), ANIMATED, BRIO_NUMBER(0), "degrees",
     .help = "How it is turned at birth."},
    {"spin", BRIO_TYPE_SPREAD, AT(birth.spin), ANIMATED, BRIO_NUMBER(0), "degrees per second",
     .help = "How fast it turns."},
    {"size.width", BRIO_TYPE_SPREAD, AT(birth.width), ANIMATED | SHORTHAND | OVER_LIFE, BRIO_NUMBER(8), "units",
     .high = HUGE_VAL, .help = "Its width."},
    {"size.height", BRIO_TYPE_SPREAD, AT(birth.height), ANIMATED | OVER_LIFE, .unit = "units", .high = HUGE_VAL,
     .help = "Its height; unset, it follows the width in the image's proportions."},
    {"color", BRIO_TYPE_SPREAD, AT(birth.color), ANIMATED | OVER_LIFE, BRIO_COLOR(1, 1, 1, 1), .help = "Its colour."},
    {"alpha", BRIO_TYPE_SPREAD, AT(birth.alpha), ANIMATED | OVER_LIFE, BRIO_NUMBER(1), .high = 1,
     .help = "Its own opacity; `opacity` fades all particles at once."},
    {"count", BRIO_TYPE_NUMBER, AT(count), READ_ONLY | WHOLE, .report = "count", .help = "How many are alive."},
};
// clang-format on

#define BIRTH_OFFSET (offsetof(brio_values, own) + offsetof(emitter_values, birth))

static brio_result check_emitter(const brio_node *node, const void *values, brio_error *error) {
    (void)node;
    return brio_check_bursts(((const emitter_values *)values)->bursts, error);
}

static brio_result at_birth(void *user, double time, brio_transform *pose, brio_birth *birth, brio_error *error) {
    const emitter_state *state = user;
    const emitter_values *fixed = brio_record_own(state->record);
    time += brio_record_origin(state->record);
    if (fixed->space == SPACE_WORLD) BRIO_TRY(brio_sample_pose(state->record, time, pose, error));
    if (!state->birth_animated) return BRIO_OK;
    return brio_sample(state->record, time, BIRTH_OFFSET, sizeof *birth, birth, error);
}

double brio_emitter_longest_life(const void *values) {
    const brio_range *life = &((const emitter_values *)values)->birth.life.range;
    return brio_max((double)life->low[0], (double)life->high[0]);
}

/* Whether something live makes one period of the scene's loop differ from the next. */
static bool strays(const brio_record *record) {
    if (record->died < HUGE_VAL) return true;
    for (; record->parent; record = record->parent) {
        for (const brio_binding *binding = record->bindings; binding; binding = binding->next) {
            if (brio_binding_strays(binding)) return true;
        }
    }
    return false;
}

static brio_result make_emitter(const brio_node *node, const brio_integrand *rate, bool same_rate, brio_error *error) {
    emitter_state *state = node->state;
    const emitter_values *fixed = brio_record_own(state->record);
    brio_emitter_desc desc =
        BRIO_EMITTER_DESC(.allocator = *node->allocator, .seed = node->seed, .rate = rate->constant,
                          .rate_signal = rate->signal, .bursts = fixed->bursts, .loop = rate->loop,
                          .tick_rate = rate->tick_rate, .image = fixed->image, .shape = (brio_shape)fixed->shape,
                          .at_birth = at_birth, .user = state, .birth = &fixed->birth);
    if (!desc.image && desc.shape == BRIO_SHAPE_SOFT) BRIO_TRY(brio_world_soft_dot(node->world, &desc.image, error));
    brio_emitter *made;
    BRIO_TRY(brio_emitter_create(&desc, &made, error));
    /* The rate's past may have been forgotten, so its sum is handed on. */
    if (same_rate && rate->signal) brio_emitter_inherit(made, state->emitter);
    brio_emitter_destroy(state->emitter);
    state->emitter = made;
    return BRIO_OK;
}

/* Any change to the world may change a birth, through a parent or a function. One that holds for all time makes the
 * emitter anew; a live one undoes only the births that it may have touched. */
static brio_result refresh_emitter(const brio_node *node, brio_error *error) {
    emitter_state *state = node->state;
    brio_world *world = state->world = node->world;
    brio_record *record = state->record = brio_node_record(node);
    const brio_field *field;
    brio_integrand rate;
    BRIO_TRY(brio_find_field(record->class, "rate", &field, error));
    BRIO_TRY(brio_record_integrand(world, record, field, &rate, error));
    brio_sum_state now = brio_sum_state_now(world, record, &rate);
    bool same_rate = state->emitter && !brio_sum_outdated(&state->made, &now);
    uint64_t revision = world->revision + record->revision;
    if (!same_rate || state->revision != revision) BRIO_TRY(make_emitter(node, &rate, same_rate, error));
    if (state->made.changes != now.changes) brio_emitter_forget(state->emitter, state->made.settled);
    state->revision = revision;
    state->made = now;
    if (rate.loop > 0 && world->changes > 0 && strays(record)) brio_emitter_unroll(state->emitter);
    brio_emitter_stop(state->emitter, record->died - brio_record_origin(record));
    state->birth_animated = false;
    for (const brio_binding *binding = record->bindings; binding; binding = binding->next) {
        if (binding->field->offset >= BIRTH_OFFSET) state->birth_animated = true;
    }
    return BRIO_OK;
}

static double own_time(const brio_node *node) {
    return node->time - brio_record_origin(((const emitter_state *)node->state)->record);
}

static brio_result complete_emitter(const brio_node *node, void *values, brio_error *error) {
    const emitter_state *state = node->state;
    const brio_particle *particles;
    size_t count;
    BRIO_TRY(refresh_emitter(node, error));
    BRIO_TRY(brio_emitter_particles(state->emitter, own_time(node), &particles, &count, error));
    ((emitter_values *)values)->count = (double)count;
    return BRIO_OK;
}

static brio_result draw_emitter(const brio_node *node, const void *values, brio_canvas *canvas, brio_error *error) {
    const emitter_values *emitter = values;
    const emitter_state *state = node->state;
    if (emitter->space == SPACE_WORLD) canvas->pen.transform = canvas->scene;
    if (!emitter->image) canvas->pen.filter = BRIO_FILTER_LINEAR;
    return brio_emitter_draw(state->emitter, own_time(node), &canvas->pen, canvas->list, error);
}

static brio_particle place_particle(brio_particle particle, const brio_transform *pose) {
    brio_vec2 centre = brio_transform_point(pose, (brio_vec2){(double)particle.x, (double)particle.y});
    double turn = brio_atan2(pose->b, pose->a) * (180 / BRIO_PI),
           mirror = pose->a * pose->d < pose->b * pose->c ? -1 : 1;
    particle.x = brio_to_float(centre.x);
    particle.y = brio_to_float(centre.y);
    particle.width = brio_to_float((double)particle.width * sqrt(pose->a * pose->a + pose->b * pose->b));
    particle.height = brio_to_float((double)particle.height * sqrt(pose->c * pose->c + pose->d * pose->d));
    particle.angle = brio_to_float(turn + mirror * (double)particle.angle);
    return particle;
}

static brio_result list_particles(const brio_node *node, const void *values, const brio_particle **particles,
                                  size_t *count, brio_error *error) {
    emitter_state *state = node->state;
    bool local = ((const emitter_values *)values)->space == SPACE_LOCAL;
    brio_transform pose;
    if (local) BRIO_TRY(brio_sample_pose(state->record, node->time, &pose, error));
    BRIO_TRY(brio_emitter_particles(state->emitter, own_time(node), particles, count, error));
    if (!local) return BRIO_OK;
    BRIO_TRY(brio_grow(node->allocator, &state->placed, &state->placed_capacity, *count, sizeof *state->placed, error));
    for (size_t i = 0; i < *count; i++) state->placed[i] = place_particle((*particles)[i], &pose);
    *particles = state->placed;
    return BRIO_OK;
}

static void release_emitter(const brio_node *node) {
    emitter_state *state = node->state;
    brio_emitter_destroy(state->emitter);
    brio_free(node->allocator, state->placed);
}

const brio_kind brio_emitter_kind = {
    KIND_TABLE(properties, emitter_values),
    .name = "emitter",
    .help = "Particles. Each takes the node's pose and these values at the instant of its birth.",
    .argument = "image",
    .state_size = sizeof(emitter_state),
    .check = check_emitter,
    .complete = complete_emitter,
    .draw = draw_emitter,
    .particles = list_particles,
    .release = release_emitter,
};
