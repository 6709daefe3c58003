/* What every command lends to a scene: the terminal, the processor's clock and a store. */
#ifndef BRIO_NATIVE_HOST_H
#define BRIO_NATIVE_HOST_H

#include <brio/store.h>

/* Its log is standard error, since standard output may be carrying frames or JSON. No member uses `user`. */
brio_host native_host(void);

/* For the user's saves. Its messages go to standard error, and no member uses `user`. Exports need interrupt_watch. */
brio_store_desc native_store_desc(void);

#endif
