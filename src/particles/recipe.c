#include "particles/recipe.h"

#include "base/error.h"
#include "base/memory.h"
#include "particles/spread.h"

#include <string.h>

#define FAR ((double)BRIO_FAR)
#define FIELD(name) #name, offsetof(brio_birth, name)

static const struct {
    const char *name;
    size_t offset;
    double low, high;
    float usual;
} picks[PICK_AREA] = {
    [TRAIT_SPEED] = {FIELD(speed), -FAR, FAR},
    [TRAIT_DIRECTION] = {FIELD(direction), -FAR, FAR},
    [TRAIT_VELOCITY_X] = {FIELD(velocity_x), -FAR, FAR},
    [TRAIT_VELOCITY_Y] = {FIELD(velocity_y), -FAR, FAR},
    [TRAIT_DISTANCE] = {FIELD(distance), -FAR, FAR},
    [TRAIT_ANGLE] = {FIELD(angle), -FAR, FAR},
    [TRAIT_WIDTH] = {FIELD(width), 0, FAR, 8},
    [TRAIT_HEIGHT] = {FIELD(height), 0, FAR, BRIO_FOLLOWS},
    [TRAIT_ALPHA] = {FIELD(alpha), 0, 1, 1},
    [TRAIT_RED] = {FIELD(red), 0, 1, 1},
    [TRAIT_GREEN] = {FIELD(green), 0, 1, 1},
    [TRAIT_BLUE] = {FIELD(blue), 0, 1, 1},
    [TRAIT_COLOR] = {FIELD(color), 0, 1},
    [PICK_LIFE] = {FIELD(life), 0, BRIO_MAX_LIFE, 1},
    [PICK_GRAVITY_X] = {FIELD(gravity_x), -FAR, FAR},
    [PICK_GRAVITY_Y] = {FIELD(gravity_y), -FAR, FAR},
    [PICK_DRAG] = {FIELD(drag), 0, BRIO_MAX_DRAG},
    [PICK_RADIAL] = {FIELD(radial), -FAR, FAR},
    [PICK_TANGENTIAL] = {FIELD(tangential), -FAR, FAR},
    [PICK_ORBIT] = {FIELD(orbit), -FAR, FAR},
    [PICK_TURBULENCE] = {FIELD(turbulence), -FAR, FAR},
    [PICK_SWAY] = {FIELD(sway), -FAR, FAR},
    [PICK_SWAY_PERIOD] = {FIELD(sway_period), 0, FAR, 2},
    [PICK_BOUNCE] = {FIELD(bounce), 0, 1, 0.5F},
    [PICK_FRICTION] = {FIELD(friction), 0, FAR},
    [PICK_SPIN] = {FIELD(spin), -FAR, FAR},
    [PICK_STRETCH] = {FIELD(stretch), 0, FAR},
    [PICK_GROWTH] = {FIELD(width_growth), -FAR, FAR},
    [PICK_GROWTH + 1] = {FIELD(height_growth), -FAR, FAR, BRIO_FOLLOWS},
    [PICK_MINIMUM] = {FIELD(min_width), 0, FAR},
    [PICK_MINIMUM + 1] = {FIELD(min_height), 0, FAR, BRIO_FOLLOWS},
    [PICK_MAXIMUM] = {FIELD(max_width), 0, FAR, BRIO_FAR},
    [PICK_MAXIMUM + 1] = {FIELD(max_height), 0, FAR, BRIO_FOLLOWS},
};

static const brio_spread *spread_of(const brio_birth *birth, int pick) {
    return (const brio_spread *)((const char *)birth + picks[pick].offset);
}

brio_spread *brio_birth_trait(brio_birth *birth, brio_trait trait) {
    return (brio_spread *)((char *)birth + picks[trait].offset);
}

double brio_birth_longest_life(const brio_birth *birth) {
    return birth->life.type ? brio_spread_greatest(&birth->life) : (double)picks[PICK_LIFE].usual;
}

bool brio_birth_same_stops(const brio_birth *checked, const brio_birth *other) {
    for (int trait = 0; trait < TRAIT_COUNT; trait++) {
        const brio_spread *a = spread_of(checked, trait), *b = spread_of(other, trait);
        if (a->stop_count != b->stop_count) return false;
        if (a->stop_count == 0) continue;
        if (a->type != b->type || a->least != b->least || a->most != b->most || !b->stops) return false;
        const void *ours = a->stops, *theirs = b->stops;
        if (ours != theirs && memcmp(ours, theirs, a->stop_count * sizeof *a->stops) != 0) return false;
    }
    return true;
}

brio_result brio_birth_own_stops(brio_birth *birth, const brio_allocator *allocator, brio_stop **block,
                                 brio_error *error) {
    size_t total = 0;
    for (int trait = 0; trait < TRAIT_COUNT; trait++) total += spread_of(birth, trait)->stop_count;
    brio_stop *next = *block = total > 0 ? brio_allocate(allocator, total, sizeof *next) : NULL;
    if (!next) return total > 0 ? BRIO_NO_MEMORY(error) : BRIO_OK;
    for (int trait = 0; trait < TRAIT_COUNT; trait++) {
        brio_spread *spread = brio_birth_trait(birth, (brio_trait)trait);
        if (spread->stop_count == 0) continue;
        spread->stops = memcpy(next, spread->stops, spread->stop_count * sizeof *next);
        next += spread->stop_count;
    }
    return BRIO_OK;
}

static brio_result check_pick(const brio_birth *birth, int pick, brio_error *error) {
    const brio_spread *spread = spread_of(birth, pick);
    const char *name = picks[pick].name;
    brio_type type = pick == TRAIT_COLOR ? BRIO_TYPE_COLOR : BRIO_TYPE_NUMBER;
    if (spread->type == BRIO_TYPE_NONE && spread->stop_count == 0) return BRIO_OK;
    if (spread->type != type) {
        return BRIO_INVALID(error, "%s is %s; it must be %s", name, brio_type_name(spread->type), brio_type_name(type));
    }
    if (spread->stop_count > 0 && pick >= TRAIT_COUNT) {
        return BRIO_INVALID(error, "%s cannot change over a particle's life", name);
    }
    BRIO_TRY(brio_spread_check(spread, name, picks[pick].low, picks[pick].high, error));
    if (pick < TRAIT_COUNT || !brio_spread_clamps(spread)) return BRIO_OK; /* the kernel clamps a trait itself */
    BRIO_TRY(brio_check_range(name, (double)spread->least, picks[pick].low, picks[pick].high, error));
    return brio_check_range(name, (double)spread->most, picks[pick].low, picks[pick].high, error);
}

static brio_result check_plain_fields(const brio_birth *birth, brio_error *error) {
    BRIO_TRY(brio_check_range("area", birth->area, 0, BRIO_AREA_INSIDE, error));
    for (int i = 0; i < 2; i++) BRIO_TRY(brio_check_range("the area's size", birth->area_size[i], -FAR, FAR, error));
    BRIO_TRY(brio_check_range("inherit_velocity", birth->inherit_velocity, -FAR, FAR, error));
    return brio_check_range("inherit_color", birth->inherit_color, 0, 1, error);
}

brio_result brio_birth_check(const brio_birth *birth, brio_at_limit at_limit, brio_error *error) {
    BRIO_TRY(check_plain_fields(birth, error));
    for (int pick = 0; pick < PICK_AREA; pick++) BRIO_TRY(check_pick(birth, pick, error));
    if (at_limit != BRIO_AT_LIMIT_DIE || birth->width.stop_count + birth->height.stop_count == 0) return BRIO_OK;
    return BRIO_INVALID(error, "at_limit is \"die\", so the size must change by its growth, and cannot be an over");
}

void brio_recipe_prepare(brio_recipe *recipe) {
    brio_birth *birth = &recipe->birth;
    if (!birth->direction.type && !birth->outward) birth->direction = brio_between(0, 360);
    if (!birth->color.type) birth->color = brio_between_colors((brio_color){1, 1, 1, 1}, (brio_color){1, 1, 1, 1});
    const brio_range *color = &birth->color.range;
    recipe->drawn_count = 0;
    recipe->drawn_bits =
        memcmp((const void *)color->low, (const void *)color->high, sizeof color->low) ? 1 << TRAIT_COLOR : 0;
    for (int pick = 0; pick < PICK_AREA; pick++) {
        const brio_spread *spread = spread_of(birth, pick);
        const brio_range *range = &spread->range;
        recipe->fixed[pick] = picks[pick].usual;
        if (spread->type != BRIO_TYPE_NUMBER || spread->stop_count > 0) continue;
        recipe->fixed[pick] = brio_spread_number(spread, 0, 0);
        if (range->low[0] != range->high[0] || range->low[1] != range->high[1]) {
            recipe->drawn[recipe->drawn_count++] = (uint8_t)pick;
            recipe->drawn_bits |= (uint64_t)1 << pick;
        }
    }
}

brio_result brio_recipe_adapt(brio_recipe *out, const brio_recipe *own, brio_error *error) {
    BRIO_TRY(check_plain_fields(&out->birth, error));
    for (int pick = 0; pick < PICK_AREA; pick++) {
        const brio_spread *ours = spread_of(&own->birth, pick);
        brio_spread *given = (brio_spread *)((char *)&out->birth + picks[pick].offset);
        if (ours->stop_count > 0) {
            *given = *ours;
        } else if (memcmp((const void *)given, (const void *)ours, sizeof *ours) != 0) {
            BRIO_TRY(check_pick(&out->birth, pick, error));
        }
    }
    brio_recipe_prepare(out);
    return BRIO_OK;
}

void brio_recipe_draw(const brio_recipe *recipe, uint64_t key, float numbers[PICK_COUNT]) {
    memcpy(numbers, recipe->fixed, sizeof recipe->fixed);
    for (size_t i = 0; i < recipe->drawn_count; i++) {
        int pick = recipe->drawn[i];
        brio_random_pair randoms = brio_random_pair_of(key, pick);
        numbers[pick] = brio_spread_number(spread_of(&recipe->birth, pick), randoms.u, randoms.w);
    }
}
