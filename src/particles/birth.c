/* A value that no part of a particle uses is 0, so that its column stays shared. Each part writes all of its columns,
 * and is left out where they are the same as the last birth's. */
#include "particles/birth.h"

#include "base/number.h"
#include "particles/lanes.h"
#include "particles/spread.h"

#include <math.h>
#include <string.h>

typedef struct newborn {
    const brio_style *style;
    const brio_birth_context *context;
    const brio_birth *birth;
    float numbers[PICK_COUNT];
    brio_color inherited;
    float *row;
} newborn;

static float narrow(double value) {
    return (float)brio_clamp(value, -(double)BRIO_FAR, (double)BRIO_FAR);
}

static inline void put_vector(const newborn *child, int column, brio_vec2 vector) {
    child->row[column] = narrow(vector.x);
    child->row[column + 1] = narrow(vector.y);
}

/* brio_transform_vector. This one is inlined, and so passes nothing through memory. */
static inline brio_vec2 posed(const brio_transform *pose, double x, double y) {
    return (brio_vec2){pose->a * x + pose->c * y, pose->b * x + pose->d * y};
}

/* To a float's precision. */
static inline brio_vec2 direction_at(double degrees) {
    pair unit = unit_at((float)degrees);
    return (brio_vec2){(double)unit.x, (double)unit.y};
}

static double number(const newborn *child, int pick) {
    return (double)child->numbers[pick];
}

#define PICKS(first, last) (((uint64_t)2 << (last)) - ((uint64_t)1 << (first)))

static bool draws(const newborn *child, uint64_t picks) {
    return child->context->recipe->drawn_bits & picks;
}

static double exact_degrees(double x, double y) {
    return y == 0 && x >= 0 ? 0 : brio_atan2(y, x) * (180 / BRIO_PI);
}

brio_birth_pose brio_birth_pose_of(const brio_transform *pose) {
    double area = pose->a * pose->d - pose->b * pose->c;
    return (brio_birth_pose){*pose,
                             sqrt(pose->a * pose->a + pose->b * pose->b),
                             sqrt(pose->c * pose->c + pose->d * pose->d),
                             sqrt(fabs(area)),
                             exact_degrees(pose->a, pose->b),
                             area < 0 ? -1 : 1};
}

static brio_vec2 place_in_mask(newborn *child, double a, double b) {
    const brio_birth_mask *stencil = &child->style->mask;
    if (!stencil->image) return (brio_vec2){0, 0};
    double columns = brio_image_width(stencil->image), rows = brio_image_height(stencil->image);
    double width = child->birth->area_size[0], height = child->birth->area_size[1];
    if (width == 0) width = height == 0 ? columns : height * columns / rows;
    if (height == 0) height = width * rows / columns;
    double fraction = brio_hash_unit(brio_random_bits(child->context->key, PICK_PIXEL));
    brio_vec2 pixel = brio_mask_pick(stencil, fraction, &child->inherited);
    return (brio_vec2){((pixel.x + a) / columns - 0.5) * width, ((pixel.y + b) / rows - 0.5) * height};
}

static brio_vec2 place_by_outline(const newborn *child, brio_vec2 *way_out) {
    brio_random_pair within = brio_random_pair_of(child->context->key, PICK_AREA);
    const double randoms[] = {brio_hash_unit(brio_random_bits(child->context->key, PICK_PIXEL)), (double)within.u,
                              (double)within.w};
    return brio_outline_area_pick(child->context->outline, randoms, child->birth->outward ? way_out : NULL);
}

static brio_vec2 place_in_area(newborn *child) {
    const brio_birth *birth = child->birth;
    if (birth->area == BRIO_AREA_POINT) return (brio_vec2){0, 0};
    brio_random_pair randoms = brio_random_pair_of(child->context->key, PICK_AREA);
    double a = (double)randoms.u, b = (double)randoms.w, first = birth->area_size[0], second = birth->area_size[1];
    if (birth->area == BRIO_AREA_BOX) return (brio_vec2){(a - 0.5) * first, (b - 0.5) * second};
    if (birth->area == BRIO_AREA_LINE) return (brio_vec2){(a - 0.5) * first, (a - 0.5) * second};
    if (birth->area == BRIO_AREA_MASK) return place_in_mask(child, a, b);
    double inner = 0, outer = first;
    if (birth->area == BRIO_AREA_RING) {
        inner = brio_max(fabs(first) - fabs(second) / 2, 0), outer = fabs(first) + fabs(second) / 2;
    }
    double radius = sqrt(brio_lerp(inner * inner, outer * outer, b)); /* even by area, not crowded at the centre */
    brio_vec2 direction = direction_at(a * 360);
    bool ellipse = birth->area == BRIO_AREA_DISC && second != 0;
    return (brio_vec2){direction.x * radius, direction.y * (ellipse ? fabs(second) * sqrt(b) : radius)};
}

/* A trait with stops stores the particle's random fractions instead of a value. */
static void put_trait(const newborn *child, brio_trait trait) {
    if (child->style->curves[trait].count == 0) child->row[brio_trait_column(trait)] = child->numbers[trait];
}

static void put_randoms(const newborn *child, brio_trait trait) {
    const brio_life_curve *curve = &child->style->curves[trait];
    brio_random_pair randoms = brio_random_pair_of(child->context->key, (int)trait);
    child->row[brio_trait_column(trait)] = curve->random[0] ? randoms.u : 0;
    child->row[brio_trait_column(trait) + 1] = curve->random[1] ? randoms.w : 0;
}

/* Where the direction counts from. */
static double aim_from(const newborn *child, brio_vec2 place) {
    if (!child->birth->outward) return 0;
    if (place.x != 0 || place.y != 0) return exact_degrees(place.x, place.y);
    return 360 * (double)brio_random_pair_of(child->context->key, PICK_PIXEL).u;
}

static double first_direction(const newborn *child) {
    if (child->style->curves[TRAIT_DIRECTION].count == 0) return number(child, TRAIT_DIRECTION);
    brio_random_pair randoms = brio_random_pair_of(child->context->key, TRAIT_DIRECTION);
    return (double)brio_spread_number(&child->style->first_direction, randoms.u, randoms.w);
}

static void init_velocity(newborn *child) {
    const brio_style *style = child->style;
    const brio_birth_context *context = child->context;
    const brio_transform *pose = &context->birth_pose->pose;
    bool outlined = child->birth->area >= BRIO_AREA_OUTLINE;
    brio_vec2 way_out = {0, 0}, velocity = {0, 0};
    brio_vec2 place = outlined ? place_by_outline(child, &way_out) : place_in_area(child);
    if (context->cadence_birth) {
        place = (brio_vec2){place.x + (double)context->cadence_birth->x, place.y + (double)context->cadence_birth->y};
        if (context->cadence_birth->directed) child->numbers[TRAIT_DIRECTION] = context->cadence_birth->direction;
    }
    brio_vec2 offset = posed(pose, place.x, place.y);
    put_vector(child, COLUMN_X, (brio_vec2){offset.x + pose->tx, offset.y + pose->ty});

    double aim = aim_from(child, outlined ? way_out : place), direction = aim + first_direction(child),
           speed = number(child, TRAIT_SPEED);
    bool displaced = style->curves[TRAIT_DISTANCE].count > 0 || number(child, TRAIT_DISTANCE) != 0;
    brio_vec2 way = speed != 0 || displaced ? direction_at(direction) : (brio_vec2){0, 0};
    child->row[COLUMN_TURN] = narrow(context->birth_pose->turn);
    if (style->driven) {
        for (int trait = 0; trait <= TRAIT_VELOCITY_Y; trait++) put_trait(child, (brio_trait)trait);
        put_vector(child, COLUMN_POSE_A, (brio_vec2){pose->a, pose->b});
        put_vector(child, COLUMN_POSE_C, (brio_vec2){pose->c, pose->d});
        child->row[COLUMN_AIM] = narrow(aim);
    } else {
        velocity = posed(pose, way.x * speed + number(child, TRAIT_VELOCITY_X),
                         way.y * speed + number(child, TRAIT_VELOCITY_Y));
        if (style->align == BRIO_PARTICLE_ALIGN_DIRECTION) {
            child->row[COLUMN_TURN] = narrow(context->birth_pose->turn + context->birth_pose->mirror * direction);
        }
    }
    double share = child->birth->inherit_velocity;
    put_vector(child, COLUMN_VELOCITY_X,
               (brio_vec2){velocity.x + share * context->velocity.x + 0, velocity.y + share * context->velocity.y + 0});
    if (!displaced && child->row[COLUMN_OUT_X] == 0 && child->row[COLUMN_OUT_Y] == 0) return;
    put_vector(child, COLUMN_OUT_X, displaced ? posed(pose, way.x, way.y) : (brio_vec2){0, 0});
    put_trait(child, TRAIT_DISTANCE);
}

static void init_forces(const newborn *child) {
    const brio_birth_pose *birth_pose = child->context->birth_pose;
    const float *numbers = child->numbers;
    float *row = child->row, scale = narrow(birth_pose->scale), mirror = (float)birth_pose->mirror;
    row[COLUMN_GRAVITY_X] = numbers[PICK_GRAVITY_X] * scale;
    row[COLUMN_GRAVITY_Y] = numbers[PICK_GRAVITY_Y] * (child->style->flip_y ? -scale : scale);
    row[COLUMN_DRAG] = numbers[PICK_DRAG];
    row[COLUMN_TURBULENCE] = numbers[PICK_TURBULENCE] * scale;
    row[COLUMN_BOUNCE] = numbers[PICK_BOUNCE];
    row[COLUMN_FRICTION] = numbers[PICK_FRICTION];
    row[COLUMN_RADIAL] = numbers[PICK_RADIAL] * scale;
    row[COLUMN_TANGENTIAL] = numbers[PICK_TANGENTIAL] * scale * mirror + 0;
    row[COLUMN_ORBIT] = numbers[PICK_ORBIT] * mirror + 0;
    bool sways = numbers[PICK_SWAY] != 0 && numbers[PICK_SWAY_PERIOD] > 1e-6F;
    row[COLUMN_SWAY] = sways ? narrow((double)numbers[PICK_SWAY] * birth_pose->scale) : 0;
    row[COLUMN_SWAY_SPEED] = sways ? 360 / numbers[PICK_SWAY_PERIOD] : 0;
    row[COLUMN_SWAY_PHASE] = sways ? 360 * brio_random_pair_of(child->context->key, PICK_PHASE).u : 0;
}

/* How long a width or a height takes to reach a limit. */
static double until_limit(double size, double growth, double low, double high) {
    size = brio_clamp(size, low, high);
    if (growth == 0) return size == low || size == high ? 0 : HUGE_VAL;
    return ((growth > 0 ? high : low) - size) / growth;
}

static void init_size(newborn *child) {
    const brio_style *style = child->style;
    float *row = child->row, *numbers = child->numbers;
    put_trait(child, TRAIT_WIDTH);
    put_trait(child, TRAIT_HEIGHT);
    const int heights[] = {TRAIT_HEIGHT, PICK_GROWTH + 1, PICK_MINIMUM + 1, PICK_MAXIMUM + 1};
    for (int i = 0; i < 4; i++) {
        float width = numbers[heights[i] - 1];
        if (numbers[heights[i]] == BRIO_FOLLOWS)
            numbers[heights[i]] = width == BRIO_FAR ? width : width * style->aspect;
    }
    double cut = style->at_limit == BRIO_AT_LIMIT_DIE ? 0 : HUGE_VAL;
    for (int side = 0; side < 2; side++) {
        double low = number(child, PICK_MINIMUM + side), high = brio_max(number(child, PICK_MAXIMUM + side), low);
        double growth = number(child, PICK_GROWTH + side);
        row[COLUMN_GROWTH + side] = (float)growth;
        row[COLUMN_MINIMUM + side] = (float)low;
        row[COLUMN_MAXIMUM + side] = (float)high;
        if (cut < HUGE_VAL) cut = brio_max(cut, until_limit(number(child, TRAIT_WIDTH + side), growth, low, high));
    }
    row[COLUMN_CUT] = narrow(cut);
    put_vector(child, COLUMN_SCALE_X,
               (brio_vec2){child->context->birth_pose->scale_x, child->context->birth_pose->scale_y});
}

static brio_color color_at(const float *channels) {
    return (brio_color){channels[0], channels[1], channels[2], channels[3]};
}

static void init_color(const newborn *child) {
    static const brio_trait factors[] = {TRAIT_RED, TRAIT_GREEN, TRAIT_BLUE, TRAIT_ALPHA};
    const brio_range *range = &child->birth->color.range;
    brio_color color = {1, 1, 1, 1};
    if (child->style->curves[TRAIT_COLOR].count == 0) {
        float randoms = brio_random_pair_of(child->context->key, TRAIT_COLOR).u;
        color = draws(child, PICKS(TRAIT_COLOR, TRAIT_COLOR))
                    ? brio_color_mix(color_at(range->low), color_at(range->high), randoms)
                    : color_at(range->low);
    }
    const float own[] = {color.r, color.g, color.b, color.a};
    const float inherited[] = {child->inherited.r, child->inherited.g, child->inherited.b, 1};
    for (int i = 0; i < 4; i++) {
        double factor = brio_lerp(1, (double)inherited[i], child->birth->inherit_color);
        if (child->style->curves[factors[i]].count == 0) factor *= number(child, (int)factors[i]);
        child->row[COLUMN_TINT + i] = own[i] * (float)brio_clamp(factor, 0, 1);
    }
}

void brio_particle_init(const brio_style *style, brio_birth_context *context) {
    bool cold = !context->warm;
    float *row = context->row;
    newborn child;
    child.style = style;
    child.context = context;
    child.birth = &context->recipe->birth;
    child.inherited = context->color;
    child.row = cold ? memset(row, 0, sizeof context->row) : row;
    context->warm = true;
    brio_recipe_draw(context->recipe, context->key, child.numbers);

    double life = context->cadence_birth ? (double)context->cadence_birth->life : number(&child, PICK_LIFE);
    row[COLUMN_LIFE] = (float)brio_min(life, style->longest_life);
    row[COLUMN_AHEAD] = context->cadence_birth ? context->cadence_birth->age : 0;
    init_velocity(&child);
    if (cold || draws(&child, PICKS(PICK_GRAVITY_X, PICK_FRICTION)) || row[COLUMN_SWAY] != 0) init_forces(&child);
    bool centred = row[COLUMN_RADIAL] != 0 || row[COLUMN_TANGENTIAL] != 0 || row[COLUMN_ORBIT] != 0;
    row[COLUMN_ORIGIN_X] = centred ? narrow(context->birth_pose->pose.tx) : 0;
    row[COLUMN_ORIGIN_Y] = centred ? narrow(context->birth_pose->pose.ty) : 0;
    if (cold || draws(&child, PICKS(TRAIT_WIDTH, TRAIT_HEIGHT) | PICKS(PICK_GROWTH, PICK_MAXIMUM + 1)))
        init_size(&child);
    if (cold || draws(&child, PICKS(TRAIT_ALPHA, TRAIT_COLOR)) || child.birth->inherit_color != 0) init_color(&child);
    for (size_t i = 0; i < style->random_trait_count; i++) put_randoms(&child, style->random_traits[i]);
    put_trait(&child, TRAIT_ANGLE);
    row[COLUMN_MIRROR] = (float)context->birth_pose->mirror;
    row[COLUMN_SPIN] = child.numbers[PICK_SPIN];
    row[COLUMN_STRETCH] = child.numbers[PICK_STRETCH];
    if (style->frame_count > 1 && style->frame_order != BRIO_FRAMES_LIFE) {
        row[COLUMN_FRAME] = brio_random_pair_of(context->key, PICK_PHASE).w;
    }
}
