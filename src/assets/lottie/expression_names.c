/* What the names in an expression stand for: After Effects' functions, and the file's compositions, layers, effects and
 * properties. */
#include "assets/lottie/expression.h"
#include "base/strings.h"
#include "base/words.h"

typedef struct function {
    const char *name;
    uint8_t operation;
} function;

static const function globals[] = {{"sum", OP_ADD},
                                   {"add", OP_ADD},
                                   {"sub", OP_SUBTRACT},
                                   {"mul", OP_MULTIPLY},
                                   {"div", OP_DIVIDE},
                                   {"mod", OP_REMAINDER},
                                   {"neg", OP_NEGATE},
                                   {"clamp", OP_CLAMP},
                                   {"linear", OP_LINEAR},
                                   {"ease", OP_EASE},
                                   {"easeIn", OP_EASE_IN},
                                   {"easeOut", OP_EASE_OUT},
                                   {"length", OP_LENGTH},
                                   {"random", OP_RANDOM},
                                   {"seedRandom", OP_SEED},
                                   {"posterizeTime", OP_POSTERIZE},
                                   {"degreesToRadians", OP_RADIANS},
                                   {"radiansToDegrees", OP_DEGREES},
                                   {"framesToTime", OP_SECONDS},
                                   {"timeToFrames", OP_FRAMES},
                                   {0}};
static const function mathematics[] = {{"sin", OP_SIN},
                                       {"cos", OP_COS},
                                       {"tan", OP_TAN},
                                       {"atan2", OP_ATAN2},
                                       {"atan", OP_ATAN},
                                       {"exp", OP_EXP},
                                       {"log", OP_LOG},
                                       {"pow", OP_POWER},
                                       {"sqrt", OP_ROOT},
                                       {"abs", OP_ABS},
                                       {"floor", OP_FLOOR},
                                       {"ceil", OP_CEIL},
                                       {"round", OP_ROUND},
                                       {"min", OP_MIN},
                                       {"max", OP_MAX},
                                       {"random", OP_RANDOM},
                                       {0}};
static const function methods[] = {{"loopOut", OP_LOOP_OUT},
                                   {"loopIn", OP_LOOP_IN},
                                   {"loopOutDuration", OP_LOOP_OUT_FOR},
                                   {"loopInDuration", OP_LOOP_IN_FOR},
                                   {"wiggle", OP_WIGGLE},
                                   {"valueAtTime", OP_VALUE_AT},
                                   {"velocityAtTime", OP_VELOCITY},
                                   {"speedAtTime", OP_SPEED},
                                   {"key", OP_KEY},
                                   {"nearestKey", OP_NEAREST_KEY},
                                   {0}};
static const function attributes[] = {{"velocity", OP_VELOCITY}, {"speed", OP_SPEED},     {"numKeys", OP_KEY_COUNT},
                                      {"time", OP_KEY_TIME},     {"index", OP_KEY_INDEX}, {0}};
static const function spaces[] = {{"toComp", OP_TO_COMPOSITION},
                                  {"toWorld", OP_TO_COMPOSITION},
                                  {"fromComp", OP_FROM_COMPOSITION},
                                  {"fromWorld", OP_FROM_COMPOSITION},
                                  {0}};

/* The names and match names of properties, and their keys in the file. */
static const struct {
    const char *name;
    char key[3];
} properties[] = {{"position", "p"},
                  {"scale", "s"},
                  {"rotation", "r"},
                  {"rotation", "rz"},
                  {"zRotation", "rz"},
                  {"zRotation", "r"},
                  {"anchorPoint", "a"},
                  {"opacity", "o"},
                  {"skew", "sk"},
                  {"path", "ks"},
                  {"size", "s"},
                  {"color", "c"},
                  {"strokeWidth", "w"},
                  {"start", "s"},
                  {"end", "e"},
                  {"offset", "o"},
                  {"roundness", "r"},
                  {"radius", "r"},
                  {"copies", "c"},
                  {"points", "pt"},
                  {"outerRadius", "or"},
                  {"innerRadius", "ir"},
                  {"startPoint", "s"},
                  {"endPoint", "e"},
                  {"maskPath", "pt"},
                  {"maskShape", "pt"},
                  {"timeRemap", "tm"},
                  {"ADBE Position", "p"},
                  {"ADBE Scale", "s"},
                  {"ADBE Rotate Z", "r"},
                  {"ADBE Opacity", "o"},
                  {"ADBE Anchor Point", "a"},
                  {"ADBE Vector Shape", "ks"}};

static bool is(const char *name, const char *wanted) {
    return strcmp(name, wanted) == 0;
}

static term *refuse(parser *self, const char *name) {
    return brio_lottie_refuse(self, name, strlen(name));
}

/* NULL if it is not in the list. */
static term *find_function(parser *self, const function *list, const char *name, term *owner) {
    while (list->name && !is(name, list->name)) list++;
    if (!list->name) return NULL;
    term *made = brio_lottie_term(self, list->operation, owner, NULL);
    made->is_callee = true;
    made->text = name;
    return made;
}

static term *refer(parser *self, operation op, const term *within, json_t *json, const char *name) {
    if (!json) return refuse(self, name);
    term *made = brio_lottie_term(self, op, NULL, NULL);
    made->composition = op == OP_COMPOSITION ? json : within->composition;
    made->layer = op == OP_LAYER ? json : within->layer;
    made->json = json;
    made->text = name;
    return made;
}

static term *property_of(parser *self, lottie_track *track) {
    term *made = brio_lottie_term(self, OP_PROPERTY, NULL, NULL);
    made->track = track;
    made->raw = track->compiling; /* it is this one, or one that reads this one */
    self->moves |= track->moves || (track->compiling && track != self->track);
    return made;
}

/* Its own expression belongs to its own layer. NULL if there is none. */
static term *find_property(parser *self, const term *within, const json_t *object, const char *key) {
    lottie_reader *reader = self->reader;
    if (*key == 'p' && json_is_object(member(member(object, key), "x"))) {
        term *x = find_property(self, within, member(object, key), "x");
        return brio_lottie_term(self, OP_LIST, x, find_property(self, within, member(object, key), "y"));
    }
    json_t *composition = reader->composition, *layer = reader->layer;
    reader->composition = within->composition, reader->layer = within->layer;
    lottie_track *track = brio_lottie_track(reader, object, key);
    reader->composition = composition, reader->layer = layer;
    return track ? property_of(self, track) : NULL;
}

static json_t *layer_at(parser *self, const term *within, double index) {
    return brio_lottie_find(self->reader, member(within->composition, "layers"), "ind", NULL, index);
}

static term *object_member(parser *self, const term *owner, const char *name) {
    json_t *json = owner->json, *transform = member(json, owner->operation == OP_LAYER ? "ks" : "tr");
    if (member(json, "it")) transform = brio_lottie_find(self->reader, member(json, "it"), "ty", "tr", 0);
    if (is(name, "transform") || is(name, "Transform") || strstr(name, "Transform Group"))
        return refer(self, OP_OBJECT, owner, transform, name);
    const char *list = is(name, "effect") || is(name, "Effects") || is(name, "ADBE Effect Parade") ? "ef"
                       : is(name, "mask")                                                          ? "masksProperties"
                       : is(name, "content") || is(name, "Contents") || strstr(name, "Vectors Group")
                           ? (owner->operation == OP_LAYER ? "shapes" : "it")
                           : NULL;
    if (list) return refer(self, OP_LOOKUP, owner, member(json, list), name);
    if (is(name, "param") || is(name, "property")) return refer(self, owner->operation, owner, json, name);
    if (owner->operation == OP_LAYER && !is(name, "timeRemap")) json = transform;
    term *found = NULL;
    if (is(name + (*name != '\0'), "Position"))
        found = find_property(self, owner, member(json, "p"), (char[]){*name, 0});
    for (size_t i = 0; i < BRIO_COUNT(properties) && !found; i++) {
        if (brio_same_word(name, properties[i].name)) found = find_property(self, owner, json, properties[i].key);
    }
    return found ? found : refuse(self, name);
}

/* Through the poses of the layer and of its parents, each of which is a term after the first. */
static void add_poses(parser *self, term *change, const term *owner) {
    lottie_reader *reader = self->reader;
    json_t *composition = reader->composition, *own = reader->layer, *layer = owner->json;
    reader->composition = owner->composition;
    for (int depth = 0; layer && depth < BRIO_MAX_DEPTH && !*self->fault; depth++) {
        change = change->rest = brio_lottie_term(self, OP_BLOCK, NULL, NULL);
        change->pose = brio_lottie_pose(reader, member(reader->layer = layer, "ks"), flag_of(layer, "ao"));
        layer = member(layer, "parent") ? layer_at(self, owner, brio_lottie_member(layer, "parent", 0)) : NULL;
    }
    reader->composition = composition, reader->layer = own;
    self->moves = true;
}

static term *size_of(parser *self, const json_t *json, const char *name) {
    const char *key = *name == 'w' ? "sw" : "sh";
    double whole = brio_lottie_member(self->reader->root, key + 1, 0);
    return brio_lottie_constant(self, brio_lottie_member(json, key, brio_lottie_member(json, key + 1, whole)));
}

static term *layer_member(parser *self, const term *owner, const char *name) {
    const json_t *layer = owner->json;
    const char *time = is(name, "inPoint") ? "ip" : is(name, "outPoint") ? "op" : is(name, "startTime") ? "st" : NULL;
    if (time) return brio_lottie_constant(self, brio_lottie_member(layer, time, 0) / self->reader->fps);
    if (is(name, "index")) return brio_lottie_constant(self, brio_lottie_member(layer, "ind", 0));
    if (is(name, "hasParent")) return brio_lottie_constant(self, member(layer, "parent") != NULL);
    if (is(name, "width") || is(name, "height")) return size_of(self, layer, name);
    if (is(name, "parent"))
        return refer(self, OP_LAYER, owner, layer_at(self, owner, brio_lottie_member(layer, "parent", -1)), name);
    term *change = find_function(self, spaces, name, NULL);
    if (change) add_poses(self, change, owner);
    return change ? change : object_member(self, owner, name);
}

static term *composition_member(parser *self, const term *owner, const char *name) {
    const lottie_reader *reader = self->reader;
    json_t *layers = member(owner->json, "layers");
    if (is(name, "layer")) return refer(self, OP_LOOKUP, owner, layers, name);
    if (is(name, "width") || is(name, "height")) return size_of(self, owner->json, name);
    if (is(name, "frameDuration")) return brio_lottie_constant(self, 1 / reader->fps);
    if (is(name, "numLayers")) return brio_lottie_constant(self, (double)json_array_size(layers));
    if (is(name, "duration"))
        return brio_lottie_constant(self, brio_lottie_member(reader->root, "op", 0) / reader->fps);
    return refuse(self, name);
}

/* NULL if a property has no such member. */
static term *value_member(parser *self, term *owner, const char *name) {
    if (is(name, "value")) return owner;
    term *found = find_function(self, attributes, name, owner);
    if (found) found->is_callee = false;
    return found ? found : find_function(self, methods, name, owner);
}

static term *global(parser *self, const char *name) {
    const lottie_reader *reader = self->reader;
    const term here = {OP_LAYER, .composition = reader->composition, .layer = reader->layer, .json = reader->layer};
    if (is(name, "time")) return brio_lottie_term(self, OP_TIME, NULL, NULL);
    if (is(name, "true") || is(name, "false")) return brio_lottie_constant(self, *name == 't');
    if (is(name, "Math")) return refer(self, OP_MATH, &here, reader->root, name);
    if (is(name, "thisComp")) return refer(self, OP_COMPOSITION, &here, reader->composition, name);
    if (is(name, "comp")) return refer(self, OP_LOOKUP, &here, reader->root, name);
    if (is(name, "thisLayer")) return refer(self, OP_LAYER, &here, reader->layer, name);
    if (is(name, "thisProperty")) return property_of(self, self->track);
    term *found = find_function(self, globals, name + (brio_starts_with(name, "$bm_") ? 4 : 0), NULL);
    if (!found && !is(name, "index")) found = value_member(self, property_of(self, self->track), name);
    return found ? found : layer_member(self, &here, name);
}

term *brio_lottie_name(parser *self, term *owner, const char *name) {
    if (!owner) return global(self, name);
    term *found = NULL;
    switch (owner->operation) {
    case OP_MATH:
        if (is(name, "PI") || is(name, "E")) return brio_lottie_constant(self, *name == 'P' ? BRIO_PI : brio_exp(1));
        found = find_function(self, mathematics, name, NULL);
        break;
    case OP_COMPOSITION: return composition_member(self, owner, name);
    case OP_LAYER: return layer_member(self, owner, name);
    case OP_OBJECT: return object_member(self, owner, name);
    default: found = value_member(self, owner, name);
    }
    return found ? found : refuse(self, name);
}

/* By its name, its match name, or its place from 1. */
static json_t *find_entry(parser *self, const json_t *list, const term *key, double number) {
    if (key->operation != OP_TEXT) return number >= 1 && number < 1e6 ? json_array_get(list, (size_t)number - 1) : NULL;
    json_t *found = brio_lottie_find(self->reader, list, "nm", key->text, 0);
    return found ? found : brio_lottie_find(self->reader, list, "mn", key->text, 0);
}

static term *look_up(parser *self, term *owner, const term *key) {
    enum { LAYER_CONTROL = 10 };
    const bool named = key->operation == OP_TEXT;
    const char *name = named ? key->text : owner->text;
    if (!named && (key->varies || key->operation < OP_NUMBER || key->is_callee)) return refuse(self, name);
    const double number = named ? 0 : brio_lottie_work_out(key, self->reader->fps);
    json_t *root = self->reader->root;
    if (owner->operation == OP_LOOKUP && owner->json == root) {
        json_t *asset = find_entry(self, member(root, "assets"), key, 0);
        return refer(self, OP_COMPOSITION, owner, !asset || has_string(root, "nm", name) ? root : asset, name);
    }
    if (owner->operation == OP_LOOKUP && is(owner->text, "layer"))
        return refer(self, OP_LAYER, owner,
                     named ? find_entry(self, owner->json, key, 0) : layer_at(self, owner, number), name);
    const json_t *list = owner->operation == OP_LOOKUP   ? owner->json
                         : owner->operation == OP_OBJECT ? member(owner->json, "ef")
                                                         : NULL;
    json_t *entry = find_entry(self, list, key, number);
    if (!entry && json_array_size(list) == 1 && owner->operation == OP_OBJECT)
        entry = json_array_get(list, 0); /* translated */
    if (!entry)
        return named && owner->operation != OP_LOOKUP ? brio_lottie_name(self, owner, name) : refuse(self, name);
    term *value = find_property(self, owner, entry, "v");
    if (!value || !value->track || whole_of(entry, "ty", 0) != LAYER_CONTROL)
        return value ? value : refer(self, OP_OBJECT, owner, entry, name);
    return refer(self, OP_LAYER, owner, layer_at(self, owner, brio_lottie_number(value->track, 0, 0)), name);
}

static term *loop_type(parser *self, term *argument) {
    static const char *const words[] = {"cycle", "pingpong", "offset", "continue"};
    for (int i = 0; i < 4; i++) {
        if (brio_same_word(argument->text, words[i])) return brio_lottie_constant(self, i);
    }
    return argument;
}

term *brio_lottie_call(parser *self, term *callee, term **arguments, size_t count) {
    if (*self->fault) return callee;
    if (callee->operation >= OP_LAYER && callee->operation <= OP_LOOKUP && count == 1)
        return look_up(self, callee, arguments[0]);
    if (!callee->is_callee) return refuse(self, callee->text ? callee->text : "a call");
    term *call = brio_lottie_term(self, callee->operation, NULL, NULL);
    *call = *callee;
    call->is_callee = false;
    const bool loops = call->operation >= OP_LOOP_OUT && call->operation <= OP_LOOP_IN_FOR;
    for (size_t i = 0; i < count; i++)
        brio_lottie_add_argument(
            self, call, loops && arguments[i]->operation == OP_TEXT ? loop_type(self, arguments[i]) : arguments[i]);
    return call;
}
