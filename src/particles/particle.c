#include "particles/particle.h"

#include "base/error.h"
#include "base/number.h"
#include "motion/signal.h"
#include "particles/spread.h"

#include <math.h>

/* A particle's random values are a hash of its key and one of these. Add at the end only: users' scenes must keep
 * their particles. */
typedef enum channel {
    LIFE,
    AREA_A,
    AREA_B,
    SPEED,
    DIRECTION,
    VELOCITY_X,
    VELOCITY_Y,
    GRAVITY_X,
    GRAVITY_Y,
    ANGLE,
    SPIN,
    LOOKS
} channel;

/* The LOOKS hash is cut into four fractions of 16 bits. */
typedef enum look { LOOK_WIDTH, LOOK_HEIGHT, LOOK_COLOR, LOOK_ALPHA } look;

#define FAR 1e15 /* keeps the arithmetic of floats finite */

static const struct {
    const char *name;
    size_t offset;
    double low, high;
    float usual_low, usual_high;
    bool over_life;
} numbers[] = {
    {"life", offsetof(brio_birth, life), 0, BRIO_MAX_LIFE, 1, 1, false},
    {"speed", offsetof(brio_birth, speed), -FAR, FAR, 0, 0, false},
    {"direction", offsetof(brio_birth, direction), -FAR, FAR, 0, 360, false},
    {"velocity_x", offsetof(brio_birth, velocity_x), -FAR, FAR, 0, 0, false},
    {"velocity_y", offsetof(brio_birth, velocity_y), -FAR, FAR, 0, 0, false},
    {"gravity_x", offsetof(brio_birth, gravity_x), -FAR, FAR, 0, 0, false},
    {"gravity_y", offsetof(brio_birth, gravity_y), -FAR, FAR, 0, 0, false},
    {"angle", offsetof(brio_birth, angle), -FAR, FAR, 0, 0, false},
    {"spin", offsetof(brio_birth, spin), -FAR, FAR, 0, 0, false},
    {"width", offsetof(brio_birth, width), 0, FAR, 8, 8, true},
    {"alpha", offsetof(brio_birth, alpha), 0, 1, 1, 1, true},
};

static brio_result check_spread(const brio_spread *spread, const char *name, brio_type type, double low, double high,
                                brio_error *error) {
    if (spread->type == type) return brio_spread_check(spread, name, low, high, error);
    return BRIO_INVALID(error, "%s is %s; it must be %s", name, brio_type_name(spread->type), brio_type_name(type));
}

brio_result brio_birth_complete(brio_birth *birth, brio_error *error) {
    BRIO_TRY(brio_check_range("area", birth->area, 0, BRIO_AREA_RING, error));
    for (int i = 0; i < 2; i++) BRIO_TRY(brio_check_range("the area's size", birth->area_size[i], -FAR, FAR, error));
    for (size_t i = 0; i < BRIO_COUNT(numbers); i++) {
        brio_spread *spread = (brio_spread *)((char *)birth + numbers[i].offset);
        if (spread->type == BRIO_TYPE_NONE) *spread = brio_between(numbers[i].usual_low, numbers[i].usual_high);
        BRIO_TRY(check_spread(spread, numbers[i].name, BRIO_TYPE_NUMBER, numbers[i].low, numbers[i].high, error));
        if (spread->stop_count > 0 && !numbers[i].over_life) {
            return BRIO_INVALID(error, "%s cannot change over a particle's life", numbers[i].name);
        }
    }
    const brio_color white = {1, 1, 1, 1};
    if (birth->color.type == BRIO_TYPE_NONE) birth->color = brio_between_colors(white, white);
    BRIO_TRY(check_spread(&birth->color, "color", BRIO_TYPE_COLOR, 0, 1, error));
    if (birth->height.type != BRIO_TYPE_NONE)
        return check_spread(&birth->height, "height", BRIO_TYPE_NUMBER, 0, FAR, error);
    birth->height = (brio_spread){BRIO_TYPE_NONE};
    return BRIO_OK;
}

static double fraction(uint64_t key, channel which) {
    return brio_hash_unit(brio_hash(key, which));
}

static double pick(const brio_spread *spread, uint64_t key, channel which) {
    double low = (double)spread->range.low[0], high = (double)spread->range.high[0];
    return low == high ? low : brio_lerp(low, high, fraction(key, which));
}

static float luck_of(uint64_t looks, look which) {
    return ((float)(looks >> (16 * which) & 0xffff) + 0.5F) / 65536;
}

static brio_vec2 place_in_area(const brio_birth *birth, uint64_t key) {
    if (birth->area == BRIO_AREA_POINT) return (brio_vec2){0, 0};
    double a = fraction(key, AREA_A), b = fraction(key, AREA_B);
    double first = birth->area_size[0], second = birth->area_size[1];
    if (birth->area == BRIO_AREA_BOX) return (brio_vec2){(a - 0.5) * first, (b - 0.5) * second};
    if (birth->area == BRIO_AREA_LINE) return (brio_vec2){(a - 0.5) * first, (a - 0.5) * second};
    double inner = 0, outer = first;
    if (birth->area == BRIO_AREA_RING) inner = brio_max(first - second / 2, 0), outer = first + second / 2;
    double radius = sqrt(brio_lerp(inner * inner, outer * outer, b)); /* even by area, not crowded at the centre */
    brio_vec2 direction = brio_direction(a * 360);
    return (brio_vec2){direction.x * radius, direction.y * radius};
}

static void bear_motion(double *row, const brio_birth *birth, const brio_transform *pose, uint64_t key) {
    brio_vec2 place = brio_transform_point(pose, place_in_area(birth, key));
    brio_vec2 direction = brio_direction(pick(&birth->direction, key, DIRECTION));
    double speed = pick(&birth->speed, key, SPEED), area = pose->a * pose->d - pose->b * pose->c;
    brio_vec2 velocity = {direction.x * speed + pick(&birth->velocity_x, key, VELOCITY_X),
                          direction.y * speed + pick(&birth->velocity_y, key, VELOCITY_Y)};
    velocity = brio_transform_vector(pose, velocity);
    double turn = pose->b == 0 && pose->a > 0 ? 0 : brio_atan2(pose->b, pose->a) * (180 / BRIO_PI);
    double mirror = area < 0 ? -1 : 1;
    row[BRIO_COLUMN_X] = place.x;
    row[BRIO_COLUMN_Y] = place.y;
    row[BRIO_COLUMN_VELOCITY_X] = velocity.x;
    row[BRIO_COLUMN_VELOCITY_Y] = velocity.y;
    row[BRIO_COLUMN_GRAVITY_X] = pick(&birth->gravity_x, key, GRAVITY_X) * sqrt(fabs(area));
    row[BRIO_COLUMN_GRAVITY_Y] = pick(&birth->gravity_y, key, GRAVITY_Y) * sqrt(fabs(area));
    row[BRIO_COLUMN_ANGLE] = turn + mirror * pick(&birth->angle, key, ANGLE);
    row[BRIO_COLUMN_SPIN] = mirror * pick(&birth->spin, key, SPIN);
}

/* A spread without stops is settled at birth, and one with stops at each age; the other factor is 1. */
static double at_birth(const brio_spread *spread, uint64_t looks, look which) {
    return spread->stop_count ? 1 : (double)brio_spread_number(spread, luck_of(looks, which), 0);
}

static float at_age(const brio_spread *spread, uint64_t looks, look which, float progress, double high) {
    if (spread->stop_count == 0) return 1;
    return (float)brio_clamp((double)brio_spread_number(spread, luck_of(looks, which), progress), 0, high);
}

static void bear_looks(double *row, const brio_birth *birth, const brio_transform *pose, float aspect, uint64_t looks) {
    double width = at_birth(&birth->width, looks, LOOK_WIDTH);
    double height = birth->height.type ? at_birth(&birth->height, looks, LOOK_HEIGHT) : width * (double)aspect;
    brio_color color = {1, 1, 1, 1};
    if (birth->color.stop_count == 0) color = brio_spread_color(&birth->color, luck_of(looks, LOOK_COLOR), 0);
    row[BRIO_COLUMN_WIDTH] = width * sqrt(pose->a * pose->a + pose->b * pose->b);
    row[BRIO_COLUMN_HEIGHT] = height * sqrt(pose->c * pose->c + pose->d * pose->d);
    row[BRIO_COLUMN_RED] = (double)color.r;
    row[BRIO_COLUMN_GREEN] = (double)color.g;
    row[BRIO_COLUMN_BLUE] = (double)color.b;
    row[BRIO_COLUMN_ALPHA] = (double)color.a * at_birth(&birth->alpha, looks, LOOK_ALPHA);
}

void brio_particle_bear(brio_store *store, const brio_birth *birth, const brio_transform *pose, float aspect,
                        double time, uint64_t key) {
    size_t index = store->end++;
    store->birth[index] = time;
    store->luck[index] = brio_hash(key, LOOKS);
    double row[BRIO_COLUMN_COUNT] = {[BRIO_COLUMN_LIFE] = pick(&birth->life, key, LIFE)};
    bear_motion(row, birth, pose, key);
    bear_looks(row, birth, pose, aspect, store->luck[index]);
    for (int i = 0; i < BRIO_COLUMN_COUNT; i++) store->columns[i][index] = (float)brio_clamp(row[i], -FAR, FAR);
}

static brio_particle particle_at(const brio_store *store, size_t i, const brio_birth *birth, float age) {
    float *const *column = store->columns;
    uint64_t looks = store->luck[i];
    float progress = age / column[BRIO_COLUMN_LIFE][i], half_age = 0.5F * age;
    float width = at_age(&birth->width, looks, LOOK_WIDTH, progress, FAR);
    float height = birth->height.type ? at_age(&birth->height, looks, LOOK_HEIGHT, progress, FAR) : width;
    brio_color color = {column[BRIO_COLUMN_RED][i], column[BRIO_COLUMN_GREEN][i], column[BRIO_COLUMN_BLUE][i], 1};
    if (birth->color.stop_count) color = brio_spread_color(&birth->color, luck_of(looks, LOOK_COLOR), progress);
    color.a *= column[BRIO_COLUMN_ALPHA][i] * at_age(&birth->alpha, looks, LOOK_ALPHA, progress, 1);
    return (brio_particle){
        .x = column[BRIO_COLUMN_X][i] +
             age * (column[BRIO_COLUMN_VELOCITY_X][i] + half_age * column[BRIO_COLUMN_GRAVITY_X][i]),
        .y = column[BRIO_COLUMN_Y][i] +
             age * (column[BRIO_COLUMN_VELOCITY_Y][i] + half_age * column[BRIO_COLUMN_GRAVITY_Y][i]),
        .width = column[BRIO_COLUMN_WIDTH][i] * width,
        .height = column[BRIO_COLUMN_HEIGHT][i] * height,
        .angle = column[BRIO_COLUMN_ANGLE][i] + age * column[BRIO_COLUMN_SPIN][i],
        .age = age,
        .color = color,
    };
}

size_t brio_particles_at(const brio_store *store, const brio_birth *birth, double time, brio_particle *out) {
    size_t count = 0;
    for (size_t i = store->first; i < store->end && store->birth[i] <= time + BRIO_INSTANT; i++) {
        /* Compared as floats: a life of 0.3 is stored as a little more, and must still be over at 0.3 s. */
        float age = (float)brio_max(time - store->birth[i], 0);
        if (age < store->columns[BRIO_COLUMN_LIFE][i]) out[count++] = particle_at(store, i, birth, age);
    }
    return count;
}
