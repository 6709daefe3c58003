/* Queries: the first component's places are cut into runs in which the other components' lie in the same order. */
#include "base/error.h"
#include "world/entity/components.h"

#include <string.h>

#define FIRST_STRIDE 64 /* places */

typedef struct query {
    brio_column *with[BRIO_MAX_QUERY], *without[BRIO_MAX_QUERY];
    size_t with_count, without_count;
} query;

static brio_result find_columns(const brio_world *world, const brio_component *components, brio_column **columns,
                                size_t *count, brio_error *error) {
    for (; *count < BRIO_MAX_QUERY && components[*count].number != 0; ++*count) {
        BRIO_TRY(brio_find_column(world, components[*count], &columns[*count], error));
    }
    return BRIO_OK;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static size_t rest_of_page(const brio_column *column, size_t place) {
    brio_page_place at = brio_column_locate(column, place);
    return smaller(at.length - at.offset, column->count - place);
}

static bool left_out(const query *asked, brio_entity entity) {
    for (size_t i = 0; i < asked->without_count; i++) {
        if (brio_column_find(asked->without[i], entity) != 0) return true;
    }
    return entity.bits == 0;
}

/* Whether `count` places of two columns hold the same entities. Comparing them takes as long as a light visit does, so
 * the answer is kept while it runs on from the columns' starts. */
static bool same_entities(const brio_column *leader, size_t place, brio_column *other, size_t other_place,
                          size_t count) {
    uint64_t removals = leader->removals + other->removals;
    if (other->aligned.leader != leader || other->aligned.removals != removals) {
        other->aligned.leader = leader;
        other->aligned.removals = removals;
        other->aligned.length = 0;
    }
    bool level = place == other_place;
    if (level && place + count <= other->aligned.length) return true;
    const brio_entity *ours = brio_column_entity(leader, place), *theirs = brio_column_entity(other, other_place);
    if (ours[count - 1].bits != theirs[count - 1].bits || memcmp(ours, theirs, count * sizeof *ours) != 0) return false;
    if (level && place <= other->aligned.length) other->aligned.length = place + count;
    return true;
}

/* The longest batch that starts at `place`. It is empty if the entity there does not match. */
static void find_batch(const query *asked, size_t place, size_t end, brio_batch *batch) {
    const brio_column *first = asked->with[0];
    const brio_entity *entities = batch->entities = brio_column_entity(first, place), *others[BRIO_MAX_QUERY];
    size_t most = smaller(rest_of_page(first, place), end - place), places[BRIO_MAX_QUERY];
    batch->values[0] = brio_column_value(first, place);
    batch->count = 0;
    for (size_t i = 1; i < asked->with_count; i++) {
        size_t found = brio_column_find(asked->with[i], entities[0]);
        if (found == 0) return;
        places[i] = found - 1;
        others[i] = brio_column_entity(asked->with[i], found - 1);
        batch->values[i] = brio_column_value(asked->with[i], found - 1);
        most = smaller(most, rest_of_page(asked->with[i], found - 1));
    }
    /* The common case, in which all were attached together, is settled by strides. They start short, or a batch that
     * one component ends early would cost a comparison of the others' whole pages. */
    bool alike = asked->without_count == 0 && first->hole_count == 0;
    while (alike && batch->count < most) {
        size_t done = batch->count, stride = smaller(done + FIRST_STRIDE, most - done);
        for (size_t i = 1; alike && i < asked->with_count; i++) {
            alike = same_entities(first, place + done, asked->with[i], places[i] + done, stride);
        }
        if (alike) batch->count += stride;
    }
    for (; batch->count < most; batch->count++) {
        if (left_out(asked, entities[batch->count])) return;
        for (size_t i = 1; i < asked->with_count; i++) {
            if (others[i][batch->count].bits != entities[batch->count].bits) return;
        }
    }
}

brio_result brio_query(brio_world *world, const brio_query_desc *desc, brio_error *error) {
    brio_query_desc given;
    query asked = {0};
    BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "query", error));
    BRIO_TRY(brio_within(error, find_columns(world, given.with, asked.with, &asked.with_count, error), "query"));
    BRIO_TRY(
        brio_within(error, find_columns(world, given.without, asked.without, &asked.without_count, error), "query"));
    if (asked.with_count == 0) return BRIO_INVALID(error, "query: `with` needs at least one component");
    if (!given.visit) return BRIO_INVALID(error, "query: visit is NULL");

    brio_result result = BRIO_OK;
    world->querying++;
    for (size_t place = 0, end = asked.with[0]->count; result == BRIO_OK && place < end;) {
        brio_batch batch = {.world = world};
        find_batch(&asked, place, end, &batch);
        place += batch.count > 0 ? batch.count : 1;
        if (batch.count > 0) result = given.visit(given.user, &batch, error);
    }
    if (--world->querying == 0) brio_close_holes(world);
    return result;
}
