/* The nodes' quads that may have seams are noted as they are drawn. Each section of a layer closes its own as it ends,
 * since what lies in another is filtered, masked or faded apart. */
#include "draw/seams.h"

#include "base/error.h"
#include "base/memory.h"
#include "draw/mark.h"
#include "world/render/render.h"

#define SECTION UINT32_MAX /* among the neighbours, where one begins */

static brio_result note(brio_world *world, uint32_t place, brio_error *error) {
    brio_drawing *drawing = &world->drawing;
    if (drawing->neighbour_count == drawing->neighbour_capacity) {
        BRIO_TRY(brio_grow(&world->allocator, &drawing->neighbours, &drawing->neighbour_capacity,
                           drawing->neighbour_count + 1, sizeof place, error));
    }
    drawing->neighbours[drawing->neighbour_count++] = place;
    return BRIO_OK;
}

brio_result brio_begin_section(brio_world *world, brio_error *error) {
    return note(world, SECTION, error);
}

brio_result brio_note_neighbours(brio_world *world, const brio_draw_list *list, size_t first, brio_error *error) {
    for (size_t i = first; i < list->count && !brio_quad_mark(&list->quads[i]); i++) {
        if (brio_may_have_seams(&list->quads[i])) BRIO_TRY(note(world, (uint32_t)i, error));
    }
    return BRIO_OK;
}

static size_t moved_place(brio_insertions inserted, size_t place) {
    size_t low = 0, high = inserted.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (inserted.places[middle] < place) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return place + low;
}

/* An inserted quad belongs to the node that it comes before. Reports are in the order of their ends. */
static void move_reports(const brio_drawing *drawing, brio_insertions inserted) {
    for (size_t i = drawing->report_count; inserted.count > 0 && i-- > 0;) {
        brio_drawn *report = &drawing->reports[i];
        const size_t end = report->first + report->count;
        if (end <= inserted.places[0]) return;
        report->first = moved_place(inserted, report->first);
        report->count = moved_place(inserted, end) - report->first;
    }
}

brio_result brio_end_section(brio_world *world, brio_draw_list *list, brio_error *error) {
    brio_drawing *drawing = &world->drawing;
    const size_t end = drawing->neighbour_count;
    while (drawing->neighbours[--drawing->neighbour_count] != SECTION) continue;
    const size_t first = drawing->neighbour_count + 1;
    const brio_neighbours neighbours = {drawing->neighbours + first, end - first, drawing->pass->snaps};
    brio_insertions inserted;
    BRIO_TRY(brio_close_seams(list, neighbours, &inserted, error));
    move_reports(drawing, inserted);
    return BRIO_OK;
}
