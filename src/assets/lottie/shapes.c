/* A shape layer's items. A style draws all the paths that come before it in its group, those of inner groups too, and a
 * modifier changes those paths for every style. So the items are first read forwards, for the paths, and then
 * backwards, for the parts, since earlier ones lie in front. */
#include "assets/lottie/reader.h"
#include "base/memory.h"

enum { MAX_COPIES = 10000, EXPRESSION_SAMPLES = 1000 };

typedef struct item_node item_node;

/* A group, a repeater, one of its copies, or a style. */
struct item_node {
    const json_t *json;
    item_node *parent, *last_child, *previous;
    lottie_pose *pose;
    const json_t *transform;
    size_t first_path, end_path; /* a style's */
    bool is_style, in_front;     /* a repeater's later copies lie in front */
    int depth;
};

/* The paths so far, each as the last modifier left it, in the space of its own group. */
typedef struct collector {
    lottie_reader *reader;
    lottie_geometry **paths;
    const item_node **groups;
    size_t count, path_capacity, group_capacity;
} collector;

static void add_path(collector *self, lottie_geometry *path, const item_node *group) {
    brio_importer *importer = self->reader->importer;
    brio_error error;
    brio_result result =
        brio_grow(importer->allocator, &self->paths, &self->path_capacity, self->count + 1, sizeof(void *), &error);
    if (result == BRIO_OK)
        result = brio_grow(importer->allocator, &self->groups, &self->group_capacity, self->count + 1, sizeof(void *),
                           &error);
    if (!brio_import_check(importer, result, &error)) return;
    self->paths[self->count] = path;
    self->groups[self->count++] = group;
}

/* Some of the paths as one, in the space of a group that they lie in. */
static lottie_geometry *gather(collector *self, size_t first, size_t end, const item_node *group, int mode) {
    lottie_reader *reader = self->reader;
    lottie_geometry **moved = brio_import_allocate(reader->importer, end - first, sizeof(lottie_geometry *));
    for (size_t i = first; i < end && brio_lottie_spend(reader, 1); i++) {
        moved[i - first] = self->paths[i];
        for (const item_node *each = self->groups[i]; each != group; each = each->parent)
            moved[i - first] = brio_lottie_moved(reader, moved[i - first], each->pose);
    }
    return reader->importer->result == BRIO_OK ? brio_lottie_merged(reader, moved, end - first, mode) : NULL;
}

static item_node *add_node(collector *self, item_node *parent, const json_t *json) {
    brio_importer *importer = self->reader->importer;
    if (parent->depth >= BRIO_MAX_PART_DEPTH)
        brio_import_fail(importer, BRIO_ERROR_LIMIT, "it is nested deeper than the limit of %d", BRIO_MAX_PART_DEPTH);
    item_node *node = brio_lottie_spend(self->reader, 10) ? brio_import_allocate(importer, 1, sizeof *node) : NULL;
    if (!node) return NULL;
    *node = (item_node){json, parent, .previous = parent->last_child, .depth = parent->depth + 1};
    return parent->last_child = node;
}

static void collect(collector *self, item_node *group, const json_t *items, size_t end);

static double most_copies(lottie_reader *reader, lottie_track *copies) {
    if (!copies->expression) return brio_lottie_most(copies);
    const double from = brio_lottie_member(reader->layer, "ip", 0), to = brio_lottie_member(reader->layer, "op", 0);
    double most = 0;
    for (int i = 0; i <= EXPRESSION_SAMPLES && brio_lottie_spend(reader, 10); i++)
        most = brio_max(most, brio_lottie_number(copies, brio_lerp(from, to, (double)i / EXPRESSION_SAMPLES), 0));
    return most;
}

/* Each copy is a group of all the items before the repeater. */
static void collect_copies(collector *self, item_node *group, const json_t *items, size_t end) {
    lottie_reader *reader = self->reader;
    const json_t *item = json_array_get(items, end), *transform = member(item, "tr");
    item_node *repeater = add_node(self, group, item);
    lottie_track *copies = brio_lottie_track(reader, item, "c"), *offset = brio_lottie_track(reader, item, "o");
    const lottie_pose *step = brio_lottie_pose(reader, transform, false);
    if (!step || !copies) return;
    repeater->in_front = whole_of(item, "m", 1) == 2;
    double most = most_copies(reader, copies);
    if (most > MAX_COPIES)
        brio_import_fail(reader->importer, BRIO_ERROR_LIMIT, "a repeater makes more than the limit of %d copies",
                         MAX_COPIES);
    for (int index = 0; index < most; index++) {
        item_node *copy = add_node(self, repeater, NULL);
        lottie_pose *pose = brio_import_allocate(reader->importer, 1, sizeof *pose);
        if (!pose) return;
        *pose = *step;
        pose->copies = copies, pose->offset = offset, pose->copy = index;
        pose->moves |= copies->moves || track_moves(offset);
        copy->pose = pose, copy->transform = transform;
        collect(self, copy, items, end);
    }
}

static void collect_group(collector *self, item_node *parent, const json_t *item) {
    item_node *group = add_node(self, parent, item);
    const json_t *items = member(item, "it");
    for (size_t i = json_array_size(items); group && !group->transform && i-- > 0;) {
        if (has_string(json_array_get(items, i), "ty", "tr")) group->transform = json_array_get(items, i);
    }
    if (!group) return;
    if (group->transform) group->pose = brio_lottie_pose(self->reader, group->transform, false);
    collect(self, group, items, json_array_size(items));
}

static bool is_one_of(const json_t *item, const char *types) {
    const char *type = brio_lottie_string(item, "ty");
    for (; *types && *type; types += 2 + (types[2] == ' ')) {
        if (type[0] == types[0] && type[1] == types[1] && !type[2]) return true;
    }
    return false;
}

/* `first` is the first of the group's paths. */
static void collect_item(collector *self, item_node *group, const json_t *item, size_t first) {
    lottie_reader *reader = self->reader;
    if (is_one_of(item, "gr")) {
        collect_group(self, group, item);
    } else if (is_one_of(item, "sh rc el sr")) {
        add_path(self, brio_lottie_figure(reader, item), group);
    } else if (is_one_of(item, "fl st gf gs")) {
        bool enabled = brio_lottie_member(item, "fillEnabled", 1) != 0;
        item_node *style = self->count > first && enabled ? add_node(self, group, item) : NULL;
        if (style) style->is_style = true, style->first_path = first, style->end_path = self->count;
    } else if (is_one_of(item, "mm")) { /* it takes the place of the paths and the styles before it */
        if (self->count == first) return;
        lottie_geometry *merged = gather(self, first, self->count, group, whole_of(item, "mm", 1));
        group->last_child = NULL;
        self->count = first;
        add_path(self, merged, group);
    } else if (!is_one_of(item, "tr no") &&
               !brio_lottie_modify(reader, item, self->paths ? self->paths + first : NULL, self->count - first)) {
        brio_import_warn(reader->importer, "the shape \"%.60s\" of the type \"%.10s\" is left out",
                         brio_lottie_string(item, "nm"), brio_lottie_string(item, "ty"));
    }
}

static void collect(collector *self, item_node *group, const json_t *items, size_t end) {
    size_t start = end, first = self->count;
    for (; start > 0 && brio_lottie_spend(self->reader, 1); start--) {
        const json_t *item = json_array_get(items, start - 1);
        if (is_one_of(item, "rp") && !flag_of(item, "hd")) break;
    }
    if (start > 0 && self->reader->importer->result == BRIO_OK) collect_copies(self, group, items, start - 1);
    for (size_t i = start; i < end && self->reader->importer->result == BRIO_OK; i++) {
        const json_t *item = json_array_get(items, i);
        if (!flag_of(item, "hd")) collect_item(self, group, item, first);
    }
}

typedef struct copy_fade {
    lottie_track *copies, *first, *last;
} copy_fade;

static brio_result read_fade(lottie_source *source, double frame, brio_value *out, brio_error *error) {
    const copy_fade *fade = source->object;
    const double count = ceil(brio_lottie_number(fade->copies, frame, 0)), index = source->which;
    const double percent = brio_lerp(brio_lottie_number(fade->first, frame, 100),
                                     brio_lottie_number(fade->last, frame, 100), count > 1 ? index / (count - 1) : 0);
    (void)error;
    *out = (brio_value)BRIO_NUMBER(index < count ? brio_clamp(percent / 100, 0, 1) : 0);
    return BRIO_OK;
}

static void bind_fade(lottie_reader *reader, uint32_t part, const item_node *copy) {
    copy_fade *fade = brio_import_allocate(reader->importer, 1, sizeof *fade);
    if (!fade) return;
    fade->copies = copy->pose->copies;
    fade->first = brio_lottie_track(reader, copy->transform, "so");
    fade->last = brio_lottie_track(reader, copy->transform, "eo");
    brio_lottie_bind(reader, part, "opacity", (lottie_source){read_fade, fade, copy->pose->copy},
                     fade->copies->moves || track_moves(fade->first) || track_moves(fade->last));
}

static item_node *reversed(item_node *node) {
    item_node *before = NULL;
    for (item_node *next; node; before = node, node = next) next = node->previous, node->previous = before;
    return before;
}

static void make_parts(collector *self, uint32_t parent, item_node *group) {
    lottie_reader *reader = self->reader;
    const item_node *last_style = NULL;
    lottie_geometry *paths = NULL;
    item_node *node = group->in_front ? reversed(group->last_child) : group->last_child;
    for (; node && reader->importer->result == BRIO_OK; node = node->previous) {
        if (!node->is_style && !node->last_child) continue;
        uint32_t part = brio_import_part(reader->importer, node->is_style ? "shape" : "group", parent,
                                         brio_lottie_string(node->json, "nm"));
        if (node->is_style) {
            if (!last_style || last_style->end_path != node->end_path)
                paths = gather(self, node->first_path, node->end_path, group, 1);
            last_style = node;
            brio_lottie_style(reader, part, node->json, paths);
            continue;
        }
        brio_lottie_bind_pose(reader, part, node->pose);
        if (node->json) brio_lottie_bind_opacity(reader, part, brio_lottie_track(reader, node->transform, "o"));
        if (!node->json && node->pose) bind_fade(reader, part, node);
        brio_lottie_set_blend(reader, part, node->json);
        make_parts(self, part, node);
    }
}

lottie_geometry *brio_lottie_shapes(lottie_reader *reader, uint32_t part, const json_t *items) {
    collector self = {reader};
    item_node top = {0};
    collect(&self, &top, items, json_array_size(items));
    if (part) make_parts(&self, part, &top);
    lottie_geometry *all = part ? NULL : gather(&self, 0, self.count, &top, 1);
    brio_free(reader->importer->allocator, self.paths);
    brio_free(reader->importer->allocator, self.groups);
    return all;
}
