/* A function's history is a list of spans, each with a parabola through its values at the start, the middle and the
 * end. A tick is one span, unless a fourth value shows that the parabola does not fit: then it is halved, and so on,
 * which finds a jump. Values at the ends and middles of ticks are exact, and integrals ask only for those. */
#include "world/property/history.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"
#include "base/value.h"
#include "world/property/borrowed.h"

#include <math.h>
#include <string.h>

#define TOLERANCE 1e-4 /* of the change within a tick */
#define PROBE 0.3      /* of a span; no halving leads there */
enum {
    MAX_HALVINGS = 16,
    MAX_FORKS = 3, /* halvings after which neither half fits; noise would fork without end */
    MAX_NUMBERS = 8
};

/* The three cells lie behind it, and own their blocks. It covers (start, end]. */
typedef struct span {
    double start, end;
    bool fits;
} span;

typedef struct span_list {
    unsigned char *bytes;
    size_t count, capacity;
} span_list;

struct brio_history {
    span_list recorded;
    /* A tick that is not recorded yet, made in the same way, for a reader that keeps what it gets. */
    span_list preview;
    double preview_tick;
    uint64_t preview_changes;
};

/* A span that is being made. Its cells own their blocks too. */
typedef struct draft {
    span head;
    brio_cell cells[3];
} draft;

typedef struct recorder {
    brio_binding *binding;
    span_list *list;
    double tolerance;
} recorder;

static size_t cell_stride(const brio_binding *binding) {
    return (brio_cell_size(binding->field->property->type) + 7) / 8 * 8;
}

static size_t span_stride(const brio_binding *binding) {
    return sizeof(span) + 3 * cell_stride(binding);
}

static span *span_at(const brio_binding *binding, const span_list *list, size_t index) {
    return (span *)(list->bytes + index * span_stride(binding));
}

static void *cell_of(const brio_binding *binding, span *owner, size_t index) {
    return (unsigned char *)(owner + 1) + index * cell_stride(binding);
}

static void release_cell(const brio_binding *binding, const void *cell) {
    brio_cell_release(binding->field->property, cell, &binding->world->allocator);
}

static void remove_spans(const brio_binding *binding, span_list *list, size_t first, size_t count) {
    if (count == 0) return;
    for (size_t i = 0; i < 3 * count; i++)
        release_cell(binding, cell_of(binding, span_at(binding, list, first + i / 3), i % 3));
    list->count -= count;
    memmove(span_at(binding, list, first), span_at(binding, list, first + count),
            (list->count - first) * span_stride(binding));
}

/* The first that ends at `time` or later. */
static size_t find_span(const brio_binding *binding, const span_list *list, double time) {
    size_t at = 0;
    for (size_t end = list->count; at < end;) {
        size_t middle = at + (end - at) / 2;
        if (span_at(binding, list, middle)->end + BRIO_INSTANT < time) {
            at = middle + 1;
        } else {
            end = middle;
        }
    }
    return at;
}

/* How many numbers of a cell can be interpolated: none of a flag, a word or a string. */
static size_t numbers_of(const brio_property *property, const void *cell, double numbers[MAX_NUMBERS]) {
    if (property->type == BRIO_TYPE_SPREAD) {
        const brio_range *range = &((const brio_spread *)cell)->range;
        for (size_t i = 0; i < 4; i++) numbers[i] = (double)range->low[i], numbers[4 + i] = (double)range->high[i];
        return MAX_NUMBERS;
    }
    brio_value value = brio_cell_read(property, cell);
    return value.type == BRIO_TYPE_FLAG ? 0 : brio_value_numbers(&value, numbers);
}

/* The numbers at a fraction of the way through three cells; 0 unless all have some. */
static size_t parabola(const brio_property *property, const void *const cells[3], double fraction,
                       double numbers[MAX_NUMBERS]) {
    double start[MAX_NUMBERS], middle[MAX_NUMBERS], end[MAX_NUMBERS], x = 2 * fraction - 1;
    size_t count = numbers_of(property, cells[0], start);
    if (numbers_of(property, cells[1], middle) != count || numbers_of(property, cells[2], end) != count) return 0;
    for (size_t i = 0; i < count; i++) {
        double bend = (end[i] - middle[i]) + (start[i] - middle[i]);
        numbers[i] = middle[i] + x * ((end[i] - start[i]) + x * bend) / 2;
    }
    return count;
}

static void interpolate(const brio_property *property, const void *const cells[3], double fraction, void *cell) {
    double numbers[MAX_NUMBERS] = {0}, low[MAX_NUMBERS], high[MAX_NUMBERS], middle[MAX_NUMBERS];
    if (parabola(property, cells, fraction, numbers) == 0) return;
    if (property->type != BRIO_TYPE_SPREAD) {
        brio_type type = brio_plain_type(property);
        for (size_t i = 0; i < 4 && type == BRIO_TYPE_COLOR; i++) numbers[i] = brio_clamp(numbers[i], 0, 1);
        (void)brio_cell_write(property, brio_value_from_numbers(type, numbers), true, cell, NULL);
        return;
    }
    /* A spread is not clamped when it is written, so it stays between values that have passed its rules. */
    numbers_of(property, cells[0], low);
    numbers_of(property, cells[1], middle);
    numbers_of(property, cells[2], high);
    brio_range *range = &((brio_spread *)cell)->range;
    for (size_t i = 0; i < MAX_NUMBERS; i++) {
        double least = brio_min(brio_min(low[i], high[i]), middle[i]);
        double most = brio_max(brio_max(low[i], high[i]), middle[i]);
        (i < 4 ? range->low : range->high)[i % 4] = (float)brio_clamp(numbers[i], least, most);
    }
}

static void read_span(const brio_binding *binding, span *found, double time, void *cell) {
    const brio_property *property = binding->field->property;
    const void *const cells[] = {cell_of(binding, found, 0), cell_of(binding, found, 1), cell_of(binding, found, 2)};
    double middle = (found->start + found->end) / 2;
    bool exact = fabs(time - middle) <= BRIO_INSTANT || time + BRIO_INSTANT >= found->end;
    memcpy(cell, cells[time <= middle + BRIO_INSTANT ? 1 : 2], brio_cell_size(property->type));
    if (found->fits && !exact) interpolate(property, cells, (time - found->start) / (found->end - found->start), cell);
}

/* On failure the cell owns nothing. */
static brio_result take(brio_binding *binding, double time, brio_cell *cell, brio_error *error) {
    brio_result result = brio_binding_evaluate(binding, time, cell, error);
    if (result == BRIO_OK) return brio_cell_own(binding->field->property, cell, &binding->world->allocator, error);
    memset(cell, 0, sizeof *cell);
    return result;
}

static brio_result copy_cell(const brio_binding *binding, const brio_cell *from, void *to, brio_error *error) {
    memcpy(to, from, brio_cell_size(binding->field->property->type));
    return brio_cell_own(binding->field->property, to, &binding->world->allocator, error);
}

static void release_draft(const brio_binding *binding, const draft *part) {
    for (size_t i = 0; i < 3; i++) release_cell(binding, &part->cells[i]);
}

static brio_result test_fit(const recorder *job, draft *part, brio_error *error) {
    const brio_property *property = job->binding->field->property;
    const void *const cells[] = {&part->cells[0], &part->cells[1], &part->cells[2]};
    brio_cell probe;
    BRIO_TRY(brio_binding_evaluate(job->binding, brio_lerp(part->head.start, part->head.end, PROBE), &probe, error));
    double expected[MAX_NUMBERS], found[MAX_NUMBERS];
    size_t count = parabola(property, cells, PROBE, expected);
    bool fits = count == 0 || numbers_of(property, &probe, found) == count;
    for (size_t i = 0; i < 3 && count == 0; i++) fits = fits && brio_cell_equal(property, cells[i], &probe);
    double rounding = property->type == BRIO_TYPE_SPREAD || brio_plain_type(property) == BRIO_TYPE_COLOR ? 1e-6 : 1e-11;
    for (size_t i = 0; i < count && fits; i++)
        fits = fabs(found[i] - expected[i]) <= job->tolerance + rounding * fabs(found[i]);
    part->head.fits = fits;
    return BRIO_OK;
}

static brio_result append(const recorder *job, const draft *part, brio_error *error) {
    const brio_binding *binding = job->binding;
    span_list *list = job->list;
    size_t stride = span_stride(binding);
    BRIO_TRY(brio_grow(&binding->world->allocator, &list->bytes, &list->capacity, list->count + 1, stride, error));
    span *added = memset(span_at(binding, list, list->count++), 0, stride);
    *added = part->head;
    for (size_t i = 0; i < 3; i++) BRIO_TRY(copy_cell(binding, &part->cells[i], cell_of(binding, added, i), error));
    return BRIO_OK;
}

static brio_result make_half(const recorder *job, const draft *whole, size_t side, draft *half, brio_error *error) {
    double middle = (whole->head.start + whole->head.end) / 2;
    half->head = side == 0 ? (span){whole->head.start, middle} : (span){middle, whole->head.end};
    BRIO_TRY(copy_cell(job->binding, &whole->cells[side], &half->cells[0], error));
    BRIO_TRY(copy_cell(job->binding, &whole->cells[side + 1], &half->cells[2], error));
    BRIO_TRY(take(job->binding, (half->head.start + half->head.end) / 2, &half->cells[1], error));
    return test_fit(job, half, error);
}

static brio_result refine(const recorder *job, const draft *part, int halvings, int forks, brio_error *error) {
    if (part->head.fits || halvings == MAX_HALVINGS || forks == MAX_FORKS) return append(job, part, error);
    draft halves[2];
    memset(halves, 0, sizeof halves);
    brio_result result = BRIO_OK;
    for (size_t i = 0; i < 2 && result == BRIO_OK; i++) result = make_half(job, part, i, &halves[i], error);
    forks += !halves[0].head.fits && !halves[1].head.fits;
    for (size_t i = 0; i < 2 && result == BRIO_OK; i++) result = refine(job, &halves[i], halvings + 1, forks, error);
    for (size_t i = 0; i < 2; i++) release_draft(job->binding, &halves[i]);
    return result;
}

static double tolerance_of(const brio_property *property, const draft *tick) {
    double middle[MAX_NUMBERS], other[MAX_NUMBERS], change = 0;
    size_t count = numbers_of(property, &tick->cells[1], middle);
    for (size_t side = 0; side < 3; side += 2) {
        if (numbers_of(property, &tick->cells[side], other) != count) continue;
        for (size_t i = 0; i < count; i++) change = brio_max(change, fabs(other[i] - middle[i]));
    }
    return 2 * change * TOLERANCE;
}

static brio_result record_tick(brio_binding *binding, span_list *list, double tick, brio_error *error) {
    brio_world *world = binding->world;
    double rate = world->settings.tick_rate;
    /* The instant at its start belongs to the tick before. */
    const double times[] = {(tick - 1) / rate + 2 * BRIO_INSTANT, (tick - 0.5) / rate, tick / rate};
    draft whole;
    memset(&whole, 0, sizeof whole);
    whole.head = (span){(tick - 1) / rate, tick / rate};
    size_t count = list->count, mark = world->borrowed.count;
    int caching = world->caching;
    double open = world->drawing.shutter.open;
    world->caching = 0;
    world->drawing.shutter.open = 0;
    brio_error failure;
    brio_result result = BRIO_OK;
    for (size_t i = 0; i < 3 && result == BRIO_OK; i++) result = take(binding, times[i], &whole.cells[i], &failure);
    recorder job = {binding, list, result == BRIO_OK ? tolerance_of(binding->field->property, &whole) : 0};
    if (result == BRIO_OK) result = test_fit(&job, &whole, &failure);
    /* An outline or a paint that moves fits nowhere, and is dear to make, so it forks once less. */
    int forks = brio_cell_counted(binding->field->property, &whole.cells[1]).type != BRIO_TYPE_NONE;
    if (result == BRIO_OK) result = refine(&job, &whole, 0, forks, &failure);
    brio_return_borrowed(world, mark);
    release_draft(binding, &whole);
    world->caching = caching;
    world->drawing.shutter.open = open;
    if (result != BRIO_OK) remove_spans(binding, list, count, list->count - count);
    return result == BRIO_ERROR_MEMORY ? BRIO_NO_MEMORY(error) : BRIO_OK;
}

static brio_result open_history(brio_binding *binding, brio_error *error) {
    if (!binding->history) binding->history = brio_allocate(&binding->world->allocator, 1, sizeof *binding->history);
    return binding->history ? BRIO_OK : BRIO_NO_MEMORY(error);
}

bool brio_history_is_empty(const brio_binding *binding) {
    return !binding->history || binding->history->recorded.count == 0;
}

brio_result brio_history_record(brio_binding *binding, double first, double last, brio_error *error) {
    BRIO_TRY(open_history(binding, error));
    span_list *list = &binding->history->recorded;
    if (list->count > 0) {
        double end = span_at(binding, list, list->count - 1)->end;
        first = brio_max(first, floor(end * binding->world->settings.tick_rate + 0.5));
    }
    for (int64_t tick = (int64_t)first + 1; tick <= (int64_t)last; tick++)
        BRIO_TRY(record_tick(binding, list, (double)tick, error));
    return BRIO_OK;
}

static bool read_list(const brio_binding *binding, const span_list *list, double time, void *cell) {
    size_t index = find_span(binding, list, time);
    if (index == list->count || span_at(binding, list, index)->start + BRIO_INSTANT >= time) return false;
    read_span(binding, span_at(binding, list, index), time, cell);
    return true;
}

/* A birth or a sum must get the same bits before its tick is recorded as after. */
static brio_result read_preview(brio_binding *binding, double time, void *cell, bool *found, brio_error *error) {
    const brio_world *world = binding->world;
    double tick = ceil((time - BRIO_INSTANT) * world->settings.tick_rate);
    /* While scripts run, their tick is not settled, and what is kept of it is dropped when they finish. */
    if (world->in_scripts && tick >= world->tick) return BRIO_OK;
    double rate = world->settings.tick_rate;
    if (time == tick / rate || time == (tick - 0.5) / rate) return BRIO_OK;
    BRIO_TRY(open_history(binding, error));
    brio_history *history = binding->history;
    if (history->preview_tick != tick || history->preview_changes != world->changes || world->in_scripts) {
        remove_spans(binding, &history->preview, 0, history->preview.count);
        history->preview_changes = 0;
        BRIO_TRY(record_tick(binding, &history->preview, tick, error));
        history->preview_tick = tick;
        history->preview_changes = world->changes;
    }
    *found = read_list(binding, &history->preview, time, cell);
    return BRIO_OK;
}

brio_result brio_history_read(brio_binding *binding, double time, void *cell, bool *found, brio_error *error) {
    const brio_world *world = binding->world;
    bool recorded = binding->history && time - BRIO_INSTANT <= world->recorded_tick / world->settings.tick_rate;
    *found = recorded && read_list(binding, &binding->history->recorded, time, cell);
    if (*found || world->caching == 0 || binding->busy) return BRIO_OK;
    return read_preview(binding, time, cell, found, error);
}

void brio_history_prune(brio_binding *binding, double cut) {
    if (brio_history_is_empty(binding)) return;
    span_list *list = &binding->history->recorded;
    if (span_at(binding, list, list->count / 4)->end >= cut) return; /* or a long list would be moved on every tick */
    remove_spans(binding, list, 0, find_span(binding, list, cut));
    binding->world->last_live_tick = binding->world->tick;
}

void brio_history_release(brio_binding *binding) {
    if (!binding->history) return;
    span_list *lists[] = {&binding->history->recorded, &binding->history->preview};
    for (size_t i = 0; i < BRIO_COUNT(lists); i++) {
        remove_spans(binding, lists[i], 0, lists[i]->count);
        brio_free(&binding->world->allocator, lists[i]->bytes);
    }
    brio_free(&binding->world->allocator, binding->history);
}
