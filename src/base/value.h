/* Checking values, and seeing the numeric ones as plain numbers. */
#ifndef BRIO_BASE_VALUE_H
#define BRIO_BASE_VALUE_H

#include <brio/value.h>

/* Writes the numbers of a number, flag, colour, vec2 or rect, and returns how many; 0 for any other type. */
size_t brio_value_numbers(const brio_value *value, double numbers[4]);
brio_value brio_value_from_numbers(brio_type type, const double numbers[4]);

/* Fails unless each of the value's numbers is finite and in [low, high]; a colour's are always held to [0, 1]. */
brio_result brio_value_check(const char *name, const brio_value *value, double low, double high, brio_error *error);

#endif
