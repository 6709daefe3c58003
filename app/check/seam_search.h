/* The search for the causes of a broken seam, shared by seams.c and the seam_*.c files. */
#ifndef APP_CHECK_SEAM_SEARCH_H
#define APP_CHECK_SEAM_SEARCH_H

#include "check/changed_nodes.h"
#include "check/jumps.h"

#include <brio/kind.h>

/* Which of a node's properties can have changed a picture. */
enum { PRESENCE = 1, LOOKS = 2, PLACE = 4, POSE = 8, OWN = 16, LAYER = 32 };
enum { INHERITED = PRESENCE | LOOKS | PLACE | POSE | LAYER };

/* A changed node or one of its ancestors, as it was at time 0. */
typedef struct start_state {
    brio_entity entity;
    label node;
    const brio_kind *kind; /* of the world that was there at time 0, which is advanced and not replaced */
    reading *values;       /* of each of its properties */
    reading *earlier;      /* the same a moment before, if it has particles; in the same block */
    unsigned checked;      /* the roles whose properties have been checked */
    bool live;
    bool explains; /* one of those changes at the seam, whether or not that is a fault */
} start_state;

#define MAX_INSTANCES 64 /* that are looked into in one world */

typedef struct seam_search {
    const subject *target;
    brio_world *world;
    double loop, end, fps;
    start_state *nodes; /* in order of their entities */
    size_t count, capacity;
    bool brief;          /* it is for a warning, and so ends once it has enough */
    bool layer_explains; /* a key of a layer changes at the seam, whether or not that is a fault */
    findings *out;
    brio_entity instances[MAX_INSTANCES]; /* whose change only their own nodes can explain */
    size_t instance_count;
} seam_search;

/* seam_start.c */
/* Reads the node and its ancestors. */
brio_result record_start(seam_search *self, brio_entity entity, brio_error *error);
start_state *find_start(const seam_search *self, brio_entity entity);
reading at_start(const start_state *node, const char *name);
brio_entity parent_of(const start_state *node);
double change_of(const seam_search *self, const start_state *node, const char *name);

/* seam_properties.c */
unsigned role_of(const char *name);
crossing read_crossing(const seam_search *self, const start_state *node, const char *name);
void check_property(seam_search *self, start_state *node, const brio_property *property);
void check_properties(seam_search *self, start_state *node, unsigned roles);
void check_animation(seam_search *self, start_state *node);
void report_live_change(seam_search *self, const label *node, const char *problem);

/* seam_pans.c */
/* Returns whether the camera's way has been accounted for, as part of the pan's. */
bool check_pan(seam_search *self, start_state *node, const start_state *camera);

/* seam_particles.c */
/* Returns the roles of the properties that are still to be checked. Most count only at a particle's birth. */
unsigned check_particles(seam_search *self, const changed_node *seen, start_state *node);

#endif
