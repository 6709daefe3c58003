/* A property's value, in a form that outlives the world and can be compared. */
#ifndef APP_CHECK_READING_H
#define APP_CHECK_READING_H

#include <brio/world.h>

typedef struct reading {
    brio_type type; /* NONE if it is unset, or cannot be read */
    int count;      /* of its numbers; without any, it is known by its hash */
    double numbers[4];
    uint64_t hash;
    char text[32]; /* the start of a string, or a flag's word */
} reading;

reading reading_of(brio_value value);
reading property_reading(brio_world *world, brio_entity entity, const char *name, double time);
/* `otherwise` unless it is a number. */
double number_property(brio_world *world, brio_entity entity, const char *name, double time, double otherwise);

/* What the entity's clock reads at a time, and how far it runs in one loop of the scene. */
double own_time(brio_world *world, brio_entity entity, double time);
double own_loop(brio_world *world, brio_entity entity);

/* The most that two of their numbers differ, the short way round `modulus` unless that is 0. Values without numbers
 * are 0 or 1 apart. */
double reading_distance(const reading *a, const reading *b, double modulus);

/* As a scene would write it. */
typedef struct wording {
    char text[80];
} wording;
wording reading_words(const reading *value);

#endif
