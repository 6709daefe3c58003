/* Expressions. They are JavaScript, of which Brio knows the part that has no loops and no functions of its own. Layers
 * and properties are looked up as the text is read, so all that is unknown is found then, and only numbers are left. */
#ifndef BRIO_ASSETS_LOTTIE_EXPRESSION_H
#define BRIO_ASSETS_LOTTIE_EXPRESSION_H

#include "assets/lottie/reader.h"

enum { MAX_VARIABLES = 48, MAX_ARGUMENTS = 6, MAX_LINK_DEPTH = 12 };

// clang-format off
typedef enum operation {
    /* These are there only while the text is read. */
    OP_TEXT, OP_MATH, OP_COMPOSITION, OP_LAYER, OP_OBJECT, OP_LOOKUP,
    /* These choose which of their arguments to run. */
    OP_NUMBER, OP_PROPERTY, OP_VARIABLE, OP_ASSIGN, OP_BLOCK, OP_IF, OP_AND, OP_OR, OP_VALUE_AT,
    /* These have a property, or one of its keys, as their first argument. */
    OP_LOOP_OUT, OP_LOOP_IN, OP_LOOP_OUT_FOR, OP_LOOP_IN_FOR, OP_WIGGLE, OP_VELOCITY, OP_SPEED, OP_KEY_COUNT, OP_KEY,
    OP_NEAREST_KEY, OP_KEY_TIME, OP_KEY_INDEX,
    /* These give a list of numbers. */
    OP_ADD, OP_SUBTRACT, OP_MULTIPLY, OP_DIVIDE, OP_NEGATE, OP_LIST, OP_CLAMP, OP_LINEAR, OP_EASE, OP_EASE_IN,
    OP_EASE_OUT, OP_RANDOM, OP_TO_COMPOSITION, OP_FROM_COMPOSITION,
    /* These give one. */
    OP_TIME, OP_POSTERIZE, OP_SEED, OP_INDEX, OP_LENGTH, OP_REMAINDER, OP_LESS, OP_AT_MOST, OP_GREATER, OP_AT_LEAST,
    OP_EQUAL, OP_UNEQUAL, OP_NOT, OP_SIN, OP_COS, OP_TAN, OP_ATAN2, OP_ATAN, OP_EXP, OP_LOG, OP_POWER, OP_ROOT, OP_ABS,
    OP_FLOOR, OP_CEIL, OP_ROUND, OP_MIN, OP_MAX, OP_RADIANS, OP_DEGREES, OP_SECONDS, OP_FRAMES
} operation;
// clang-format on

enum { LOOP_CYCLE, LOOP_PINGPONG, LOOP_OFFSET, LOOP_CONTINUE };

typedef struct term {
    operation operation;
    bool is_callee;                               /* it has yet to get its arguments */
    bool raw;                                     /* a property without its expression */
    bool varies;                                  /* it cannot be worked out as the text is read */
    int height;                                   /* of the tree */
    double number;                                /* or a variable's index */
    struct term *arguments[MAX_ARGUMENTS], *rest; /* `rest` is what follows a block's first statement */
    size_t count;
    lottie_track *track;
    lottie_pose *pose;
    const char *text;
    json_t *composition, *layer, *json;
} term;

/* One for a file: expressions that read each other at many times would multiply. */
typedef struct lottie_budget {
    int depth, steps;
} lottie_budget;

typedef struct lottie_expression {
    const term *body;
    lottie_budget *budget;
    double fps;
    uint64_t seed;
    double frame, numbers[4]; /* its last result */
    size_t count;
    bool failed; /* in its last run */
} lottie_expression;

typedef struct parser {
    lottie_reader *reader;
    lottie_track *track;
    const char *at, *token; /* the token is `length` long, and `at` follows it */
    size_t length;
    int depth;
    bool moves;
    char fault[80]; /* the first thing that is not known */
    struct {
        const char *name;
        size_t length;
        term *fixed; /* if it stands for a layer, a text or the like */
    } variables[MAX_VARIABLES];
    size_t variable_count;
    term nothing; /* stands in after a failure */
} parser;

/* expression_parse.c: gives the track its expression, or warns. */
void brio_lottie_compile(lottie_reader *reader, lottie_track *track, const char *source);
term *brio_lottie_term(parser *self, operation op, term *first, term *second);
term *brio_lottie_constant(parser *self, double number);
void brio_lottie_add_argument(parser *self, term *callee, term *argument);
term *brio_lottie_refuse(parser *self, const char *what, size_t length);

/* expression_names.c: what a name means, by itself if `owner` is NULL; and what a call gives. */
term *brio_lottie_name(parser *self, term *owner, const char *name);
term *brio_lottie_call(parser *self, term *callee, term **arguments, size_t count);

/* expression_run.c. A run that fails gives the value of the keys. */
lottie_sample brio_lottie_evaluate(lottie_track *track, double frame);
/* Of a term that does not vary. */
double brio_lottie_work_out(const term *constant, double fps);

#endif
