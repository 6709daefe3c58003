/* A layer's masks, as one picture whose brightness says how much of the layer shows: white shapes add to it, black ones
 * take away, and blend modes do the rest. */
#include "assets/lottie/reader.h"
#include "vector/outline.h"

#define FEATHER_DEVIATION 0.38 /* of the feather's width */
#define FAR 8000               /* units round the layer's origin that an inverted mask reaches */

/* Its first letter: add, subtract, intersect, lighten, darken or f for difference; 0 for one that does nothing. */
static char mode_of(const json_t *mask) {
    const char *mode = member(mask, "mode") ? brio_lottie_string(mask, "mode") : "i";
    return *mode && strchr("asildf", *mode) ? *mode : '\0';
}

static size_t count_masks(const lottie_reader *reader, const json_t **first) {
    const json_t *list = member(reader->layer, "masksProperties");
    size_t count = 0;
    for (size_t i = json_array_size(list); i-- > 0;) {
        if (mode_of(json_array_get(list, i))) *first = json_array_get(list, i), count++;
    }
    return count;
}

bool brio_lottie_has_masks(const lottie_reader *reader) {
    const json_t *first;
    return count_masks(reader, &first) > 0;
}

static brio_result make_everything(lottie_geometry *self, double frame, brio_outline **out, brio_error *error) {
    (void)frame;
    return brio_outline_rect(self->allocator, (brio_rect){-FAR, -FAR, 2 * FAR, 2 * FAR}, NULL, out, error);
}

typedef struct feather {
    lottie_track *width;
    lottie_timeline *timeline;
} feather;

static void animate_feather(void *user, double frame, brio_filter_desc *desc) {
    const feather *self = user;
    const brio_vec2 width = brio_lottie_pair(self->width, brio_lottie_local_frame(self->timeline, frame), 0);
    desc->blur.x = (float)brio_clamp(width.x * FEATHER_DEVIATION, 0, 1e4);
    desc->blur.y = (float)brio_clamp(width.y * FEATHER_DEVIATION, 0, 1e4);
}

/* What lies inside the mask, or outside it; without a mask, everything. */
static uint32_t add_shape(lottie_reader *reader, uint32_t parent, const json_t *mask, bool outside, float level) {
    brio_importer *importer = reader->importer;
    uint32_t part = brio_import_part(importer, "shape", parent, brio_lottie_string(mask, "nm"));
    lottie_geometry *paths[2];
    size_t count = 0;
    if (mask) {
        lottie_geometry *path = brio_lottie_path(reader, mask, "pt", true);
        paths[count++] = brio_lottie_expanded(reader, path, brio_lottie_track(reader, mask, "x"));
    }
    if (outside) paths[count++] = brio_lottie_geometry(reader, (lottie_geometry){make_everything});
    if (outside) BRIO_IMPORT_SET(importer, part, "fill_rule", BRIO_STRING("evenodd"));
    brio_lottie_bind_outline(reader, part, brio_lottie_merged(reader, paths, count, 1));
    BRIO_IMPORT_SET(importer, part, "color", BRIO_COLOR(level, level, level, 1));
    lottie_track *width = brio_lottie_track(reader, mask, "f");
    feather *soft = width ? brio_import_allocate(importer, 1, sizeof *soft) : NULL;
    if (soft) *soft = (feather){width, reader->timeline};
    if (soft) brio_import_filter(importer, part, &(brio_part_filter){{BRIO_FILTER_BLUR}, animate_feather, soft});
    return part;
}

/* The mask's opacity as a grey, or with `which` what is left of it as an opacity. */
static brio_result read_level(lottie_source *source, double frame, brio_value *out, brio_error *error) {
    float level = (float)brio_clamp(brio_lottie_number(source->object, frame, 100) / 100, 0, 1);
    (void)error;
    *out = source->which ? (brio_value)BRIO_NUMBER(1 - (double)level) : (brio_value)BRIO_COLOR(level, level, level, 1);
    return BRIO_OK;
}

static void add_mask(lottie_reader *reader, uint32_t group, const json_t *mask) {
    const char mode = mode_of(mask);
    const bool inverted = flag_of(mask, "inv");
    lottie_track *opacity = brio_lottie_track(reader, mask, "o");
    if (mode == 'i' || mode == 'd') (void)add_shape(reader, group, mask, !inverted, 0);
    if ((mode == 'i' || mode == 'd') && !track_differs(opacity, 100)) return;
    uint32_t part = add_shape(reader, group, mask, inverted, mode == 's' || mode == 'i' ? 0 : 1);
    if (mode == 'a' || mode == 's') {
        brio_lottie_bind_opacity(reader, part, opacity);
        return;
    }
    brio_lottie_bind(reader, part, mode == 'i' ? "opacity" : "color", (lottie_source){read_level, opacity, mode == 'i'},
                     track_moves(opacity));
    if (mode != 'i')
        BRIO_IMPORT_SET(reader->importer, part, "blend",
                        BRIO_STRING(mode == 'l'   ? "lighten"
                                    : mode == 'd' ? "darken"
                                                  : "difference"));
}

void brio_lottie_masks(lottie_reader *reader, uint32_t part) {
    brio_importer *importer = reader->importer;
    const json_t *list = member(reader->layer, "masksProperties"), *first = NULL;
    const bool alone = count_masks(reader, &first) == 1, subtracts = mode_of(first) == 's';
    lottie_track *opacity = brio_lottie_track(reader, first, "o");
    if (alone && !(flag_of(first, "inv") && track_differs(opacity, 100))) {
        uint32_t shape = add_shape(reader, part, first, false, 1);
        brio_lottie_bind_opacity(reader, shape, opacity);
        BRIO_IMPORT_SET(importer, part, "mask.invert", BRIO_FLAG(subtracts != flag_of(first, "inv")));
        BRIO_IMPORT_SET(importer, part, "mask.node", BRIO_PART(shape));
        return;
    }
    uint32_t group = brio_import_part(importer, "group", part, NULL);
    bool only_adds = true;
    if (strchr("sid", mode_of(first))) (void)add_shape(reader, group, NULL, true, 1);
    for (size_t i = 0; i < json_array_size(list) && brio_lottie_spend(reader, 1); i++) {
        const char mode = mode_of(json_array_get(list, i));
        if (mode) add_mask(reader, group, json_array_get(list, i));
        only_adds &= !mode || mode == 'a';
    }
    if (!only_adds) BRIO_IMPORT_SET(importer, part, "mask.mode", BRIO_STRING("luma"));
    BRIO_IMPORT_SET(importer, part, "mask.node", BRIO_PART(group));
}
