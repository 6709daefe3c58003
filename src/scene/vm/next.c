/* `next`, in the order of `pairs`. It has no state, and to search the table at each call would make a traversal
 * quadratic. So a large table gets an index: a splay tree of its keys, which holds objects weakly. Lua does not tell of
 * a cleared key, so that stays in the tree until `next` comes upon it.
 *
 * New keys are reported by the __newindex of a metatable of ours, which library.c hides from the scene. A table that
 * has its own metatable is searched for new keys instead, at each call that does not continue a traversal. */
#include "scene/vm/ordered.h"
#include "scene/vm/vm.h"

/* From how many keys a table gets an index; and one without a metatable that is being traversed. */
#define WORTH_INDEXING 16
#define WORTH_INDEXING_TO_TRAVERSE 6

/* Their addresses are keys of the registry. The first is weak, from a table to its index. */
static const char indexes = 0, watcher = 0;

typedef struct key_node {
    table_key key;
    uint32_t child[2]; /* the lesser and the greater; 0 for none */
    bool in_tree;
    bool is_cursor; /* `next` has given it, and has not been asked for the one after it */
} key_node;

/* Its two user values are weak tables: from a node's number to its key, and back. */
typedef struct key_index {
    uint32_t root, count, capacity;
    uint32_t last_cursor; /* that the last call went on from; a loop that looks ahead asks for it twice */
    key_node nodes[];     /* from 1; node 0 is room for splay() */
} key_index;

/* The stack of all the functions here. ARGUMENT is a key. */
enum { TABLE = 1, ARGUMENT, INDEX, KEYS, NUMBERS };

/* Brings to the root the node that has `wanted`, or else one of its two neighbours. Returns the new root. */
static uint32_t splay(key_node *nodes, uint32_t root, const table_key *wanted) {
    uint32_t tails[2] = {0, 0}; /* of the trees of greater and of lesser nodes, which hang from node 0 */
    nodes[0].child[0] = nodes[0].child[1] = 0;
    for (int order; (order = brio_compare_keys(wanted, &nodes[root].key)) != 0;) {
        int side = order > 0;
        uint32_t below = nodes[root].child[side];
        if (!below) break;
        order = brio_compare_keys(wanted, &nodes[below].key);
        if (order != 0 && (order > 0) == side) {
            nodes[root].child[side] = nodes[below].child[!side];
            nodes[below].child[!side] = root;
            root = below;
            if (!nodes[root].child[side]) break;
        }
        tails[side] = nodes[tails[side]].child[side] = root;
        root = nodes[root].child[side];
    }
    for (int side = 0; side < 2; side++) nodes[tails[side]].child[side] = nodes[root].child[!side];
    for (int side = 0; side < 2; side++) nodes[root].child[!side] = nodes[0].child[side];
    return root;
}

static void insert_node(key_index *index, uint32_t number, table_key key) {
    key_node *nodes = index->nodes;
    nodes[number] = (key_node){.key = key, .in_tree = true};
    if (index->root) {
        uint32_t neighbour = splay(nodes, index->root, &key);
        int side = brio_compare_keys(&key, &nodes[neighbour].key) > 0;
        nodes[number].child[side] = nodes[neighbour].child[side];
        nodes[number].child[!side] = neighbour;
        nodes[neighbour].child[side] = 0;
    }
    index->root = number;
}

static void remove_node(key_index *index, uint32_t number) {
    key_node *nodes = index->nodes, *gone = &nodes[number];
    splay(nodes, index->root, &gone->key);
    index->root = gone->child[0] ? splay(nodes, gone->child[0], &gone->key) : gone->child[1];
    if (gone->child[0]) nodes[index->root].child[1] = gone->child[1];
    gone->in_tree = false;
}

/* 0 if there is none. */
static uint32_t node_after(key_index *index, const table_key *key) {
    if (!index->root) return 0;
    key_node *root = &index->nodes[index->root = splay(index->nodes, index->root, key)];
    if (brio_compare_keys(key, &root->key) < 0) return index->root;
    return root->child[1] ? (root->child[1] = splay(index->nodes, root->child[1], key)) : 0;
}

/* The node of the key at `key`, or 0. */
static uint32_t find_node(lua_State *lua, const key_index *index, int key) {
    lua_pushvalue(lua, key);
    lua_rawget(lua, NUMBERS);
    uint32_t number = (uint32_t)lua_tointeger(lua, -1);
    lua_pop(lua, 1);
    return number && index->nodes[number].in_tree ? number : 0;
}

/* False if the index is full. */
static bool add_key(lua_State *lua, key_index *index, int key) {
    uint32_t number = find_node(lua, index, key);
    bool is_new = !number;
    if (is_new && index->count == index->capacity) return false;
    if (is_new) number = ++index->count;
    lua_pushvalue(lua, key); /* for an old one too: Lua clears a weak value before a finaliser brings it back */
    lua_rawseti(lua, KEYS, number);
    if (!is_new) return true;
    lua_pushvalue(lua, key);
    lua_pushinteger(lua, number);
    lua_rawset(lua, NUMBERS);
    insert_node(index, number, brio_describe_key(lua, key));
    return true;
}

static bool add_all_keys(lua_State *lua, key_index *index) {
    bool fits = true;
    for (lua_pushnil(lua); fits && lua_next(lua, TABLE); lua_pop(lua, 1)) fits = add_key(lua, index, NUMBERS + 1);
    lua_settop(lua, NUMBERS);
    return fits;
}

/* Fills the stack up to NUMBERS, unless the table has no index. */
static key_index *push_index(lua_State *lua) {
    lua_settop(lua, ARGUMENT);
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &indexes);
    lua_pushvalue(lua, TABLE);
    lua_rawget(lua, -2);
    lua_replace(lua, INDEX);
    key_index *index = lua_touserdata(lua, INDEX);
    for (int i = 1; index && i <= 2; i++) lua_getiuservalue(lua, INDEX, i);
    return index;
}

/* Makes the value on top of the stack the table's index. */
static void set_index(lua_State *lua) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &indexes);
    lua_pushvalue(lua, TABLE);
    lua_pushvalue(lua, -3);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

/* An index that is full is made anew, or keys that come and go would pile up without end. */
static void drop_index(lua_State *lua) {
    lua_pushnil(lua);
    set_index(lua);
    if (brio_is_watched(lua, TABLE)) lua_setmetatable(lua, TABLE);
}

static bool has_metatable(lua_State *lua) {
    if (!lua_getmetatable(lua, TABLE)) return false;
    lua_pop(lua, 1);
    return true;
}

static key_index *make_index(lua_State *lua, uint32_t count) {
    lua_settop(lua, ARGUMENT);
    uint32_t capacity = count + count / 2;
    key_index *index = lua_newuserdatauv(lua, sizeof *index + ((size_t)capacity + 1) * sizeof(key_node), 2);
    *index = (key_index){.capacity = capacity};
    for (int i = 1; i <= 2; i++) {
        brio_push_weak_table(lua, i == 1 ? "v" : "k");
        lua_pushvalue(lua, -1);
        lua_setiuservalue(lua, INDEX, i);
    }
    if (!add_all_keys(lua, index)) return NULL; /* a finaliser has added keys meanwhile */
    lua_pushvalue(lua, INDEX);
    set_index(lua);
    if (!has_metatable(lua)) {
        lua_rawgetp(lua, LUA_REGISTRYINDEX, &watcher);
        lua_setmetatable(lua, TABLE);
    }
    lua_settop(lua, NUMBERS);
    return index;
}

/* __newindex */
static int note_new_key(lua_State *lua) {
    bool adds = !lua_isnil(lua, 3);
    lua_pushvalue(lua, ARGUMENT);
    lua_insert(lua, 3);
    lua_rawset(lua, TABLE);
    key_index *index = adds ? push_index(lua) : NULL;
    if (!index) return 0;
    int whole = false; /* the table keeps the key 2.0 as 2 */
    lua_Integer number = lua_type(lua, ARGUMENT) == LUA_TNUMBER ? lua_tointegerx(lua, ARGUMENT, &whole) : 0;
    if (whole) lua_pushinteger(lua, number);
    if (!add_key(lua, index, whole ? NUMBERS + 1 : ARGUMENT)) drop_index(lua);
    return 0;
}

bool brio_is_watched(lua_State *lua, int table) {
    if (!lua_istable(lua, table) || luaL_getmetafield(lua, table, "__newindex") == LUA_TNIL) return false;
    bool watched = lua_tocfunction(lua, -1) == note_new_key;
    lua_pop(lua, 1);
    return watched;
}

/* Returns false if the index must be made anew. */
static bool bring_up_to_date(lua_State *lua, key_index *index) {
    if (brio_is_watched(lua, TABLE)) return true;
    if (!has_metatable(lua)) return false; /* it can be watched again */
    uint32_t number = find_node(lua, index, ARGUMENT);
    bool continues = number && (index->nodes[number].is_cursor || number == index->last_cursor);
    index->last_cursor = continues && index->nodes[number].is_cursor ? number : 0;
    if (continues) index->nodes[number].is_cursor = false;
    return continues || add_all_keys(lua, index);
}

static int give_from_index(lua_State *lua, key_index *index, const table_key *after) {
    for (uint32_t number; (number = node_after(index, after)); lua_settop(lua, NUMBERS)) {
        bool collected = lua_rawgeti(lua, KEYS, number) == LUA_TNIL;
        lua_pushvalue(lua, -1);
        if (lua_rawget(lua, TABLE) != LUA_TNIL) {
            index->nodes[number].is_cursor = !brio_is_watched(lua, TABLE);
            return 2;
        }
        remove_node(index, number);
        if (collected) continue;
        lua_rawset(lua, NUMBERS);
        lua_pushnil(lua);
        lua_rawseti(lua, KEYS, number);
    }
    lua_pushnil(lua);
    return 1;
}

/* Pushes the least key that follows `after`, or nil, and returns how many keys there are. */
static uint32_t search(lua_State *lua, const table_key *after) {
    enum { LEAST = ARGUMENT + 1, CANDIDATE };
    lua_settop(lua, ARGUMENT);
    lua_pushnil(lua);
    table_key least = {0};
    uint32_t count = 0;
    for (lua_pushnil(lua); lua_next(lua, TABLE); lua_pop(lua, 1), count++) {
        table_key candidate = brio_describe_key(lua, CANDIDATE);
        if (brio_compare_keys(&candidate, after) <= 0) continue;
        if (!lua_isnil(lua, LEAST) && brio_compare_keys(&candidate, &least) >= 0) continue;
        least = candidate;
        lua_copy(lua, CANDIDATE, LEAST);
    }
    return count;
}

static int ordered_next(lua_State *lua) {
    luaL_checktype(lua, TABLE, LUA_TTABLE);
    key_index *index = push_index(lua);
    const table_key after = lua_isnil(lua, ARGUMENT) ? (table_key){.rank = RANK_NIL} : brio_describe_key(lua, ARGUMENT);
    if (index && !bring_up_to_date(lua, index)) {
        drop_index(lua);
        index = NULL;
    }
    while (!index) {
        uint32_t count = search(lua, &after);
        bool traversed = !lua_isnil(lua, ARGUMENT) && !has_metatable(lua);
        if (count >= (traversed ? WORTH_INDEXING_TO_TRAVERSE : WORTH_INDEXING)) {
            index = make_index(lua, count);
            continue;
        }
        if (lua_isnil(lua, -1)) return 1;
        lua_pushvalue(lua, -1);
        lua_rawget(lua, TABLE);
        return 2;
    }
    return give_from_index(lua, index, &after);
}

void brio_open_next(lua_State *lua) {
    brio_push_weak_table(lua, "k");
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &indexes);
    lua_newtable(lua);
    lua_pushcfunction(lua, note_new_key);
    lua_setfield(lua, -2, "__newindex");
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &watcher);
    lua_register(lua, "next", ordered_next);
}
