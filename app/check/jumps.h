/* One property across a loop's seam: whether its jump is a fault, and what would close it. */
#ifndef APP_CHECK_JUMPS_H
#define APP_CHECK_JUMPS_H

#include "check/findings.h"
#include "check/reading.h"

#include <brio/driver.h>

typedef struct crossing {
    brio_world *world; /* advanced to the loop's end */
    brio_entity entity;
    const char *property;
    double loop, own_loop; /* in the scene's seconds, and on the entity's clock */
    double modulus;        /* after which its values look the same; 0 if they never do */
    brio_driver driver;
    reading first, last; /* at the loop's start, and just before its end */
} crossing;

bool jump_exists(const crossing *jump);
/* False if it ends where it began, or if it moves in steps and this is one like the others. */
bool jump_is_fault(const crossing *jump);
void jump_describe(const crossing *jump, finding *out);

/* The period nearest to this one that goes into `span` a whole number of times. */
double nearest_period(double period, double span);

#endif
