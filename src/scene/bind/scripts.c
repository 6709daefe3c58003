/* Lua tables as the library's scripts: which entity has which, and their init, update and dispose. */
#include "scene/bind/scripts.h"

#include "scene/mistakes/mistakes.h"

#include <ctype.h>
#include <string.h>

#define MAX_ANCESTORS 16 /* that are searched for a misspelt name; __index may go round in a circle */

static const char *const function_names[] = {"init", "update", "dispose"};
enum { INIT, UPDATE, DISPOSE, FUNCTION_COUNT };

/* Its address is the registry's key for a weak table: from an entity to a table from its scripts to attachments. */
static const char attachments = 0;

static int push_attachments(lua_State *lua, int entity) {
    lua_rawgetp(lua, LUA_REGISTRYINDEX, &attachments);
    lua_pushvalue(lua, entity);
    if (lua_rawget(lua, -2) == LUA_TNIL) {
        lua_pop(lua, 1);
        lua_newtable(lua);
        lua_pushvalue(lua, entity);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, -4);
    }
    lua_remove(lua, -2);
    return lua_gettop(lua);
}

static attachment *find_attachment(lua_State *lua, int entity, int script) {
    push_attachments(lua, entity);
    lua_pushvalue(lua, script);
    lua_rawget(lua, -2);
    attachment *attached = lua_touserdata(lua, -1);
    lua_pop(lua, 2);
    return attached;
}

/* Pushes the attachment's entity, and then its script. */
static void forget(lua_State *lua, int self) {
    attachment *attached = lua_touserdata(lua, self);
    attached->disposed = true;
    lua_getiuservalue(lua, self, SLOT_ENTITY);
    lua_getiuservalue(lua, self, SLOT_SCRIPT);
    push_attachments(lua, lua_gettop(lua) - 1);
    lua_pushvalue(lua, -2);
    lua_pushnil(lua);
    lua_rawset(lua, -3);
    luaL_unref(lua, LUA_REGISTRYINDEX, attached->reference);
    lua_pop(lua, 1);
}

typedef struct script_call {
    attachment *attached;
    double step;
} script_call;

static int run_init(lua_State *lua) {
    const script_call *call = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, call->attached->reference);
    brio_start_call(lua, 2, "init", 0);
    return 0;
}

static int run_update(lua_State *lua) {
    const script_call *call = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, call->attached->reference);
    if (call->attached->waiting) {
        brio_continue_call(lua, 2, call->step);
    } else {
        brio_prepare_updates(lua);
        brio_start_call(lua, 2, "update", call->step);
    }
    return 0;
}

static int run_dispose(lua_State *lua) {
    enum { SELF = 2, ENTITY, SCRIPT };
    const script_call *call = lua_touserdata(lua, 1);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, call->attached->reference);
    forget(lua, SELF);
    brio_check_nesting(lua);
    bool closed = !call->attached->waiting || brio_abandon_call(lua, SELF);
    if (lua_getfield(lua, SCRIPT, "dispose") == LUA_TNIL) {
        lua_pop(lua, 1);
    } else {
        /* A thread of its own, since one allows few nested C calls, and a dispose may destroy the next of a chain. */
        lua_pushvalue(lua, ENTITY);
        if (!brio_call_in_coroutine(lua, 1)) lua_error(lua);
    }
    return closed ? 0 : lua_error(lua);
}

static brio_result enter(attachment *attached, lua_CFunction function, double step, brio_error *error) {
    return brio_call_protected(brio_running_thread(attached->owner), function, &(script_call){attached, step}, error);
}

static brio_result init_script(void *user, const brio_script_call *call, brio_error *error) {
    ((attachment *)user)->handle = call->script;
    return enter(user, run_init, 0, error);
}

static brio_result update_script(void *user, const brio_script_call *call, brio_error *error) {
    attachment *attached = user;
    brio_result result = BRIO_OK;
    if (attached->waiting ? !brio_wait_is_over(attached, call->step)
                          : brio_try_update(attached, call->step, &result, error))
        return result;
    return enter(user, run_update, call->step, error);
}

static brio_result dispose_script(void *user, const brio_script_call *call, brio_error *error) {
    (void)call;
    return enter(user, run_dispose, 0, error);
}

/* The entity is argument 1. */
static void attach(lua_State *lua, int script) {
    if (find_attachment(lua, 1, script)) return;
    brio_check_nesting(lua);
    brio_scene *scene = scene_of(lua);
    attachment *attached = lua_newuserdatauv(lua, sizeof *attached, SLOT_COUNT);
    *attached = (attachment){.owner = scene, .number = ++scene->run.scripts_added};
    int self = lua_gettop(lua);
    lua_pushvalue(lua, 1);
    lua_setiuservalue(lua, self, SLOT_ENTITY);
    lua_pushvalue(lua, script);
    lua_setiuservalue(lua, self, SLOT_SCRIPT);
    lua_pushvalue(lua, self);
    attached->reference = luaL_ref(lua, LUA_REGISTRYINDEX);
    push_attachments(lua, 1);
    lua_pushvalue(lua, script);
    lua_pushvalue(lua, self);
    lua_rawset(lua, -3);

    brio_script_desc desc = BRIO_SCRIPT_DESC(.init = init_script, .update = update_script, .dispose = dispose_script,
                                             .user = attached, .prefetch = brio_prefetch_update);
    brio_error error;
    brio_result result = brio_script_add(scene->world, *brio_to_entity(lua, 1), &desc, NULL, &error);
    /* A world that is ending takes no more scripts, and does not fail for that. */
    if ((result != BRIO_OK || !attached->handle.bits) && !attached->disposed) forget(lua, self);
    brio_raise_if_failed(lua, result, &error);
    lua_settop(lua, self - 1);
}

static void detach(lua_State *lua, int script) {
    const attachment *attached = find_attachment(lua, 1, script);
    brio_error error;
    if (attached) brio_raise_if_failed(lua, brio_script_remove(scene_of(lua)->world, attached->handle, &error), &error);
}

/* `function s:update(e, dt)` would get the entity as self, and fail far from the cause. */
static void refuse_method(lua_State *lua, int which) {
    lua_Debug about;
    const char *first = lua_getlocal(lua, NULL, 1);
    lua_pushvalue(lua, -1);
    lua_getinfo(lua, ">u", &about);
    if (first && strcmp(first, "self") == 0 && about.nparams > (which == UPDATE ? 2 : 1)) {
        brio_raise_error(lua, "script: %s gets the entity first, and no self; define it with a dot, not a colon",
                         function_names[which]);
    }
}

/* A bit for each of the three that it has. */
static unsigned find_functions(lua_State *lua, int script) {
    unsigned found = 0;
    for (int i = 0; i < FUNCTION_COUNT; i++, lua_pop(lua, 1)) {
        if (!brio_push_field(lua, script, function_names[i], LUA_TFUNCTION, "script")) continue;
        refuse_method(lua, i);
        found |= 1U << i;
    }
    return found;
}

/* Narrower than a near word, so that a script may have helpers called "dispense", "updated" or "unit". */
static bool is_typo(const char *name, const char *word) {
    size_t length = strlen(name), proper = strlen(word);
    return (length == proper || length + 1 == proper) && tolower((unsigned char)name[0]) == word[0] &&
           brio_near_word(name, word);
}

/* In a table with none of the three any function would never run, so its name must be a typo. */
static void check_name(lua_State *lua, const char *name, unsigned found) {
    bool is_contact = strcmp(name, "on_collide") == 0 || strcmp(name, "on_separate") == 0;
    const char *advice = is_contact ? "; it belongs in the table of a body" : "";
    if (!found) {
        const char *nearest = function_names[brio_nearest_word(name, function_names, FUNCTION_COUNT)];
        if (brio_near_word(name, nearest)) advice = lua_pushfstring(lua, "; did you mean \"%s\"?", nearest);
        brio_raise_error(lua, "script: it has \"%.60s\", but no init, update or dispose%s", name, advice);
    }
    for (int i = 0; i < FUNCTION_COUNT; i++) {
        if (strcmp(name, function_names[i]) == 0) return;
    }
    for (int i = 0; i < FUNCTION_COUNT; i++) {
        if (found & 1U << i || !is_typo(name, function_names[i])) continue;
        brio_raise_error(lua, "script: it has \"%s\", which would never run; did you mean \"%s\"?", name,
                         function_names[i]);
    }
    if (brio_is_callback_name(name) && !brio_is_field_used(lua, name))
        brio_warn(lua, "script: nothing calls its %.60s, since Brio calls only init, update and dispose%s", name,
                  advice);
}

/* Returns whether the table has any of the three. */
static bool check_functions(lua_State *lua, int script) {
    unsigned found = find_functions(lua, script);
    int table = lua_gettop(lua) + 1;
    lua_pushvalue(lua, script);
    for (int depth = 0; depth < MAX_ANCESTORS; depth++) {
        lua_Integer count = brio_push_ordered_keys(lua, table);
        for (lua_Integer i = 1; i <= count; i++, lua_settop(lua, table + 1)) {
            if (lua_rawgeti(lua, table + 1, i) != LUA_TSTRING) continue;
            const char *name = lua_tostring(lua, -1);
            if (lua_rawget(lua, table) != LUA_TFUNCTION || strncmp(name, "__", 2) == 0) continue;
            check_name(lua, name, found);
        }
        if (luaL_getmetafield(lua, table, "__index") != LUA_TTABLE) break;
        lua_replace(lua, table);
        lua_settop(lua, table);
    }
    lua_settop(lua, table - 1);
    return found != 0;
}

/* Entries without a name are the scene's own data, unless they look like code that is meant to run. */
static void warn_of_entries(lua_State *lua, int script) {
    int type = lua_rawgeti(lua, script, 1);
    bool is_script = false;
    for (int i = 0; type == LUA_TTABLE && i < FUNCTION_COUNT; i++, lua_pop(lua, 1)) {
        lua_pushstring(lua, function_names[i]);
        is_script |= lua_rawget(lua, -2) == LUA_TFUNCTION;
    }
    lua_pop(lua, 1);
    if (is_script) brio_warn(lua, "script: a script inside another does not run; list them side by side in e.scripts");
    if (type == LUA_TFUNCTION)
        brio_warn(lua, "script: a function without a name does not run; write update = function");
}

static void check_script(lua_State *lua, int script) {
    if (!lua_istable(lua, script)) {
        brio_raise_error(lua,
                         "a script is a table such as { update = function(e, dt) ... end }, and this is a %s value",
                         luaL_typename(lua, script));
    }
    (void)check_functions(lua, script);
    warn_of_entries(lua, script);
}

static int add_script(lua_State *lua) {
    brio_living_entity(lua, "add_script");
    brio_refuse_more(lua, 2, "add_script", "script");
    brio_check_may_change(lua, "add_script");
    check_script(lua, 2);
    attach(lua, 2);
    return 0;
}

static int remove_script(lua_State *lua) {
    brio_living_entity(lua, "remove_script");
    brio_refuse_more(lua, 2, "remove_script", "script");
    brio_check_may_change(lua, "remove_script");
    if (!lua_istable(lua, 2)) check_script(lua, 2);
    detach(lua, 2);
    return 0;
}

static int read_scripts(lua_State *lua) {
    brio_living_entity(lua, "scripts");
    int table = push_attachments(lua, 1), by_number = table + 1;
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, table);) {
        lua_Integer number = ((const attachment *)lua_touserdata(lua, -1))->number;
        lua_copy(lua, -2, -1);
        lua_rawseti(lua, by_number, number);
    }
    lua_Integer count = brio_push_ordered_keys(lua, by_number);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, -1, i);
        lua_rawget(lua, by_number);
        lua_rawseti(lua, -2, i);
    }
    return 1;
}

/* Pushes a checked list of what argument 2 gives. It is a copy, because an init may change the scene's. */
static lua_Integer push_wanted(lua_State *lua) {
    lua_newtable(lua);
    int list = lua_gettop(lua);
    if (lua_isnil(lua, 2)) return 0;
    if (!lua_istable(lua, 2)) check_script(lua, 2);
    if (check_functions(lua, 2)) {
        warn_of_entries(lua, 2);
        lua_pushvalue(lua, 2);
        lua_rawseti(lua, list, 1);
        return 1;
    }
    brio_check_keys(lua, 2, "scripts", (const char *const[]){NULL});
    lua_Integer count = (lua_Integer)lua_rawlen(lua, 2);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, 2, i);
        check_script(lua, list + 1);
        lua_rawseti(lua, list, i);
    }
    return count;
}

static int write_scripts(lua_State *lua) {
    enum { WANTED = 3, STAYING, OLD, SCRIPT };
    brio_entity entity = brio_living_entity(lua, "scripts");
    brio_check_may_change(lua, "scripts");
    lua_Integer count = push_wanted(lua);
    lua_newtable(lua);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, WANTED, i);
        lua_pushboolean(lua, true);
        lua_rawset(lua, STAYING);
    }
    read_scripts(lua);
    lua_copy(lua, -1, OLD);
    lua_settop(lua, OLD);
    for (lua_Integer i = 1; lua_rawgeti(lua, OLD, i) != LUA_TNIL; i++, lua_settop(lua, OLD)) {
        lua_pushvalue(lua, SCRIPT);
        if (lua_rawget(lua, STAYING) == LUA_TNIL) detach(lua, SCRIPT);
    }
    /* An init may destroy its entity, and then the rest never begin. */
    for (lua_Integer i = 1; i <= count && brio_alive(scene_of(lua)->world, entity); i++) {
        lua_settop(lua, OLD);
        lua_rawgeti(lua, WANTED, i);
        attach(lua, SCRIPT);
    }
    return 0;
}

void brio_open_scripts(lua_State *lua) {
    brio_push_weak_table(lua, "k");
    lua_rawsetp(lua, LUA_REGISTRYINDEX, &attachments);
    brio_add_entity_field(lua, "scripts", read_scripts, write_scripts);
    brio_add_entity_methods(
        lua, (const luaL_Reg[]){{"add_script", add_script}, {"remove_script", remove_script}, {NULL, NULL}});
    brio_open_waiting(lua);
}
