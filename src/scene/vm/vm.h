/* What all of the Lua binding is built on: errors, limits, arguments and Lua's own library.
 *
 * A Lua error unwinds with longjmp. So no function of the binding holds memory or is inside the library when it raises
 * one: temporaries are userdata, and a failed call is reported after it has returned. */
#ifndef BRIO_SCENE_VM_VM_H
#define BRIO_SCENE_VM_VM_H

#include "scene/vm/state.h"

/* time.c */
/* The time at which properties are read. */
double scene_now(const scene *loaded);
/* The tick that is running, or else the last. */
int64_t scene_tick(const scene *loaded);

/* paths.c */
/* Pushes the path of a file that the scene names. */
const char *push_path(lua_State *lua, const char *name);

/* properties.c */
const brio_property *find_property(const brio_kind *kind, const char *name);
/* The member's own name if the property belongs to the table `name`, else NULL. */
const char *member_of(const brio_property *property, const char *name);

/* A constructor's table, or one assignment, as a list of settings. */
typedef struct setting_list {
    const brio_kind *kind;
    int keep; /* the stack index of a table that keeps alive what the settings borrow */
    size_t count;
    brio_setting items[4 * BRIO_MAX_PROPERTIES];
} setting_list;

/* host.c */
typedef struct scene_entry {
    scene *loaded;
    brio_error *error; /* the host's, or else `unwanted` */
    brio_error unwanted;
    locale_t locale;
} scene_entry;

/* Around each public call that runs the scene. The first refuses one that is running; the second returns `result`. */
brio_result enter_scene(scene *loaded, scene_entry *entry, brio_error *error);
brio_result leave_scene(scene_entry *entry, brio_result result);
void host_log(const brio_host *host, brio_log_kind kind, const char *format, ...) BRIO_PRINTF(3);
void print_warning(void *loaded, const char *message);
brio_playback playback_of(const scene *loaded);
void lock_replay(const scene *loaded, bool locked);

/* calls.c. `name` is that of the function which the scene has called. */
/* Call it before making an object whose __gc frees something: Lua never finalises what is made while it closes. */
void refuse_if_closing(lua_State *lua);
/* Both raise an error inside a signal's function. The second, for what changes the world, also while Lua closes. */
void refuse_in_signal(lua_State *lua, const char *name);
void check_may_change(lua_State *lua, const char *name);
/* Fails if there are arguments after `last`, which is a `what`: they would be dropped in silence. */
void refuse_more(lua_State *lua, int last, const char *name, const char *what);
/* A string without a zero byte. `what` is for the message. */
const char *text_argument(lua_State *lua, int index, const char *name, const char *what);
/* Leaves a table of those options as the last argument; an empty one if there is none. */
void options_argument(lua_State *lua, int index, const char *name, const char *const *words);
/* `usual` if it is nil. */
int64_t to_whole(lua_State *lua, int index, int64_t usual, int64_t low, int64_t high, const char *name,
                 const char *what);

/* rosters.c. The address of a roster is its table's key in the registry. */
void open_roster(lua_State *lua, roster *list);
/* Adds the object at `index`. Each time that the count has doubled, those that are not `wanted` are dropped first;
 * it finds each at the top of the stack. */
void enrol(lua_State *lua, roster *list, uint64_t handle, int index, bool (*wanted)(lua_State *));
/* `mode` is "k" or "v". */
void push_weak_table(lua_State *lua, const char *mode);

/* errors.c */
/* Pushes "file:line" of the innermost Lua code. */
const char *push_place(lua_State *lua);
/* The innermost file, or NULL, and its line. It allocates nothing. */
const char *find_place(lua_State *lua, int *line);
/* A message handler for lua_pcall, which adds the file, the line and the callers. */
int describe_error(lua_State *lua);
/* The same for the error at `index`, which has ended `thread`. It pushes the message. */
void describe_thread_error(lua_State *lua, lua_State *thread, int index);
/* Whether a message has a "file:line:" in it. */
bool has_place(const char *message);
/* Raises the value on top of the stack. */
_Noreturn void raise_top(lua_State *lua);
/* Raises an error at the scene's line. The format is printf's. */
_Noreturn void raise_error(lua_State *lua, const char *format, ...) BRIO_PRINTF(2);
/* Raises the library's error, if the call failed. */
void raise_if_failed(lua_State *lua, brio_result result, const brio_error *error);
/* Calls `function` with `argument` as light userdata, and turns a Lua error into one with a file and a line. */
brio_result call_protected(lua_State *lua, lua_CFunction function, void *argument, brio_error *error);

/* limits.c */
/* Call it for a new Lua state. */
void begin_limits(scene *loaded);
/* Call it after decoding a file, which is not Lua's time. */
void exclude_time(scene *loaded);
/* Gives Lua its full time again, for a frame. Each tick does so by itself. */
void renew_limits(scene *loaded);
/* Fails if a limit has stopped the run. */
brio_result report_stop(const scene *loaded, brio_error *error);
/* For what the library makes for this run. All of it must be freed before the run ends. */
brio_allocator limited_allocator(scene *loaded);
/* Raises an error if to enter one more thread could overflow the C stack. */
void check_nesting(lua_State *lua);
/* The thread on which to call Lua from a callback of the library. */
lua_State *running_thread(const scene *loaded);

/* coroutines.c: use these in place of Lua's own, so that the limits hold. */
int resume_coroutine(lua_State *thread, lua_State *from, int arguments, int *results);
/* Pushes a thread that the scene cannot resume, close or yield from. */
lua_State *push_private_coroutine(lua_State *lua);
/* Both return false, with the error pushed, if they fail. The second is as lua_call, without results. */
bool close_coroutine(lua_State *lua, lua_State *thread);
bool call_in_coroutine(lua_State *lua, int arguments);

/* identity.c: an order of creation in place of addresses, which differ from run to run. */
void *numbering_allocator(void *user, void *block, size_t old_size, size_t size);
/* For a table, function, coroutine or userdata. */
uint64_t object_number(lua_State *lua, int index);
/* Numbers what has no number from the allocator: the libraries' C functions. Call it when they are all there. */
void number_library_functions(lua_State *lua);
void define_type(lua_State *lua, const char *type, const luaL_Reg *metamethods);
/* Pushes a userdata of such a type, with one user value for the caller. */
void *push_object(lua_State *lua, size_t size, const char *type);

/* library.c, ordered.c and numbers.c: Lua's standard library, made repeatable. */
void open_library(lua_State *lua);
void open_ordered(lua_State *lua);
void open_numbers(lua_State *lua);
/* As math.random with its first `count` arguments, from another stream. */
int give_random(lua_State *lua, int count, uint64_t stream, uint64_t *draws);
/* Pushes an array of the table's keys in the order of `pairs`, and returns their count. */
lua_Integer push_ordered_keys(lua_State *lua, int table);

/* fields.c: the optional fields of a table of options. `name` begins the message if one is of another type. */
/* Pushes the field, and returns whether it is there. */
bool push_field(lua_State *lua, int table, const char *key, int type, const char *name);
bool has_field(lua_State *lua, int table, const char *key);
double number_field(lua_State *lua, int table, const char *key, double usual, const char *name);
/* 0 if it is not there. The library takes 0 for the default, which is not what a scene that writes 0 has in mind. */
double positive_field(lua_State *lua, int table, const char *key, const char *name);
bool flag_field(lua_State *lua, int table, const char *key, const char *name);
/* `loops` as the library counts them; 0 if it is not there. */
int64_t loops_field(lua_State *lua, int table, const char *name);
/* The index of `given` among the words; or else an error about an unknown `noun`, such as "key", of `name`. */
size_t check_word(lua_State *lua, const char *name, const char *noun, const char *given, const char *const *words,
                  size_t count);
/* Raises an error unless each of the table's keys is in its array part or among `words`, which end with NULL. */
void check_keys(lua_State *lua, int table, const char *name, const char *const *words);
/* As check_keys, for a table that has no array part. */
void check_options(lua_State *lua, int table, const char *name, const char *const *words);
/* Copies the entries of one table into another. */
void copy_fields(lua_State *lua, int from, int to);

/* warnings.c. A warning is for what a working scene may do. Each is printed once, however often its line runs, so its
 * text must not hold a value that changes. */
void warn_at(lua_State *lua, const char *place, const char *format, ...) BRIO_PRINTF(3);
/* At the line that is running. */
void warn(lua_State *lua, const char *format, ...) BRIO_PRINTF(2);
/* Keeps a warning about the object at `index` until the file has been run, unless it is withdrawn before. */
void defer_warning(lua_State *lua, int index, const char *message);
void withdraw_warning(lua_State *lua, int index);
/* Call it when the file has been run. */
void give_deferred_warnings(lua_State *lua);

#endif
