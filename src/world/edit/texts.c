/* Splitting a text into pieces, and taking its outline. */
#include <brio/text_node.h>

#include "base/error.h"
#include "world/edit/edit.h"
#include "world/entity/cell.h"
#include "world/kinds/text.h"
#include "world/pose/figure.h"
#include "world/property/borrowed.h"
#include "world/property/clock.h"

static brio_result refuse_kind(const brio_record *record, brio_error *error) {
    return BRIO_INVALID(error, "it takes a text or a piece of one, and this is a %s", record->class->kind.name);
}

/* Its value as it was last set. */
static brio_value constant_of(const brio_record *record, const char *name) {
    const brio_field *field = brio_kind_field(&record->class->kind, name);
    return brio_cell_read(field->property, brio_record_cell(record, field));
}

static brio_text_unit unit_of(const brio_record *record, const char *name) {
    return (brio_text_unit) * (const int32_t *)brio_record_cell(record, brio_kind_field(&record->class->kind, name));
}

static bool is_piece_of(const brio_record *child, const brio_record *whole) {
    return brio_record_is(child, &brio_text_piece_kind) && child->died == HUGE_VAL &&
           constant_of(child, "of").as.entity.bits == whole->entity.bits && !constant_of(child, "solid").as.flag;
}

static brio_result add_piece(brio_world *world, const brio_split_desc *desc, brio_entity whole, size_t index,
                             brio_error *error) {
    brio_setting settings[] = {{"parent", BRIO_ENTITY(whole)},
                               {"of", BRIO_ENTITY(whole)},
                               {"unit", BRIO_STRING(brio_unit_words[desc->unit])},
                               {"index", BRIO_NUMBER((double)index + 1)},
                               {"source", {desc->source ? BRIO_TYPE_STRING : BRIO_TYPE_NONE, {.string = desc->source}}},
                               {"solid", BRIO_FLAG(true)}};
    const size_t last = BRIO_COUNT(settings) - 1;
    if (!desc->clip) return brio_spawn(world, "text_piece", settings, last, NULL, error);
    brio_entity mask;
    BRIO_TRY(brio_spawn(world, "text_piece", settings, last + 1, &mask, error));
    settings[last] = (brio_setting){"mask.node", BRIO_ENTITY(mask)};
    return brio_spawn(world, "text_piece", settings, last + 1, NULL, error);
}

static brio_result add_pieces(brio_world *world, const brio_split_desc *desc, brio_record *whole, size_t *total,
                              brio_error *error) {
    size_t count;
    BRIO_TRY(brio_count_pieces(world, whole, brio_world_now(world), desc->unit, &count, error));
    *total += count;
    if (*total > BRIO_MAX_TEXT_PIECES)
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "it would make more pieces than the limit of %d",
                         BRIO_MAX_TEXT_PIECES);
    const brio_record *last = whole->last_child;
    brio_result result = BRIO_OK;
    for (size_t i = 0; i < count && result == BRIO_OK; i++) result = add_piece(world, desc, whole->entity, i, error);
    if (result == BRIO_OK) {
        result = brio_set(world, whole->entity,
                          BRIO_SETTINGS({"pieces.unit", BRIO_STRING(brio_unit_words[desc->unit])},
                                        {"pieces.count", BRIO_NUMBER((double)count)}),
                          error);
    }
    for (brio_record *child = whole->last_child, *before; result != BRIO_OK && child != last; child = before) {
        before = child->previous;
        (void)brio_destroy(world, child->entity, NULL);
    }
    return result;
}

static brio_result split(brio_world *world, const brio_split_desc *desc, brio_record *whole, size_t *total,
                         brio_error *error) {
    if (constant_of(whole, "pieces.count").as.number == 0) return add_pieces(world, desc, whole, total, error);
    const brio_text_unit had = unit_of(whole, "pieces.unit");
    if (had < desc->unit) {
        return BRIO_INVALID(error, "it is split into %s already; split it into %s first", brio_unit_words[had],
                            brio_unit_words[desc->unit]);
    }
    for (brio_record *child = whole->first_child; child && had > desc->unit; child = child->next) {
        if (is_piece_of(child, whole)) BRIO_TRY(split(world, desc, child, total, error));
    }
    return BRIO_OK;
}

static brio_result list_pieces(const brio_split_desc *desc, const brio_record *whole, brio_error *error) {
    for (const brio_record *child = whole->first_child; child; child = child->next) {
        if (!is_piece_of(child, whole)) continue;
        BRIO_TRY(unit_of(child, "unit") == desc->unit ? desc->visit(desc->user, child->entity, error)
                                                      : list_pieces(desc, child, error));
    }
    return BRIO_OK;
}

static brio_result split_text(brio_world *world, const brio_split_desc *desc, brio_error *error) {
    brio_record *record;
    BRIO_TRY(brio_check_writable(world, error));
    BRIO_TRY(brio_find_record(world, desc->text, &record, error));
    BRIO_TRY(brio_check_range("unit", desc->unit, BRIO_TEXT_LETTERS, BRIO_TEXT_LINES, error));
    if (!brio_has_letters(record)) return refuse_kind(record, error);
    if (brio_record_is(record, &brio_text_piece_kind) && unit_of(record, "unit") <= desc->unit) {
        return BRIO_INVALID(error, "one of a text's %s cannot be split into %s",
                            brio_unit_words[unit_of(record, "unit")], brio_unit_words[desc->unit]);
    }
    size_t total = 0;
    BRIO_TRY(split(world, desc, record, &total, error));
    return desc->visit ? list_pieces(desc, record, error) : BRIO_OK;
}

brio_result brio_text_split(brio_world *world, const brio_split_desc *desc, brio_error *error) {
    brio_split_desc given;
    BRIO_TRY(brio_read_desc(&given, sizeof given, desc, "split", error));
    brio_result result = split_text(world, &given, error);
    return result == BRIO_ERROR_SCRIPT ? result : brio_within(error, result, "split");
}

brio_result brio_text_outline_of(brio_world *world, brio_entity text, double time, brio_outline **out,
                                 brio_error *error) {
    *out = NULL;
    brio_record *record;
    time = brio_asked_time(world, time);
    BRIO_TRY(brio_find_readable(world, text, time, &record, error));
    if (!brio_has_letters(record)) return refuse_kind(record, error);
    brio_figure figure;
    size_t mark = world->borrowed.count;
    world->reading++;
    brio_result result = brio_sample_letters(world, record, time, &figure, error);
    world->reading--;
    brio_return_borrowed(world, mark);
    BRIO_TRY(result);
    return brio_figure_outline(&figure, &world->allocator, out, error);
}
