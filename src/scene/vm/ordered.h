/* What the files that order a table's keys share. */
#ifndef BRIO_SCENE_VM_ORDERED_H
#define BRIO_SCENE_VM_ORDERED_H

#include "scene/vm/state.h"

typedef enum key_rank { RANK_NIL, RANK_NUMBER, RANK_STRING, RANK_BOOLEAN, RANK_OBJECT } key_rank;

/* A key's place in the order. It borrows a string, but stays valid when an object is collected. */
typedef struct table_key {
    key_rank rank;
    uint32_t index; /* the caller's */
    union {
        struct {
            lua_Number number;
            lua_Integer whole; /* tells apart what `number` cannot */
        };
        struct {
            const char *string;
            size_t length;
        };
    };
} table_key;

/* ordered.c */
table_key brio_describe_key(lua_State *lua, int index);
/* For two table_keys, as qsort wants it. */
int brio_compare_keys(const void *first, const void *second);

/* next.c */
void brio_open_next(lua_State *lua);
/* Whether the value has the metatable through which `next` learns of new keys. */
bool brio_is_watched(lua_State *lua, int table);

#endif
