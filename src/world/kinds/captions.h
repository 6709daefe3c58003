#ifndef BRIO_WORLD_KINDS_CAPTIONS_H
#define BRIO_WORLD_KINDS_CAPTIONS_H

#include <brio/kind.h>

extern const brio_kind brio_captions_kind;

#endif
