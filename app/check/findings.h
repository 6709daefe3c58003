/* The faults that a check finds, each with its place and its remedy. */
#ifndef APP_CHECK_FINDINGS_H
#define APP_CHECK_FINDINGS_H

#include <brio/world.h>

#define MAX_FINDINGS 100 /* of one sort; further ones are only counted */

/* A node, in words that outlive its world. Each is "" if it has none. */
typedef struct label {
    char source[512]; /* "file:line" */
    char kind[32], name[96];
} label;

label label_of(brio_world *world, brio_entity entity);
bool label_equal(const label *a, const label *b);
/* As in: a.lua:3: rect "hero". It borrows `buffer`. */
enum { LABEL_TEXT_SIZE = sizeof(label) + 8 };
const char *label_text(const label *node, char buffer[LABEL_TEXT_SIZE]);

typedef struct finding {
    label node;
    const char *property; /* static; NULL if it is the node as a whole */
    char problem[256], advice[256];
    const char *fix; /* static: what to set to `fix_value`; NULL if no number mends it */
    double fix_value;
    size_t count; /* nodes from the same line with the same fault; the words are the first one's */
} finding;

/* All zero is an empty one. */
typedef struct findings {
    finding items[MAX_FINDINGS];
    size_t count, left_out;
} findings;

/* NULL unless a node from the same line has been found with that fault. */
finding *findings_known(findings *list, const label *node, const char *property);
/* Room to describe the fault, or NULL if it has only been counted. */
finding *findings_add(findings *list, const label *node, const char *property);
void finding_problem(finding *found, const char *format, ...) BRIO_PRINTF(2);
void finding_advice(finding *found, const char *format, ...) BRIO_PRINTF(2);

#endif
