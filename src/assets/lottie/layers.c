/* A composition's layers. Each is a part, and a layer's parent and its matte are links between siblings. */
#include "assets/lottie/reader.h"
#include "base/strings.h"

#include <stdio.h>

enum { PRECOMPOSITION, SOLID, IMAGE, NOTHING, SHAPES, TEXT, SOUND, CAMERA = 13, LIGHT, DATA };

static void set_box(brio_importer *importer, uint32_t part, double width, double height) {
    BRIO_IMPORT_SET(importer, part, "origin", BRIO_VEC2(0, 0));
    if (width >= 0) BRIO_IMPORT_SET(importer, part, "width", BRIO_NUMBER(width));
    if (height >= 0) BRIO_IMPORT_SET(importer, part, "height", BRIO_NUMBER(height));
}

static json_t *find_asset(lottie_reader *reader) {
    const json_t *id = member(reader->layer, "refId");
    json_t *asset =
        brio_lottie_find(reader, member(reader->root, "assets"), "id", json_string_value(id), number_or(id, 0));
    if (!asset) {
        brio_import_warn(reader->importer, "it is left out, since there is no asset \"%.60s\"",
                         brio_lottie_string(reader->layer, "refId"));
    }
    return asset;
}

static void add_precomposition(lottie_reader *reader, uint32_t part) {
    brio_importer *importer = reader->importer;
    const json_t *layer = reader->layer;
    json_t *asset = find_asset(reader);
    lottie_timeline *outer = reader->timeline, *timeline = brio_import_allocate(importer, 1, sizeof *timeline);
    if (!asset || !timeline) return;
    double stretch = brio_lottie_member(layer, "sr", 1);
    *timeline = (lottie_timeline){outer,       brio_lottie_member(layer, "st", 0),     stretch != 0 ? stretch : 1,
                                  reader->fps, brio_lottie_track(reader, layer, "tm"), (double)NAN};
    double width = brio_lottie_member(layer, "w", 0), height = brio_lottie_member(layer, "h", 0);
    if (width > 0 && height > 0) {
        part = brio_import_part(importer, "rect", part, NULL);
        set_box(importer, part, width, height);
        BRIO_IMPORT_SET(importer, part, "color", BRIO_COLOR(0, 0, 0, 0));
        BRIO_IMPORT_SET(importer, part, "clip", BRIO_FLAG(true));
    }
    if (timeline->remap || timeline->start != 0 || timeline->stretch != 1) reader->timeline = timeline;
    brio_lottie_layers(reader, part, asset);
    reader->timeline = outer;
}

static const brio_image *read_image(lottie_reader *reader, json_t *asset) {
    void **known = brio_lottie_known(reader, asset, 1);
    if (!known || *known) return known ? *(const brio_image **)*known : NULL;
    const brio_image **image = *known = brio_import_allocate(reader->importer, 1, sizeof(brio_image *));
    const char *folder = brio_lottie_string(asset, "u"), *name = brio_lottie_string(asset, "p");
    char path[BRIO_MAX_PATH];
    /* Exporters write "/images/" for a folder beside the file. */
    (void)snprintf(path, sizeof path, "%s%s", folder + (*folder == '/'), name);
    return image ? *image = brio_import_image(reader->importer, brio_starts_with(name, "data:") ? name : path) : NULL;
}

static void set_solid(lottie_reader *reader, uint32_t part) {
    const json_t *layer = reader->layer;
    brio_value color = BRIO_COLOR(0, 0, 0, 0);
    if (brio_color_parse(brio_lottie_string(layer, "sc"), &color.as.color, NULL) != BRIO_OK)
        brio_import_warn(reader->importer, "it is left out, since \"%.20s\" is no colour",
                         brio_lottie_string(layer, "sc"));
    brio_import_set(reader->importer, part, "color", color);
    set_box(reader->importer, part, brio_max(brio_lottie_member(layer, "sw", 0), 0),
            brio_max(brio_lottie_member(layer, "sh", 0), 0));
}

static void add_content(lottie_reader *reader, uint32_t part, int type) {
    switch (type) {
    case PRECOMPOSITION: add_precomposition(reader, part); break;
    case SOLID: set_solid(reader, part); break;
    case SHAPES: (void)brio_lottie_shapes(reader, part, member(reader->layer, "shapes")); break;
    case TEXT: brio_lottie_text(reader, part); break;
    case IMAGE:
    case NOTHING:
    case DATA: break;
    case SOUND: brio_import_warn(reader->importer, "its sound is not played"); break;
    case CAMERA: brio_import_warn(reader->importer, "the camera is left out"); break;
    default: brio_import_warn(reader->importer, "a layer of the type %d is left out", type);
    }
}

static bool has_depth(lottie_reader *reader, const json_t *transform) {
    lottie_track *position = brio_lottie_track(reader, transform, "p");
    for (size_t i = 0; position && i < position->key_count && brio_lottie_spend(reader, 1); i++) {
        if (brio_lottie_sample_keys(position, brio_lottie_key_frame(position, i)).numbers[2] != 0) return true;
    }
    return track_differs(brio_lottie_track(reader, member(transform, "p"), "z"), 0);
}

/* Masks come before effects, and a node has one mask, so a layer that has more gets a second part inside it. */
static uint32_t add_picture(lottie_reader *reader, uint32_t parent) {
    brio_importer *importer = reader->importer;
    const json_t *layer = reader->layer;
    const int type = whole_of(layer, "ty", -1);
    json_t *asset = type == IMAGE ? find_asset(reader) : NULL;
    const brio_image *image = asset ? read_image(reader, brio_lottie_slot(reader, asset)) : NULL;
    const char *kind = type == SOLID ? "rect" : image ? "sprite" : "group";
    const bool masked = type != NOTHING && brio_lottie_has_masks(reader);
    const bool nested =
        masked && (flag_of(layer, "tt") || flag_of(layer, "bm") || member(layer, "ef") || member(layer, "sy"));
    uint32_t part = brio_import_part(importer, nested ? "group" : kind, parent, brio_lottie_string(layer, "nm"));
    uint32_t inner = nested ? brio_import_part(importer, kind, part, NULL) : part;
    if (image) {
        BRIO_IMPORT_SET(importer, inner, "image", BRIO_IMAGE(image));
        set_box(importer, inner, flag_of(asset, "w") ? brio_lottie_member(asset, "w", 0) : -1,
                flag_of(asset, "h") ? brio_lottie_member(asset, "h", 0) : -1);
    }
    if (importer->result == BRIO_OK) add_content(reader, inner, type);
    if (type == NOTHING) return part; /* what is attached to it must show, and its opacity is usually 0 */
    if (masked) brio_lottie_masks(reader, inner);
    brio_lottie_effects(reader, part);
    brio_lottie_bind_opacity(reader, part, brio_lottie_track(reader, member(layer, "ks"), "o"));
    brio_lottie_bind_span(reader, part, brio_lottie_member(layer, "ip", -LOTTIE_LARGEST),
                          brio_lottie_member(layer, "op", LOTTIE_LARGEST));
    if (!flag_of(layer, "td")) brio_lottie_set_blend(reader, part, layer);
    if (flag_of(layer, "ddd") && has_depth(reader, member(layer, "ks")))
        brio_import_warn(importer, "its depth is drawn without perspective");
    if (flag_of(layer, "mb"))
        brio_import_warn(importer, "its motion blur is left out; the scene's `shutter` blurs all");
    return part;
}

static void enter_layer(lottie_reader *reader, json_t *layer) {
    brio_importer *importer = reader->importer;
    const char *name = brio_lottie_string(reader->layer = layer, "nm");
    if (*name) (void)snprintf(importer->place, sizeof importer->place, "layer \"%.100s\"", name);
    if (!*name) (void)snprintf(importer->place, sizeof importer->place, "layer %d", whole_of(layer, "ind", 0));
}

/* What is known of a layer in this use of its composition. */
typedef struct layer_entry {
    uint32_t part;
    struct layer_entry *parent, *matte;
    json_t *json;
    bool is_matte;
} layer_entry;

static layer_entry *find_layer(lottie_reader *reader, const json_t *layer, const char *key) {
    if (!json_is_number(member(layer, key))) return NULL;
    const json_t *other =
        brio_lottie_find(reader, member(reader->composition, "layers"), "ind", NULL, brio_lottie_member(layer, key, 0));
    void **known = other ? brio_lottie_known(reader, other, 2) : NULL;
    return known ? *known : NULL;
}

static void find_links(lottie_reader *reader, layer_entry *entries, size_t count) {
    for (size_t i = 0; i < count; i++) {
        void **known = brio_lottie_known(reader, entries[i].json, 2);
        if (known) *known = &entries[i];
    }
    for (layer_entry *entry = entries; entry < entries + count; entry++) {
        entry->parent = find_layer(reader, entry->json, "parent");
        if (!flag_of(entry->json, "tt")) continue;
        entry->matte = member(entry->json, "tp") ? find_layer(reader, entry->json, "tp")
                       : entry > entries         ? entry - 1
                                                 : NULL;
        if (entry->matte) entry->matte->is_matte = true;
    }
}

static void link_layer(lottie_reader *reader, const layer_entry *entry) {
    brio_importer *importer = reader->importer;
    enter_layer(reader, entry->json);
    const layer_entry *parent = entry->parent, *matte = entry->matte;
    for (int depth = 0; depth < BRIO_MAX_DEPTH && parent; depth++) parent = parent->parent;
    for (int depth = 0; depth < 8 && matte; depth++) matte = matte->matte;
    if (parent || matte)
        brio_import_fail(importer, BRIO_ERROR_LIMIT, "its %s form a cycle, or too long a chain",
                         parent ? "parents" : "mattes");
    if (entry->parent) BRIO_IMPORT_SET(importer, entry->part, "moves_with", BRIO_PART(entry->parent->part));
    int mode = whole_of(entry->json, "tt", 0);
    if (mode && !entry->matte) brio_import_warn(importer, "its matte is not there, so it shows whole");
    if (!entry->matte) return;
    const json_t *source = entry->matte->json;
    bool shows = !flag_of(source, "td") && !flag_of(source, "hd") && member(entry->json, "tp");
    if (shows) BRIO_IMPORT_SET(importer, entry->part, "mask.keep", BRIO_FLAG(true));
    if (mode > 2) BRIO_IMPORT_SET(importer, entry->part, "mask.mode", BRIO_STRING("luma"));
    if (mode % 2 == 0) BRIO_IMPORT_SET(importer, entry->part, "mask.invert", BRIO_FLAG(true));
    BRIO_IMPORT_SET(importer, entry->part, "mask.node", BRIO_PART(entry->matte->part));
}

static void add_layers(lottie_reader *reader, uint32_t part, const json_t *layers) {
    brio_importer *importer = reader->importer;
    const size_t count = json_array_size(layers);
    layer_entry *entries =
        brio_lottie_spend(reader, count) ? brio_import_allocate(importer, count, sizeof *entries) : NULL;
    if (!entries) return;
    for (size_t i = 0; i < count; i++) entries[i].json = json_array_get(layers, i);
    find_links(reader, entries, count);
    for (size_t i = count; i-- > 0 && importer->result == BRIO_OK;) {
        json_t *layer = entries[i].json;
        enter_layer(reader, layer);
        if (!brio_lottie_spend(reader, json_array_size(member(layer, "masksProperties")))) return;
        lottie_pose *pose = brio_lottie_pose(reader, member(layer, "ks"), flag_of(layer, "ao"));
        bool hidden = (flag_of(layer, "hd") || flag_of(layer, "td")) && !entries[i].is_matte;
        entries[i].part = hidden ? brio_import_part(importer, "group", part, brio_lottie_string(layer, "nm"))
                                 : add_picture(reader, part);
        brio_lottie_bind_pose(reader, entries[i].part, pose);
    }
    for (size_t i = 0; i < count && importer->result == BRIO_OK; i++) link_layer(reader, &entries[i]);
}

void brio_lottie_layers(lottie_reader *reader, uint32_t part, json_t *composition) {
    json_t *outer = reader->composition, *layer = reader->layer;
    void **open = brio_lottie_known(reader, composition, 3);
    if (open && *open) {
        brio_import_fail(reader->importer, BRIO_ERROR_FILE, "the precomposition \"%.60s\" holds itself",
                         brio_lottie_string(composition, "id"));
    }
    if (!open || *open) return;
    *open = reader->composition = composition;
    add_layers(reader, part, member(composition, "layers"));
    if ((open = brio_lottie_known(reader, composition, 3))) *open = NULL;
    reader->composition = outer;
    enter_layer(reader, layer);
}
