/* Which old files an output may replace.
 *
 * Never one that the process reads, and one that the user did not name only if Brio made it. A scene may first read a
 * file in its last frame, so an output asks before it starts, and again before it commits. */
#ifndef BRIO_NATIVE_OUTPUT_GUARD_H
#define BRIO_NATIVE_OUTPUT_GUARD_H

#include "native/output_name.h"

/* Refuses if any file that the output would replace or remove has to stay. */
brio_result guard_check(const output_name *name, brio_error *error);

/* Removes what is left of a longer sequence, past the end of a whole one. Call it after guard_check has agreed. */
brio_result guard_remove_tail(const output_name *name, brio_error *error);

#endif
