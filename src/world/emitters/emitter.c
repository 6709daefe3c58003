/* The emitter node's properties. emitter_host.c plays it. */
#include "base/number.h"
#include "draw/atlas.h"
#include "draw/image.h"
#include "world/emitters/emitter_values.h"

#include <math.h>

static const char *const shapes[] = {"soft", "disc", "square", NULL};
static const char *const orders[] = {"life", "random", "loop", NULL};
static const char *const spaces[] = {"world", "local", NULL};
static const char *const areas[] = {"point", "box", "line", "disc", "ring", "mask", "outline", "inside", NULL};
static const char *const views[] = {"view", NULL};
static const char *const alignments[] = {"none", "velocity", "direction", NULL};
static const char *const limits[] = {"stop", "reverse", "die", NULL};

#define AT(member) .offset = offsetof(brio_emitter_values, member)
#define GRID_AT(member) AT(grid.member)
#define BORN(member) BRIO_TYPE_SPREAD, AT(birth.member)
#define SPEED "units per second"
#define ACCELERATION "units per second squared"
// clang-format off
static const brio_property properties[] = {
    {"image", BRIO_TYPE_IMAGE, AT(image), .help = "The particles' image file; without one they have a `shape`."},
    {"shape", BRIO_TYPE_CHOICE, AT(shape), 0, BRIO_STRING("soft"), .words = shapes,
     .help = "What a particle without an image looks like."},
    {"animation", BRIO_TYPE_STRING, AT(animation),
     .help = "Which frames of an atlas or a grid they show: a name, or positions such as \"1-8\"; all if unset."},
    {"frame", BRIO_TYPE_STRING, AT(frame), .help = "The one frame that they show, by its name or its position from 1."},
    {"frame_order", BRIO_TYPE_CHOICE, AT(frame_order), 0, BRIO_STRING("life"), .words = orders,
     .help = "All frames once over the life, one at random, or round and round from one at random."},
    {"fps", BRIO_TYPE_NUMBER, AT(fps), 0, BRIO_NUMBER(BRIO_ATLAS_FPS), "frames per second", .low = 0.001, .high = 1000,
     .help = "The pace of \"loop\"."},
    GRID_PROPERTIES,
    {"rate", BRIO_TYPE_NUMBER, AT(rate), ANIMATED, BRIO_NUMBER(0), "per second", .high = HUGE_VAL,
     .help = "Particle n is born when the rate's integral reaches n + 0.5."},
    {"burst", BRIO_TYPE_PAIRS, AT(bursts), .help = "A count at time 0, or a list of {time, count}."},
    {"at_death_of", BRIO_TYPE_ENTITY, AT(at_death_of),
     .help = "Another emitter: this one bursts where and when each of its particles dies."},
    EMITTING_PROPERTIES,

    {"space", BRIO_TYPE_CHOICE, AT(space), 0, BRIO_STRING("world"), .words = spaces,
     .help = "\"world\" particles stay behind when the node moves; \"local\" ones follow it."},
    {"area.shape", BRIO_TYPE_CHOICE, AT(birth.area), ANIMATED | SHORTHAND, BRIO_STRING("point"), .words = areas,
     .help = "Where particles are born, centred on the node."},
    {"area.width", BRIO_TYPE_NUMBER, AT(birth.area_size[0]), ANIMATED, BRIO_NUMBER(0), "units",
     .help = "A box's or a mask's width, a line's run along x, or a disc's or a ring's radius."},
    {"area.height", BRIO_TYPE_NUMBER, AT(birth.area_size[1]), ANIMATED, BRIO_NUMBER(0), "units",
     .help = "A box's or a mask's height, a line's run along y, a ring's thickness, or an oval disc's radius along y."},
    {"area.image", BRIO_TYPE_IMAGE, AT(mask), .help = "A mask: each pixel bears as many as it is opaque."},
    {"area.outward", BRIO_TYPE_FLAG, AT(birth.outward), 0, BRIO_FLAG(false),
     .help = "`direction` counts from the way out of the area's centre, or from an outline's normal."},
    {"area.outline", BRIO_TYPE_OUTLINE, AT(area_outline), ANIMATED,
     .help = "Particles are born along it, or within it if the shape is \"inside\"."},
    {"area.node", BRIO_TYPE_ENTITY, AT(area_node),
     .help = "The same for a shape, a rect, a circle or a text, wherever it is, and as far as its stroke is trimmed."},
    {"life", BORN(life), ANIMATED, BRIO_NUMBER(1), "seconds", .high = BRIO_MAX_LIFE,
     .help = "How long a particle lives."},
    {"speed", BORN(speed), ANIMATED | OVER_LIFE, BRIO_NUMBER(0), SPEED, .help = "Its speed along `direction`."},
    {"direction", BORN(direction), ANIMATED | OVER_LIFE, .unit = "degrees",
     .help = "0 is right and 90 is down; any direction if unset."},
    {"velocity.x", BORN(velocity_x), ANIMATED | OVER_LIFE, BRIO_NUMBER(0), SPEED,
     .help = "Added to the velocity that `speed` and `direction` give."},
    {"velocity.y", BORN(velocity_y), ANIMATED | OVER_LIFE, BRIO_NUMBER(0), SPEED, .help = "The same, downwards."},
    {"distance", BORN(distance), ANIMATED | OVER_LIFE, BRIO_NUMBER(0), "units",
     .help = "Displaces it along its first `direction`."},
    {"inherit.velocity", BRIO_TYPE_NUMBER, AT(birth.inherit_velocity), ANIMATED | SHORTHAND | SWITCH, BRIO_NUMBER(0),
     .help = "The share that it takes of the node's velocity, or of the particle that died."},
    {"inherit.color", BRIO_TYPE_NUMBER, AT(birth.inherit_color), ANIMATED | SWITCH, BRIO_NUMBER(0), .high = 1,
     .help = "How far the mask's pixel, or the particle that died, tints it."},

    {"gravity.x", BORN(gravity_x), ANIMATED, BRIO_NUMBER(0), ACCELERATION,
     .help = "Its acceleration to the right. In world space, turning the node does not turn it."},
    {"gravity.y", BORN(gravity_y), ANIMATED | SHORTHAND, BRIO_NUMBER(0), ACCELERATION,
     .help = "Its acceleration downwards."},
    {"drag", BORN(drag), ANIMATED, BRIO_NUMBER(0), "per second", .high = BRIO_MAX_DRAG,
     .help = "It loses speed as exp(-drag * t)."},
    {"radial", BORN(radial), ANIMATED, BRIO_NUMBER(0), ACCELERATION,
     .help = "Its acceleration away from where the node was at its birth."},
    {"tangential", BORN(tangential), ANIMATED, BRIO_NUMBER(0), ACCELERATION,
     .help = "Its acceleration clockwise around that place."},
    {"orbit", BORN(orbit), ANIMATED, BRIO_NUMBER(0), "degrees per second",
     .help = "Turns its whole path around that place."},
    {"turbulence.strength", BORN(turbulence), ANIMATED | SHORTHAND, BRIO_NUMBER(0), ACCELERATION,
     .help = "The mean push of the eddies. With `drag` it follows them."},
    {"turbulence.size", BRIO_TYPE_NUMBER, AT(turbulence_size), 0, BRIO_NUMBER(100), "units", .low = 1e-6,
     .high = HUGE_VAL, .help = "Of one eddy."},
    {"turbulence.period", BRIO_TYPE_NUMBER, AT(turbulence_period), 0, BRIO_NUMBER(4), "seconds", .low = 1e-6,
     .high = HUGE_VAL, .help = "About how long the eddies take to change and come back."},
    {"sway.amplitude", BORN(sway), ANIMATED | SHORTHAND, BRIO_NUMBER(0), "units",
     .help = "It swings this far left and right, from a random phase."},
    {"sway.period", BORN(sway_period), ANIMATED, BRIO_NUMBER(2), "seconds", .high = HUGE_VAL, .help = "Of one swing."},
    {"attractors", BRIO_TYPE_ENTITY, AT(attractors), .help = "An attractor, or a node with up to 8 inside it."},
    {"bounds", BRIO_TYPE_RECT, AT(bounds), ANIMATED, .unit = "units", .words = views,
     .help = "Walls for the particles' centres, from when they are first between them."},
    {"bounce", BORN(bounce), ANIMATED, BRIO_NUMBER(0.5), .high = 1,
     .help = "The share of its speed towards a wall that it keeps."},
    {"friction", BORN(friction), ANIMATED, BRIO_NUMBER(0), .high = HUGE_VAL,
     .help = "The coefficient of sliding friction against the walls."},

    {"angle", BORN(angle), ANIMATED | OVER_LIFE, BRIO_NUMBER(0), "degrees", .help = "How it is turned."},
    {"spin", BORN(spin), ANIMATED, BRIO_NUMBER(0), "degrees per second", .help = "How fast it turns."},
    {"align", BRIO_TYPE_CHOICE, AT(align), SWITCH, BRIO_STRING("none"), .words = alignments,
     .help = "Points its right side the way that it moves (true does too), or along its `direction`."},
    {"stretch", BORN(stretch), ANIMATED, BRIO_NUMBER(0), "seconds", .high = HUGE_VAL,
     .help = "Aligns it, and adds to its width as far as it moves in this time."},
    {"size.width", BORN(width), ANIMATED | SHORTHAND | OVER_LIFE, BRIO_NUMBER(8), "units", .high = HUGE_VAL,
     .help = "Its width."},
    {"size.height", BORN(height), ANIMATED | OVER_LIFE, .unit = "units", .high = HUGE_VAL,
     .help = "Its height. This and each height below follows its width if unset, in the image's proportions."},
    {"growth.width", BORN(width_growth), ANIMATED | SHORTHAND, BRIO_NUMBER(0), SPEED,
     .help = "How fast its width grows; negative shrinks."},
    {"growth.height", BORN(height_growth), ANIMATED, .unit = SPEED, .help = "The same for its height."},
    {"min_size.width", BORN(min_width), ANIMATED | SHORTHAND, BRIO_NUMBER(0), "units", .high = HUGE_VAL,
     .help = "Its least width."},
    {"min_size.height", BORN(min_height), ANIMATED, .unit = "units", .high = HUGE_VAL, .help = "Its least height."},
    {"max_size.width", BORN(max_width), ANIMATED | SHORTHAND, .unit = "units", .high = HUGE_VAL,
     .help = "Its greatest width; none if unset."},
    {"max_size.height", BORN(max_height), ANIMATED, .unit = "units", .high = HUGE_VAL, .help = "Its greatest height."},
    {"at_limit", BRIO_TYPE_CHOICE, AT(at_limit), 0, BRIO_STRING("stop"), .words = limits,
     .help = "At its least or greatest a side stops or turns back; \"die\" stops it, and ends the particle when both have."},
    {"color", BORN(color), ANIMATED | OVER_LIFE, BRIO_COLOR(1, 1, 1, 1), .help = "Its colour."},
    {"alpha", BORN(alpha), ANIMATED | OVER_LIFE, BRIO_NUMBER(1), .high = 1,
     .help = "Its own opacity; `opacity` fades all particles at once."},

    {"ribbon.length", BRIO_TYPE_NUMBER, AT(ribbon.length), ANIMATED | SHORTHAND, BRIO_NUMBER(0), "seconds",
     .high = BRIO_MAX_RIBBON_SECONDS, .help = "Each particle draws a [ribbon](ribbons.md) along this much of its way."},
    {"ribbon.width", BRIO_TYPE_SPREAD, AT(ribbon.width), ANIMATED | OVER_LIFE, .unit = "units", .high = HUGE_VAL,
     .help = "An `over{}` goes from the head to the tail. Unset, it tapers from the particle's size."},
    {"ribbon.color", BRIO_TYPE_SPREAD, AT(ribbon.color), ANIMATED | OVER_LIFE, BRIO_COLOR(1, 1, 1, 1),
     .help = "Multiplies the particle's. An `over{}` goes from the head to the tail."},
    {"ribbon.feather", BRIO_TYPE_NUMBER, AT(ribbon.feather), ANIMATED, BRIO_NUMBER(0), "units", .high = HUGE_VAL,
     .help = "The width of a soft edge, centred on each side."},
    {"ribbon.image", BRIO_TYPE_IMAGE, AT(ribbon.image), .help = "Stretched along it, with its right side at the head."},
};
// clang-format on

brio_result brio_emitter_frames(const brio_emitter_values *emitter, brio_atlas_frame *frames, size_t *count,
                                brio_error *error) {
    const brio_image *image = emitter->image;
    bool cut = emitter->grid.columns > 0 || emitter->grid.rows > 0;
    const brio_atlas *atlas = image ? image->atlas : NULL;
    if (cut && atlas) return BRIO_INVALID(error, "grid is for a plain image, and this one has frames of its own");
    *count = 0;
    if (!cut && !atlas) {
        if (!emitter->animation && !emitter->frame) return BRIO_OK;
        return BRIO_INVALID(error, "it has an animation or a frame, but neither an atlas nor a grid");
    }
    if (!image) return BRIO_INVALID(error, "it has a grid, but no image to cut");
    brio_grid grid = {(int32_t)brio_max(emitter->grid.columns, 1), (int32_t)brio_max(emitter->grid.rows, 1),
                      (int32_t)emitter->grid.spacing, (int32_t)emitter->grid.margin};
    size_t cells = atlas ? atlas->frame_count : (size_t)grid.columns * (size_t)grid.rows, index = 0;
    if (cut) BRIO_TRY(brio_grid_frame(image, grid, 0, &(brio_atlas_frame){0}, error));
    brio_frame_sequence sequence;
    BRIO_TRY(brio_sequence_open(
        atlas, cells, &BRIO_FLIPBOOK_DESC(.animation = emitter->animation, .fps = 1, .loops = 1), &sequence, error));
    const brio_frame_sequence *within = emitter->animation ? &sequence : NULL;
    if (emitter->frame) BRIO_TRY(brio_find_frame_index(atlas, cells, within, emitter->frame, &index, error));
    *count = emitter->frame ? 1 : sequence.animation.count;
    BRIO_TRY(brio_check_range("the count of frames", (double)*count, 1, BRIO_MAX_FRAMES, error));
    for (size_t i = 0; i < *count && frames; i++) {
        if (!emitter->frame) index = brio_sequence_frame(&sequence, ((double)i + 0.5) / (double)*count);
        if (atlas) frames[i] = atlas->frames[index];
        if (cut) BRIO_TRY(brio_grid_frame(image, grid, index, &frames[i], error));
    }
    return BRIO_OK;
}

static brio_result check_limits(const brio_spread *least, const brio_spread *greatest, brio_error *error) {
    if (!least->type || !greatest->type || least->range.low[0] <= greatest->range.low[0] ||
        least->range.low[0] <= greatest->range.high[0] || greatest->range.low[0] == 0) { /* a signal's place holds 0 */
        return BRIO_OK;
    }
    return BRIO_INVALID(error, "min_size is %g, which is more than the max_size of %g", (double)least->range.low[0],
                        (double)greatest->range.low[0]);
}

static brio_result check_emitter(const brio_node *node, const void *values, brio_error *error) {
    const brio_emitter_values *emitter = values;
    const brio_birth *birth = &emitter->birth;
    const brio_record *source = brio_handles_find(&node->world->records, emitter->at_death_of.bits);
    if (source && !brio_is_emitter(source)) {
        return BRIO_INVALID(error, "at_death_of is a %s; it must be an emitter", source->class->kind.name);
    }
    if (source && emitter->rate > 0) {
        return BRIO_INVALID(error, "it has both a rate and at_death_of; `burst` says how many each death bears");
    }
    if (birth->area == BRIO_AREA_MASK && !emitter->mask)
        return BRIO_INVALID(error, "the area is a mask, but has no image");
    BRIO_TRY(brio_check_area(node, emitter, error));
    if (emitter->at_limit == BRIO_AT_LIMIT_DIE) BRIO_TRY(brio_birth_check(birth, BRIO_AT_LIMIT_DIE, error));
    BRIO_TRY(check_limits(&birth->min_width, &birth->max_width, error));
    BRIO_TRY(check_limits(&birth->min_height, &birth->max_height, error));
    BRIO_TRY(brio_emitter_frames(emitter, NULL, &(size_t){0}, error));
    if (emitter->bounds.width < 0) node->world->camera->moves_particles = true; /* its past says where the view was */
    const brio_ribbon_style ribbon = brio_emitter_ribbon_style(emitter);
    if (emitter->ribbon.length > 0 || ribbon.width.type) BRIO_TRY(brio_check_ribbon_style(&ribbon, "ribbon.", error));
    BRIO_TRY(brio_emitting_check(&emitter->shared, error));
    return brio_check_bursts(emitter->bursts, error);
}

const brio_kind brio_emitter_kind = {
    KIND_TABLE(properties, brio_emitter_values),
    .name = "emitter",
    .help = "Particles. Each takes the node's pose and these values at the instant of its birth.",
    .argument = "image",
    .state_size = sizeof(brio_emitter_state),
    .check = check_emitter,
    EMITTING_FUNCTIONS,
};
