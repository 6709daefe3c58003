/* The inside of a scene, shared by the files of the Lua binding.
 *
 * A Lua error unwinds with longjmp. So no function here holds memory or is inside the library when it raises one:
 * temporaries are userdata, and a failed call is reported after it has returned. */
#ifndef BRIO_SCENE_VM_STATE_H
#define BRIO_SCENE_VM_STATE_H

#include "base/table.h"
#include "scene/bind/tables.h"
#include "scene/c_locale.h"
#include "scene/history.h"
#include "scene/vm/timer.h"

#include <brio/ease.h>
#include <brio/input.h>
#include <brio/kind.h>
#include <brio/replay.h>

#include <lauxlib.h>
#include <lua.h>

typedef struct asset asset;
typedef struct effect_file effect_file;

/* A table of the registry from handles to their objects, which forgets those that are of no more use. */
typedef struct roster {
    size_t count, limit; /* it is swept when the count reaches the limit */
} roster;

typedef struct scene_limits {
    size_t memory;  /* bytes that Lua holds, and that the library has allocated for it */
    size_t refused; /* the size of a block that has just been refused, and has stopped the run unless it now fits */
    double tick;    /* that the time is being counted for */
    double now;     /* the world's, when that was worked out */
    script_timer timer;
    enum { IN_TIME, OUT_OF_TIME, STOPPED_BY_HOST } verdict; /* of the last poll, for the hook */
    lua_State *running;                                     /* NULL outside Lua */
    locale_t host_locale;                                   /* if Lua was entered through the world */
    uintptr_t stack_start;
    scene *
        stepping; /* the instance whose Lua is running, and which holds the count of steps; NULL for the scene itself */
    scene *stepping_before; /* an instance's: what that was when its Lua was entered */
    brio_error stop;        /* empty until the run is stopped */
} scene_limits;

typedef struct saved_state {
    char game[BRIO_MAX_GAME_NAME + 1];
    struct open_save *open;                     /* NULL until store.open */
    struct save *scratch;                       /* in memory, for when the user's is not to be touched */
    struct json_t *rules;                       /* what all its runs' records have in common */
    long long changes, exports, imports, seeds; /* counts that tell one question from the next */
    lua_Integer going;                          /* runs */
    const struct game_run *verified;
} saved_state;

/* What belongs to one run of the scene's file. It is all zero before each. */
typedef struct scene_run {
    scene_limits limits;
    struct attachment *script; /* the innermost whose init or update is running */
    lua_State *update_thread;  /* that updates share until one waits; or NULL */
    lua_Integer scripts_added;
    bool closing;
    bool clock_was_read; /* by a signal's function, whose value then depends on how far the world has advanced */
    double time;         /* the furthest that this run has been advanced to */
    tweened_fields fields;
    brio_table instance_warnings; /* the hashes of those that any instance has given */
    roster entities, animations, tags;
    int new_emitters; /* since spent ones were last looked for */
    brio_window_request window;
    brio_soundtrack sounds;
    saved_state saved;
    int64_t first_open_tick; /* while the world advances; else 0 */
    brio_input *input;
    size_t events_queued; /* of the replay's */
    size_t changes_made;  /* of the history's */
    brio_result failure;  /* after which it cannot go on */
    brio_error failure_text;
    brio_rect first_view;
    uint64_t digest; /* of the Lua files that it has loaded */
} scene_run;

struct brio_scene {
    int64_t steps_left;      /* until the limits are next looked at; first, for vm/steps.h */
    brio_scene_desc options; /* with copies of its texts, and always a replay and a font */
    /* Itself, unless it is a clone. The owner has the files, images, assets and effects for all, and what the options
     * point to; so its struct stays until the last of its `users` is destroyed. */
    scene *owner;
    size_t users;
    /* For an instance: the scene that it is in, and the outermost, which has the limits for all. Else both NULL. */
    scene *outer, *outermost;
    brio_replay own_replay; /* both for a host that gives none */
    struct brio_font *own_font;
    brio_files files, archive_layer; /* the first is what it reads: the host's, under both of files/layers.h */
    brio_table known_sounds, known_assets;
    history past;
    double time, latest;    /* that it was last advanced to, and the greatest such; -HUGE_VAL at first */
    bool entered, changing; /* by a call of the host's; that call is making a change */
    struct brio_image_cache *images;
    asset *assets;
    effect_file *effects;
    double furthest; /* the time that any run has been advanced to */
    bool replaying;  /* this run is doing what an earlier one did, so it prints nothing */

    lua_State *lua; /* NULL once it is closed */
    brio_world *world;
    char *folder; /* with its closing slash, or empty */
    scene_run run;

    double signal_time;                            /* the t of the innermost signal function */
    int signal_depth;                              /* how many signal functions are running, one inside another */
    lua_State *signal_threads[BRIO_MAX_DEPTH + 3]; /* one for each depth, since a thread allows few nested C calls */

    uint64_t objects_made;
    uint64_t random_stream, random_draws;
};

static inline scene *scene_of(lua_State *lua) {
    return *(scene **)lua_getextraspace(lua);
}

static inline scene *root_of(scene *loaded) {
    return loaded->outermost ? loaded->outermost : loaded;
}

static inline double tick_rate_of(const scene *loaded) {
    return brio_world_settings(loaded->world)->tick_rate;
}

/* scene.c */
/* The time at which properties are read. */
double scene_now(const scene *loaded);
/* The tick that is running, or else the last. */
int64_t scene_tick(const scene *loaded);
/* Each fails with the reason: it has failed or finished; its history is lost. */
brio_result check_usable(const scene *loaded, brio_error *error);
brio_result check_can_go_back(const scene *loaded, brio_error *error);
/* Whether advancing to `time` takes a new run. */
bool must_run_again(const scene *loaded, double time);
/* For a scene that has been entered. The first starts a new run, which is silent up to `furthest`. */
brio_result run_again(scene *loaded, brio_error *error);
brio_result advance_scene(scene *loaded, double time, brio_error *error);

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
/* Argument 1 of the method `name`. It raises an error unless that is an entity, and alive. */
brio_entity living_entity(lua_State *lua, const char *name);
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

/* scripts.c, timers.c and queries.c. Open the scripts last of all that adds fields, so that an init sees them. */
void open_scripts(lua_State *lua);
void open_timers(lua_State *lua);
void open_queries(lua_State *lua);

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

/* files.c */
void open_require(lua_State *lua);
/* Pushes the path of a file that the scene names. */
const char *push_path(lua_State *lua, const char *name);
/* Finds the scene's file, sets the folder, and pushes its compiled chunk. */
void push_main_chunk(lua_State *lua, const char *path);

/* assets.c */
brio_result create_image_cache(scene *loaded, brio_error *error);
void open_assets(lua_State *lua);
/* An image or a font, loaded once. */
brio_value load_asset(lua_State *lua, brio_type type, const char *name);
const char *asset_name(lua_State *lua, brio_value value);
void release_assets(scene *loaded);

/* values.c */
void open_values(lua_State *lua);
/* Converts a Lua value for a property of the type `wanted` (NONE if unknown). The result may borrow from the Lua value,
 * and from one that replaces it at `index`. `name` is for messages. */
brio_value to_value(lua_State *lua, int index, brio_type wanted, const char *name);
void push_value(lua_State *lua, brio_value value);

/* The end of a message. It takes the length of a table's name, and the name. */
#define ONE_SIGNAL_EACH                                                                                                \
    "a signal moves one member; give each its own, as in %.*s = { keys{ ... }, function(t) ... end }"

/* signals.c */
void open_signals(lua_State *lua);
/* Replaces a function at `index` by its signal. NULL if the value is neither a function nor a signal. */
struct brio_signal *to_signal(lua_State *lua, int index, brio_type wanted, const char *name);

/* eases.c */
void open_eases(lua_State *lua);
/* An ease's name or function at `index`; nil is linear. A function is run here, and never again. */
brio_ease to_ease(lua_State *lua, int index, const char *name);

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

/* input.c */
void open_input(lua_State *lua);

/* views.c */
void open_views(lua_State *lua);
/* Before the file is run, and after it. */
brio_result begin_view(scene *loaded, brio_error *error);
void announce_view(lua_State *lua);
/* Whether a window has opened since, with a view that the file did not see. */
bool began_with_another_view(const scene *loaded);

/* window.c */
void open_window(lua_State *lua);

/* requests.c and sounds.c */
void open_requests(lua_State *lua);
void open_sounds(lua_State *lua);

/* saves/store.c: `store` and `runs`. */
void open_saves(lua_State *lua);
void close_saves(scene *loaded);

/* bodies.c */
void open_bodies(lua_State *lua);

/* emitting.c */
void open_emitting(lua_State *lua);

/* spent.c: call it when an emitter, an effect or an instance has been made. It may collect garbage. */
void note_new_emitter(lua_State *lua);

/* paths.c */
void open_paths(lua_State *lua);
brio_path *to_path(lua_State *lua, int index); /* NULL if it is none */

/* spreads.c */
void open_spreads(lua_State *lua);
const struct brio_spread *to_spread(lua_State *lua, int index); /* NULL if it is none */
void push_spread(lua_State *lua, const struct brio_spread *spread);

/* entities.c */
#define ENTITY_TYPE "entity"
void open_entities(lua_State *lua);
const brio_entity *to_entity(lua_State *lua, int index); /* NULL if it is none */
void push_entity(lua_State *lua, brio_entity entity);

/* extras.c: what an entity has in Lua besides its properties. Add them after open_extras. */
void open_extras(lua_State *lua);
/* `read` gets the entity and gives the value; `write` gets the entity and the value. A constructor writes its extras
 * when the node is there, in the order in which they were added. */
void add_entity_field(lua_State *lua, const char *name, lua_CFunction read, lua_CFunction write);
void add_entity_methods(lua_State *lua, const luaL_Reg *methods);
/* Methods that only some kinds have. */
typedef struct method_owners {
    const char *kinds[3]; /* ended by NULL */
    const char *phrase;   /* for messages: "an emitter or an effect" */
} method_owners;
void add_kind_methods(lua_State *lua, const method_owners *owners, const luaL_Reg *methods);
bool is_entity_field(lua_State *lua, const char *name);
/* Each is false if there is no such extra. The first pushes its value or its method; a property of that name wins
 * over a method. */
bool read_extra(lua_State *lua, int entity, const char *name);
bool write_extra(lua_State *lua, int entity, const char *name, int value);
void write_extras(lua_State *lua, int entity, int table);
/* The library suggests only properties for an unknown key. This raises the error if an extra is what was meant,
 * be it another kind's method. */
void refuse_misspelt_extra(lua_State *lua, const brio_kind *kind, const char *name, bool with_methods);

/* settings.c: a constructor's table, or one assignment, as a list of settings. */
typedef struct setting_list {
    const brio_kind *kind;
    int keep; /* the stack index of a table that keeps alive what the settings borrow */
    size_t count;
    brio_setting items[4 * BRIO_MAX_PROPERTIES];
} setting_list;

/* Pushes the `keep` table, which must stay until the settings have been used. */
void begin_settings(lua_State *lua, setting_list *list, const brio_kind *kind);
void add_setting(lua_State *lua, setting_list *list, const char *name, int value);
void add_settings(lua_State *lua, setting_list *list, int table);
const brio_property *find_property(const brio_kind *kind, const char *name);
/* The member's own name if the property belongs to the table `name`, else NULL. */
const char *member_of(const brio_property *property, const char *name);

/* effects.c */
/* Replaces the name of an effect node's file by the effect. Call it before the list is used; `entity` is null for a new
 * node. */
void resolve_effect(lua_State *lua, setting_list *list, brio_entity entity);
/* Loaded once for each folder of images; "" is the file's own. */
const struct brio_effect *load_effect(lua_State *lua, const char *name, const char *folder, bool shows_images);
const char *effect_name(const scene *loaded, const struct brio_effect *effect);
void release_effects(scene *loaded);

/* effect_scene.c */
bool is_effect_scene(const brio_files *files, const char *path);
/* Stands in for the main chunk of a scene that is an effect file. */
int stage_effect(lua_State *lua);

#endif
