/* What all of the Lua binding is built on: errors, limits, arguments and Lua's own library.
 *
 * A Lua error unwinds with longjmp. So no function of the binding holds memory or is inside the library when it raises
 * one: temporaries are userdata, and a failed call is reported after it has returned. */
#ifndef BRIO_SCENE_VM_VM_H
#define BRIO_SCENE_VM_VM_H

#include "scene/vm/state.h"

/* time.c */
/* The time at which properties are read. */
double brio_present_time(const brio_scene *scene);
/* The tick that is running, or else the last. */
int64_t brio_present_tick(const brio_scene *scene);

/* forget.c */
void brio_drop_changes_from(history *past, size_t first);
/* `reason` completes "the scene cannot go back, because". */
void brio_forget_history(brio_scene *scene, const char *reason);
void brio_release_history(history *past);

/* sweeps.c. Call it after each sweep that collects Lua's garbage: it gives how many new entities may come before the
 * next. */
uint32_t brio_sweep_interval(lua_State *lua);

/* paths.c */
/* Pushes the path of a file that the scene names. */
const char *brio_push_path(lua_State *lua, const char *name);

/* properties.c */
const brio_property *brio_find_property(const brio_kind *kind, const char *name);
/* The member's own name if the property belongs to the table `name`, else NULL. */
const char *brio_member_of(const brio_property *property, const char *name);

/* A constructor's table, or one assignment, as a list of settings. */
typedef struct setting_list {
    const brio_kind *kind;
    int keep; /* the stack index of a table that keeps alive what the settings borrow */
    size_t count;
    brio_setting items[4 * BRIO_MAX_PROPERTIES];
} setting_list;

/* host.c */
typedef struct scene_entry {
    brio_scene *scene;
    brio_error *error; /* the host's, or else `unwanted` */
    brio_error unwanted;
    locale_t locale;
} scene_entry;

/* Around each public call that runs the scene. The first refuses one that is running; the second returns `result`. */
brio_result brio_enter_scene(brio_scene *scene, scene_entry *entry, brio_error *error);
brio_result brio_leave_scene(scene_entry *entry, brio_result result);
void brio_host_log(const brio_host *host, brio_log_kind kind, const char *format, ...) BRIO_PRINTF(3);
void brio_print_warning(void *scene, const char *message);
brio_playback brio_playback_of(const brio_scene *scene);
void brio_lock_replay(const brio_scene *scene, bool locked);

/* calls.c. `name` is that of the function which the scene has called. */
/* Call it before making an object whose __gc frees something: Lua never finalises what is made while it closes. */
void brio_refuse_if_closing(lua_State *lua);
/* Both raise an error inside a signal's function. The second, for what changes the world, also while Lua closes. */
void brio_refuse_in_signal(lua_State *lua, const char *name);
void brio_check_may_change(lua_State *lua, const char *name);
/* Fails if there are arguments after `last`, which is a `what`: they would be dropped in silence. */
void brio_refuse_more(lua_State *lua, int last, const char *name, const char *what);
/* A string without a zero byte. `what` is for the message. */
const char *brio_text_argument(lua_State *lua, int index, const char *name, const char *what);
/* Leaves a table of those options as the last argument; an empty one if there is none. */
void brio_options_argument(lua_State *lua, int index, const char *name, const char *const *words);
/* `usual` if it is nil. */
int64_t brio_to_whole(lua_State *lua, int index, int64_t usual, int64_t low, int64_t high, const char *name,
                      const char *what);

/* registries.c. The address of an object registry is its table's key in the registry. */
void brio_open_object_registry(lua_State *lua, object_registry *list);
/* Adds the object at `index`. Each time that the count has doubled, those that are not `wanted` are dropped first;
 * it finds each at the top of the stack. */
void brio_register_object(lua_State *lua, object_registry *list, uint64_t handle, int index,
                          bool (*wanted)(lua_State *));
/* `mode` is "k" or "v". */
void brio_push_weak_table(lua_State *lua, const char *mode);

/* errors.c */
/* Pushes "file:line" of the innermost Lua code. */
const char *brio_push_place(lua_State *lua);
/* The innermost file, or NULL, and its line. It allocates nothing. */
const char *brio_find_place(lua_State *lua, int *line);
/* A message handler for lua_pcall, which adds the file, the line and the callers. */
int brio_describe_error(lua_State *lua);
/* The same for the error at `index`, which has ended `thread`. It pushes the message. */
void brio_describe_thread_error(lua_State *lua, lua_State *thread, int index);
/* Whether a message has a "file:line:" in it. */
bool brio_has_place(const char *message);
/* Raises the value on top of the stack. */
_Noreturn void brio_raise_top(lua_State *lua);
/* Raises an error at the scene's line. The format is printf's. */
_Noreturn void brio_raise_error(lua_State *lua, const char *format, ...) BRIO_PRINTF(2);
/* Raises the library's error, if the call failed. */
void brio_raise_if_failed(lua_State *lua, brio_result result, const brio_error *error);
/* Calls `function` with `argument` as light userdata, and turns a Lua error into one with a file and a line. */
brio_result brio_call_protected(lua_State *lua, lua_CFunction function, void *argument, brio_error *error);

/* limits.c */
/* Call it for a new Lua state. */
void brio_begin_limits(brio_scene *scene);
/* Call it after decoding a file, which is not Lua's time. */
void brio_exclude_time(brio_scene *scene);
/* Gives Lua its full time again, for a frame. Each tick does so by itself. */
void brio_renew_limits(brio_scene *scene);
/* Fails if a limit has stopped the run. */
brio_result brio_report_stop(const brio_scene *scene, brio_error *error);
/* For what the library makes for this run. All of it must be freed before the run ends. */
brio_allocator brio_limited_allocator(brio_scene *scene);
/* Raises an error if to enter one more thread could overflow the C stack. */
void brio_check_nesting(lua_State *lua);
/* The thread on which to call Lua from a callback of the library. */
lua_State *brio_running_thread(const brio_scene *scene);

/* coroutines.c: use these in place of Lua's own, so that the limits hold. */
int brio_resume_coroutine(lua_State *thread, lua_State *from, int arguments, int *results);
/* Pushes a thread that the scene cannot resume, close or yield from. */
lua_State *brio_push_private_coroutine(lua_State *lua);
/* Both return false, with the error pushed, if they fail. The second is as lua_call, without results. */
bool brio_close_coroutine(lua_State *lua, lua_State *thread);
bool brio_call_in_coroutine(lua_State *lua, int arguments);

/* identity.c: an order of creation in place of addresses, which differ from run to run. */
void *brio_numbering_allocator(void *user, void *block, size_t old_size, size_t size);
/* For a table, function, coroutine or userdata. */
uint64_t brio_object_number(lua_State *lua, int index);
/* Numbers what has no number from the allocator: the libraries' C functions. Call it when they are all there. */
void brio_number_library_functions(lua_State *lua);
void brio_define_type(lua_State *lua, const char *type, const luaL_Reg *metamethods);
/* Pushes a userdata of such a type, with one user value for the caller. */
void *brio_push_object(lua_State *lua, size_t size, const char *type);

/* library.c, ordered.c and numbers.c: Lua's standard library, made repeatable. */
void brio_open_library(lua_State *lua);
void brio_open_ordered(lua_State *lua);
void brio_open_numbers(lua_State *lua);
/* As math.random with its first `count` arguments, from another stream. */
int brio_give_random(lua_State *lua, int count, uint64_t stream, uint64_t *draws);
/* Pushes an array of the table's keys in the order of `pairs`, and returns their count. */
lua_Integer brio_push_ordered_keys(lua_State *lua, int table);

/* fields.c: the optional fields of a table of options. `name` begins the message if one is of another type. */
/* Pushes the field, and returns whether it is there. */
bool brio_push_field(lua_State *lua, int table, const char *key, int type, const char *name);
bool brio_has_field(lua_State *lua, int table, const char *key);
double brio_number_field(lua_State *lua, int table, const char *key, double usual, const char *name);
/* 0 if it is not there. The library takes 0 for the default, which is not what a scene that writes 0 has in mind. */
double brio_positive_field(lua_State *lua, int table, const char *key, const char *name);
bool brio_flag_field(lua_State *lua, int table, const char *key, const char *name);
/* `loops` as the library counts them; 0 if it is not there. */
int64_t brio_loops_field(lua_State *lua, int table, const char *name);
/* The index of `given` among the words; or else an error about an unknown `noun`, such as "key", of `name`. */
size_t brio_check_word(lua_State *lua, const char *name, const char *noun, const char *given, const char *const *words,
                       size_t count);
/* Raises an error unless each of the table's keys is in its array part or among `words`, which end with NULL. */
void brio_check_keys(lua_State *lua, int table, const char *name, const char *const *words);
/* As brio_check_keys, for a table that has no array part. */
void brio_check_options(lua_State *lua, int table, const char *name, const char *const *words);
/* Copies the entries of one table into another. */
void brio_copy_fields(lua_State *lua, int from, int to);

/* warnings.c. A warning is for what a working scene may do. Each is printed once, however often its line runs, so its
 * text must not hold a value that changes. */
void brio_warn_at(lua_State *lua, const char *place, const char *format, ...) BRIO_PRINTF(3);
/* At the line that is running. */
void brio_warn(lua_State *lua, const char *format, ...) BRIO_PRINTF(2);
/* Keeps a warning about the object at `index` until the file has been run, unless it is withdrawn before. */
void brio_defer_warning(lua_State *lua, int index, const char *message);
void brio_withdraw_warning(lua_State *lua, int index);
/* Call it when the file has been run. */
void brio_give_deferred_warnings(lua_State *lua);

#endif
