/* The Lottie importer. It reads the JSON once, into tracks and geometry that give their values for any frame, and into
 * parts whose signals ask those. The JSON is not kept. Below a signal, every frame is that of its own composition. */
#ifndef BRIO_ASSETS_LOTTIE_READER_H
#define BRIO_ASSETS_LOTTIE_READER_H

#include <brio/outline.h>

#include "assets/graphic/importer.h"
#include "base/number.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

#define LOTTIE_LARGEST 1e9 /* numbers are held within this, either side of 0 */
#define ARC_HANDLE 0.5519  /* of the radius, for a quarter of a circle */

/* A property: a number, a point, a colour, a gradient's stops or a path, as a list of numbers. */
typedef struct lottie_track {
    const struct lottie_key *keys; /* one for a constant */
    size_t key_count;
    bool moves, compiling;
    struct lottie_expression *expression;
    double frame, *numbers;     /* the last value between two keys */
    struct lottie_ruler *ruler; /* NULL unless it follows curves */
} lottie_track;

/* There are at least four to read; those past the count are 0. They expire at the next sample of any track. */
typedef struct lottie_sample {
    const double *numbers;
    size_t count;
} lottie_sample;

/* A path's numbers: whether it is closed, and then these. The tangents count from the point. */
typedef struct lottie_vertex {
    brio_vec2 point, in, out;
} lottie_vertex;

/* The time of a precomposition. NULL is the file's. */
typedef struct lottie_timeline {
    struct lottie_timeline *outer;
    double start, stretch, fps;
    lottie_track *remap;
    double asked, frame; /* the file's frame and its own, last time */
} lottie_timeline;

typedef struct lottie_reader {
    brio_importer *importer;
    json_t *root;
    double fps;
    double color_unit;           /* 255 in old files */
    json_t *composition, *layer; /* that are being read; the first is the root or an asset */
    lottie_timeline *timeline;
    brio_table known; /* what has been made of a JSON value, and the entries of lists by their names */
    size_t work;
    int link_depth;
    struct lottie_budget *budget;
    struct brio_font *font; /* the default one, once a text needs it */
} lottie_reader;

/* Each of these takes NULL, and a value of another type. */
static inline json_t *member(const json_t *object, const char *key) {
    return json_object_get(object, key);
}

static inline double number_or(const json_t *value, double fallback) {
    if (json_is_array(value)) value = json_array_get(value, 0);
    if (json_is_boolean(value)) return json_is_true(value);
    return json_is_number(value) ? brio_clamp(json_number_value(value), -LOTTIE_LARGEST, LOTTIE_LARGEST) : fallback;
}

/* lottie.c */
double brio_lottie_member(const json_t *object, const char *key, double fallback);
const char *brio_lottie_string(const json_t *object, const char *key); /* "" if there is none */

static inline int whole_of(const json_t *object, const char *key, int fallback) {
    return (int)brio_lottie_member(object, key, fallback);
}

static inline bool flag_of(const json_t *object, const char *key) {
    return brio_lottie_member(object, key, 0) != 0;
}

static inline bool has_string(const json_t *object, const char *key, const char *wanted) {
    return strcmp(brio_lottie_string(object, key), wanted) == 0;
}

/* NULL after a failure, whose message has the line. */
json_t *brio_lottie_parse(brio_importer *importer, const char *text, size_t size);
/* Counts steps that need make no part. False once the import has failed. */
bool brio_lottie_spend(lottie_reader *reader, size_t steps);
/* A pointer that is kept for the import under a hash, and is NULL at first. It moves at the next call. */
void **brio_lottie_known(lottie_reader *reader, const void *owner, uint64_t hash);
/* The first entry of a list whose member `key` is that string, or without one that number. */
json_t *brio_lottie_find(lottie_reader *reader, const json_t *list, const char *key, const char *string, double number);
/* The slot that replaces a property or an asset, or else that itself. */
json_t *brio_lottie_slot(const lottie_reader *reader, json_t *value);

/* dotlottie.c: the animation of an archive, or of an unpacked one whose manifest is in `folder`, as one JSON. */
json_t *brio_lottie_open_archive(brio_importer *importer, const char *bytes, size_t size);
json_t *brio_lottie_open_folder(brio_importer *importer, const brio_files *files, const char *beside, json_t *manifest);

/* tracks.c. A property that is missing has the track NULL, which the two last take. */
lottie_track *brio_lottie_track(lottie_reader *reader, const json_t *object, const char *key);
lottie_sample brio_lottie_sample(lottie_track *track, double frame);
/* Without its expression. */
lottie_sample brio_lottie_sample_keys(lottie_track *track, double frame);
double brio_lottie_key_frame(const lottie_track *track, size_t index);
/* The most that its first number gets, but for overshoots and expressions. */
double brio_lottie_most(lottie_track *track);
double brio_lottie_number(lottie_track *track, double frame, double fallback);
brio_vec2 brio_lottie_pair(lottie_track *track, double frame, double fallback);

static inline bool track_moves(const lottie_track *track) {
    return track && track->moves;
}

/* Whether its first number is ever other than `usual`. */
static inline bool track_differs(lottie_track *track, double usual) {
    return track_moves(track) || brio_lottie_number(track, 0, usual) != usual;
}

/* signals.c: what gives a property of a part its value. */
typedef struct lottie_source lottie_source;
struct lottie_source {
    /* An outline or a paint that it gives is borrowed. */
    brio_result (*read)(lottie_source *source, double frame, brio_value *out, brio_error *error);
    void *object;
    int which;
    double numbers[3];
    lottie_timeline *timeline; /* set by the call below */
};
/* A signal if it moves, and else a constant. */
void brio_lottie_bind(lottie_reader *reader, uint32_t part, const char *name, lottie_source source, bool moves);
/* The track's number times `factor`, held between 0 and `most`, unless
 * that is always `usual`. */
void brio_lottie_bind_amount(lottie_reader *reader, uint32_t part, const char *name, lottie_track *track, double factor,
                             double most, double usual);
void brio_lottie_bind_opacity(lottie_reader *reader, uint32_t part, lottie_track *percent);
void brio_lottie_bind_color(lottie_reader *reader, uint32_t part, const char *name, lottie_track *track);
/* It shows from the first frame until just before the second. */
void brio_lottie_bind_span(lottie_reader *reader, uint32_t part, double from, double to);
void brio_lottie_set_blend(lottie_reader *reader, uint32_t part, const json_t *object);
brio_color brio_lottie_color(lottie_track *track, double frame, double unit);
double brio_lottie_local_frame(lottie_timeline *timeline, double frame);

/* poses.c: the transform of a layer, a group or a repeater's copy. */
typedef struct lottie_pose {
    lottie_track *anchor, *position, *x, *y, *scale, *rotation, *skew, *skew_axis, *tilt_x, *tilt_y, *orientation;
    bool orients; /* along its way */
    bool moves;
    /* For a copy: its repeater's, and which one it is. */
    lottie_track *copies, *offset;
    int copy;
} lottie_pose;
lottie_pose *brio_lottie_pose(lottie_reader *reader, const json_t *transform, bool orients);
brio_transform brio_lottie_transform(const lottie_pose *pose, double frame);
void brio_lottie_bind_pose(lottie_reader *reader, uint32_t part, lottie_pose *pose);
/* The properties of a pose, in the order of `which` for the call below. */
enum { POSE_X, POSE_Y, POSE_ROTATION, POSE_SCALE_X, POSE_SCALE_Y, POSE_SKEW, POSE_PIVOT, POSE_COUNT };
extern const char *const brio_lottie_pose_names[POSE_COUNT];
brio_value brio_lottie_pose_value(const brio_transform *transform, brio_vec2 pivot, int which);
/* Scale, then a skew along an axis, then rotation; all in degrees. */
brio_transform brio_lottie_turn(brio_vec2 position, double rotation, double skew, double axis, brio_vec2 scale);

/* geometry.c: an outline that is made of tracks and of other outlines. */
typedef struct lottie_geometry lottie_geometry;
enum { GEOMETRY_TRACKS = 7 };
struct lottie_geometry {
    /* The inputs' outlines are current. It hands over a reference. */
    brio_result (*make)(lottie_geometry *self, double frame, brio_outline **out, brio_error *error);
    lottie_track *tracks[GEOMETRY_TRACKS];
    lottie_pose *pose;
    lottie_geometry **inputs;
    size_t input_count;
    int mode;
    double number;
    /* The rest is set by the calls below. */
    const brio_allocator *allocator;
    bool moves;
    int depth;
    double frame;
    uint64_t hash; /* of what the outline was made from */
    brio_outline *outline;
    double *distances; /* optional: is given the length of the inputs before each, and of all */
};
/* Copies the model and its list of inputs. NULL after a failure. */
lottie_geometry *brio_lottie_geometry(lottie_reader *reader, lottie_geometry model);
/* Of a path, a rectangle, an ellipse or a star; NULL for any other item. */
lottie_geometry *brio_lottie_figure(lottie_reader *reader, const json_t *item);
lottie_geometry *brio_lottie_path(lottie_reader *reader, const json_t *object, const char *key, bool closed);
lottie_geometry *brio_lottie_moved(lottie_reader *reader, lottie_geometry *input, lottie_pose *pose);
/* By the modes of a merge, of which 1 only puts them together. */
lottie_geometry *brio_lottie_merged(lottie_reader *reader, lottie_geometry **inputs, size_t count, int mode);
brio_result brio_lottie_update(lottie_geometry *geometry, double frame, brio_error *error);
void brio_lottie_bind_outline(lottie_reader *reader, uint32_t part, lottie_geometry *geometry);
brio_result brio_lottie_contour(const brio_allocator *allocator, const lottie_vertex *vertices, size_t count,
                                bool closed, brio_outline **out, brio_error *error);

/* modifiers.c: replaces each path by what the item makes of it. False if the item is no such modifier. */
bool brio_lottie_modify(lottie_reader *reader, const json_t *item, lottie_geometry **paths, size_t count);
lottie_geometry *brio_lottie_expanded(lottie_reader *reader, lottie_geometry *input, lottie_track *distance);

/* styles.c: makes a shape into that fill or stroke of the paths. */
void brio_lottie_style(lottie_reader *reader, uint32_t part, const json_t *item, lottie_geometry *paths);

/* shapes.c. With the part 0 it makes no parts, and gives all the paths as one. */
lottie_geometry *brio_lottie_shapes(lottie_reader *reader, uint32_t part, const json_t *items);

/* layers.c, masks.c, effects.c and text.c. The last four are for the reader's layer. */
void brio_lottie_layers(lottie_reader *reader, uint32_t part, json_t *composition);
bool brio_lottie_has_masks(const lottie_reader *reader);
void brio_lottie_masks(lottie_reader *reader, uint32_t part);
void brio_lottie_effects(lottie_reader *reader, uint32_t part);
void brio_lottie_text(lottie_reader *reader, uint32_t part);

#endif
