/* The effect node: the emitters of a brio_effect, played as one. */
#include "world/emitters/emitting.h"

#include <math.h>

typedef struct effect_values {
    brio_emitting_values shared;
    const brio_effect *effect;
    const brio_image *image;
    const char *image_folder;
    bool flip_y;
    int32_t space;
} effect_values;

enum { SPACE_FILE = 2 };
static const char *const spaces[] = {"world", "local", "file", NULL};

#define AT(member) .offset = offsetof(effect_values, member)
// clang-format off
static const brio_property properties[] = {
    {"file", BRIO_TYPE_EFFECT, AT(effect), .help = "A libGDX effect, or a Particle Designer .plist or .pex."},
    {"image", BRIO_TYPE_IMAGE, AT(image), .help = "Replaces the images of all its emitters."},
    {"image_folder", BRIO_TYPE_STRING, AT(image_folder),
     .help = "Where Lua looks for its images as it loads the file; the file's own folder if unset."},
    {"flip_y", BRIO_TYPE_FLAG, AT(flip_y), 0, BRIO_FLAG(false),
     .help = "Turns its motion upside down, for a file that was made for the other direction of y."},
    {"space", BRIO_TYPE_CHOICE, AT(space), 0, BRIO_STRING("file"), .words = spaces,
     .help = "Whether its particles stay behind or follow the node, or do as the file says."},
    EMITTING_PROPERTIES,
};
// clang-format on

static brio_result check_effect(const brio_node *node, const void *values, brio_error *error) {
    const effect_values *effect = values;
    (void)node;
    if (!effect->effect) return BRIO_INVALID(error, "it needs a file, as in effect{ \"fire.plist\" }");
    size_t count = effect->effect->emitter_count;
    BRIO_TRY(brio_check_range("its count of emitters", (double)count, 0, BRIO_MAX_EFFECT_EMITTERS, error));
    if (count > 0 && !effect->effect->emitters) return BRIO_INVALID(error, "its list of emitters is NULL");
    return brio_emitting_check(&effect->shared, error);
}

/* `prewarm = true` must be equally long for all the emitters, or they would fall out of step. */
static double prewarm_of(const brio_effect *effect, double asked) {
    double longest = 0;
    for (size_t i = 0; i < effect->emitter_count && asked >= BRIO_MAX_LIFE; i++) {
        brio_emitter_desc desc;
        if (brio_read_desc(&desc, sizeof desc, effect->emitters[i], "emitter", NULL) != BRIO_OK) continue;
        if (!desc.cadence) return asked;
        longest = fmax(longest, desc.cadence->longest_life);
    }
    return asked < BRIO_MAX_LIFE ? asked : longest;
}

static brio_result make_layer(brio_emitting_version *version, size_t index, brio_emitter_desc *shared, bool same_past,
                              brio_error *error) {
    const effect_values *fixed = brio_version_values(version);
    brio_emitter_desc desc;
    BRIO_TRY(brio_read_desc(&desc, sizeof desc, fixed->effect->emitters[index], "emitter", error));
    if (desc.at_death_of || desc.birth_at || desc.surroundings_at) {
        return BRIO_INVALID(error, "emitter %zu has at_death_of or a function, which a node cannot play", index + 1);
    }
    desc.allocator = shared->allocator;
    desc.seed = brio_hash(shared->seed, index);
    desc.delay += shared->delay;
    if (shared->duration > 0 && (desc.duration == 0 || shared->duration < desc.duration))
        desc.duration = shared->duration;
    if (shared->prewarm > 0 && desc.delay == 0) desc.prewarm = prewarm_of(fixed->effect, shared->prewarm);
    desc.stopped = shared->stopped;
    desc.loop = shared->loop;
    desc.tick_rate = shared->tick_rate;
    desc.user = shared->user;
    desc.pose_at = shared->pose_at;
    desc.flip_y ^= fixed->flip_y;
    if (fixed->space != SPACE_FILE) desc.local = fixed->space == SPACE_LOCAL;
    if (fixed->image) desc.image = fixed->image, desc.frame_count = 0;
    return brio_emitting_configure(version, index, &desc, same_past, error);
}

static brio_result count_layers(const brio_node *node, brio_emitting_version *version, size_t *count,
                                uint64_t *revision, brio_error *error) {
    (void)node, (void)error;
    *count = ((const effect_values *)brio_version_values(version))->effect->emitter_count;
    *revision = 0;
    return BRIO_OK;
}

brio_result brio_refresh_effect(const brio_node *node, brio_error *error) {
    brio_emitting_attach(node);
    return brio_emitting_refresh(node, &(brio_emitting_plan){.count_emitters = count_layers, .make = make_layer},
                                 error);
}

const brio_kind brio_effect_kind = {
    KIND_TABLE(properties, effect_values),
    .name = "effect",
    .help = "A particle effect from a file, upright on the screen, with its origin at the node.",
    .argument = "file",
    .state_size = sizeof(brio_emitting),
    .check = check_effect,
    EMITTING_FUNCTIONS,
};
