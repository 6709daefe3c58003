/* Text layers. A text that only stands there is one shape. With animators or on a path, each letter is a shape, and
 * all their looks are worked out together once a frame. */
#include "assets/lottie/text.h"

#include <brio/ease.h>
#include <brio/path.h>

enum { MAX_ANIMATORS = 32 };
enum { START, END, OFFSET, AMOUNT, EASE_LOW, EASE_HIGH, SMOOTHNESS, SELECTOR_TRACKS };
enum {
    ANCHOR,
    POSITION,
    SCALE,
    ROTATION,
    SKEW,
    SKEW_AXIS,
    TRACKING,
    LEADING,
    STROKE_WIDTH,
    OPACITY,
    FILL_OPACITY,
    STROKE_OPACITY,
    FILL_COLOR,
    STROKE_COLOR,
    ANIMATOR_TRACKS
};
enum { SQUARE = 1, RAMP_UP, RAMP_DOWN, TRIANGLE, ROUND, SMOOTH };
enum { LOOK_OPACITY = POSE_COUNT, LOOK_COLOR, LOOK_WIDTH };

typedef struct animator {
    lottie_track *selector[SELECTOR_TRACKS], *tracks[ANIMATOR_TRACKS];
    int unit, shape;
    bool by_index, shuffled;
} animator;

/* Colours, and the opacities after the first, are the fill's and then the stroke's. */
typedef struct look {
    brio_vec2 sums[STROKE_WIDTH + 1]; /* by the animators' tracks; the scale is a product */
    double opacities[3];
    brio_color colors[2];
    brio_transform transform;
    brio_vec2 pivot;
} look;

typedef struct text {
    lottie_letters letters;
    look plain, *looks;
    animator *animators;
    size_t animator_count;
    int grouping; /* the unit that turns as one; UNIT_COUNT for all of it */
    lottie_track *alignment, *margin, *reversed, *perpendicular;
    lottie_geometry *path;
    double frame, color_unit;
} text;

/* Of a selector from `start` to `end`, for the unit that begins at `index`. */
static double shaped(int shape, double start, double end, double index) {
    if (shape < RAMP_UP || shape > SMOOTH) return brio_clamp(brio_min(end, index + 1) - brio_max(start, index), 0, 1);
    const double t = end > start ? brio_clamp((index + 0.5 - start) / (end - start), 0, 1) : index >= end;
    if (shape <= RAMP_DOWN) return shape == RAMP_UP ? t : 1 - t;
    if (shape == TRIANGLE) return 1 - fabs(2 * t - 1);
    return shape == ROUND ? sqrt(4 * t * (1 - t)) : (1 - brio_cos(2 * BRIO_PI * t)) / 2;
}

/* Another order of 0 to count - 1: a hash that is one to one, walked until it lands inside. */
static int shuffle(int index, int count) {
    uint32_t mask = 1, place = (uint32_t)index;
    while (mask < (uint32_t)count) mask = 2 * mask + 1;
    if (index < 0) return index;
    do {
        for (int round = 0; round < 3; round++) place = (place * 0x9e3779b1U + 7) & mask, place ^= place >> 2;
    } while (place >= (uint32_t)count);
    return (int)place;
}

static double selected(const text *self, const animator *each, const lottie_letter *letter, double frame) {
    static const double usual[SELECTOR_TRACKS] = {[END] = HUGE_VAL, [AMOUNT] = 100, [SMOOTHNESS] = 100};
    double numbers[SELECTOR_TRACKS];
    for (int i = 0; i < SELECTOR_TRACKS; i++) numbers[i] = brio_lottie_number(each->selector[i], frame, usual[i]);
    const int total = self->letters.totals[each->unit], index = letter->units[each->unit];
    const double unit = each->by_index ? 1 : total / 100.0;
    const double start = (numbers[START] + numbers[OFFSET]) * unit;
    const double end = (each->selector[END] ? numbers[END] * unit : total) + numbers[OFFSET] * unit;
    double amount =
        shaped(each->shape, brio_min(start, end), brio_max(start, end), each->shuffled ? shuffle(index, total) : index);
    const double low = brio_clamp(numbers[EASE_LOW] / 100, -1, 1), high = brio_clamp(numbers[EASE_HIGH] / 100, -1, 1);
    const brio_ease ease = {BRIO_CURVE_BEZIER, .as.bezier = {brio_max(low, 0), brio_max(-low, 0), 1 - brio_max(high, 0),
                                                             1 + brio_min(high, 0)}};
    if (low != 0 || high != 0) amount = brio_ease_at(&ease, amount);
    if (each->shape == SQUARE)
        amount = brio_clamp(0.5 + (amount - 0.5) / brio_max(numbers[SMOOTHNESS] / 100, 1e-6), 0, 1);
    return amount * numbers[AMOUNT] / 100;
}

static void animate(const text *self, const animator *each, double amount, double frame, look *out) {
    const double share = brio_clamp(amount, 0, 1);
    for (int i = 0; i < ANIMATOR_TRACKS && amount != 0; i++) {
        if (!each->tracks[i]) continue;
        const brio_vec2 pair = brio_lottie_pair(each->tracks[i], frame, 0);
        if (i == SCALE) {
            out->sums[i].x *= 1 + (pair.x / 100 - 1) * amount, out->sums[i].y *= 1 + (pair.y / 100 - 1) * amount;
        } else if (i <= STROKE_WIDTH) {
            out->sums[i].x += pair.x * amount, out->sums[i].y += pair.y * amount;
        } else if (i < FILL_COLOR) {
            out->opacities[i - OPACITY] = brio_lerp(out->opacities[i - OPACITY], pair.x / 100, share);
        } else {
            brio_color *color = &out->colors[i - FILL_COLOR];
            *color = brio_color_mix(*color, brio_lottie_color(each->tracks[i], frame, self->color_unit), (float)share);
        }
    }
}

/* Sets each look's translation to the letter's origin, after tracking and leading. */
static void space_letters(text *self) {
    const lottie_letter *letters = self->letters.items;
    double down = 0;
    for (size_t first = 0, end = 0; first < self->letters.count; first = end) {
        double added = 0;
        while (end < self->letters.count && letters[end].units[UNIT_LINE] == letters[first].units[UNIT_LINE]) end++;
        if (first > 0) down += self->looks[first].sums[LEADING].y;
        for (size_t i = first; i < end; i++) {
            const double half = letters[i].ends_line ? 0 : self->looks[i].sums[TRACKING].x / 2;
            added += i > first ? half : 0;
            self->looks[i].transform =
                (brio_transform){.tx = letters[i].origin.x + added, .ty = letters[i].origin.y + down};
            added += i + 1 < end && !letters[i + 1].ends_line ? half : 0;
        }
        for (size_t i = first; i < end; i++) self->looks[i].transform.tx -= added * self->letters.alignment;
    }
}

/* Sets each look's pivot, from its letter's origin. */
static void group_letters(text *self, double frame) {
    const lottie_letter *letters = self->letters.items;
    const brio_vec2 percent = brio_lottie_pair(self->alignment, frame, 0);
    const int unit = self->grouping;
    for (size_t first = 0, end = 0; first < self->letters.count; first = end) {
        double left = HUGE_VAL, right = -HUGE_VAL;
        for (; end < self->letters.count &&
               (unit == UNIT_COUNT || letters[end].units[unit] == letters[first].units[unit]);
             end++) {
            if (letters[end].is_space && end > first) continue;
            left = brio_min(left, self->looks[end].transform.tx);
            right = brio_max(right, self->looks[end].transform.tx + letters[end].advance);
        }
        const double x = (left + right) / 2 + (right - left) / 2 * percent.x / 100;
        for (look *each = self->looks + first; each < self->looks + end; each++)
            each->pivot = (brio_vec2){x - each->transform.tx, self->letters.ascent * percent.y / 100};
    }
}

/* On a path, x is the distance along it and y the distance from it. */
static void place_letter(const text *self, const brio_path *path, double frame, look *each) {
    brio_vec2 place = {each->transform.tx + each->pivot.x + each->sums[POSITION].x,
                       each->transform.ty + each->pivot.y + each->sums[POSITION].y};
    double rotation = each->sums[ROTATION].x, length = path ? brio_path_length(path) : 0;
    if (length > 0) {
        const bool reversed = brio_lottie_number(self->reversed, frame, 0) != 0;
        const double fraction =
            (place.x + brio_lottie_number(self->margin, frame, 0)) / length + self->letters.alignment;
        const brio_path_point point = brio_path_at(path, reversed ? 1 - fraction : fraction);
        const double heading =
            brio_lottie_number(self->perpendicular, frame, 1) != 0 ? point.angle + 180 * reversed : 0;
        const brio_vec2 way = brio_direction(heading);
        place = (brio_vec2){point.x - way.y * place.y, point.y + way.x * place.y};
        rotation += heading;
    }
    each->pivot.x += each->sums[ANCHOR].x, each->pivot.y += each->sums[ANCHOR].y;
    each->transform = brio_lottie_turn(place, rotation, each->sums[SKEW].x, each->sums[SKEW_AXIS].x, each->sums[SCALE]);
    const brio_vec2 arm = brio_transform_vector(&each->transform, each->pivot);
    each->transform.tx -= arm.x, each->transform.ty -= arm.y;
}

static brio_result update(text *self, double frame, brio_error *error) {
    if (self->frame == frame) return BRIO_OK;
    brio_path *path = NULL;
    if (self->path) BRIO_TRY(brio_lottie_update(self->path, frame, error));
    if (self->path && brio_outline_read(self->path->outline).verb_count > 0)
        BRIO_TRY(brio_path_from_outline(self->path->outline, &path, error));
    for (size_t i = 0; i < self->letters.count; i++) {
        self->looks[i] = self->plain;
        for (const animator *each = self->animators; each < self->animators + self->animator_count; each++)
            animate(self, each, selected(self, each, &self->letters.items[i], frame), frame, &self->looks[i]);
    }
    space_letters(self);
    group_letters(self, frame);
    for (size_t i = 0; i < self->letters.count; i++) place_letter(self, path, frame, &self->looks[i]);
    brio_path_release(path);
    self->frame = frame;
    return BRIO_OK;
}

/* Its numbers are the letter, and 1 for its stroke. */
static brio_result read_look(lottie_source *source, double frame, brio_value *out, brio_error *error) {
    text *self = source->object;
    BRIO_TRY(update(self, frame, error));
    const look *each = &self->looks[(size_t)source->numbers[0]];
    const int stroke = (int)source->numbers[1];
    const brio_vec2 pivot = {brio_clamp(each->pivot.x, -LOTTIE_LARGEST, LOTTIE_LARGEST),
                             brio_clamp(each->pivot.y, -LOTTIE_LARGEST, LOTTIE_LARGEST)};
    switch (source->which) {
    case LOOK_OPACITY:
        *out = (brio_value)BRIO_NUMBER(brio_clamp(each->opacities[0] * each->opacities[1 + stroke], 0, 1));
        break;
    case LOOK_COLOR: *out = (brio_value){BRIO_TYPE_COLOR, {.color = each->colors[stroke]}}; break;
    case LOOK_WIDTH: *out = (brio_value)BRIO_NUMBER(brio_clamp(each->sums[STROKE_WIDTH].x, 0, LOTTIE_LARGEST)); break;
    default: *out = brio_lottie_pose_value(&each->transform, pivot, source->which);
    }
    return BRIO_OK;
}

static void read_animator(lottie_reader *reader, const json_t *json, animator *out) {
    static const char *const selector_keys[SELECTOR_TRACKS] = {"s", "e", "o", "a", "ne", "xe", "sm"};
    static const char *const keys[ANIMATOR_TRACKS] = {"a",  "p",  "s", "r",  "sk", "sa", "t",
                                                      "ls", "sw", "o", "fo", "so", "fc", "sc"};
    const json_t *selector = member(json, "s");
    json_t *values = member(json, "a");
    if (json_array_size(selector) > 1 || flag_of(selector, "t"))
        brio_import_warn(reader->importer, "of a text animator's selectors, only one range is used");
    if (json_is_array(selector)) selector = json_array_get(selector, 0);
    for (int i = 0; i < SELECTOR_TRACKS; i++) out->selector[i] = brio_lottie_track(reader, selector, selector_keys[i]);
    for (void *at = json_object_iter(values); at && brio_lottie_spend(reader, 1);
         at = json_object_iter_next(values, at)) {
        const char *key = json_object_iter_key(at);
        lottie_track *track = brio_lottie_track(reader, values, key);
        int i = 0;
        while (i < ANIMATOR_TRACKS && strcmp(key, keys[i]) != 0) i++;
        if (i < ANIMATOR_TRACKS) out->tracks[i] = track;
        if (i == ANIMATOR_TRACKS && track_differs(track, 0))
            brio_import_warn(reader->importer, "a text animator's property \"%.10s\" is left out", key);
    }
    out->unit = (int)brio_clamp(whole_of(selector, "b", 1) - 1, 0, UNIT_LINE);
    out->shape = whole_of(selector, "sh", SQUARE);
    out->by_index = whole_of(selector, "r", 1) == 2;
    out->shuffled = flag_of(selector, "rn");
}

/* What all the layer's documents share. */
static text read_options(lottie_reader *reader, const json_t *json) {
    static const int groupings[] = {UNIT_LETTER, UNIT_WORD, UNIT_LINE, UNIT_COUNT};
    const json_t *list = member(json, "a"), *path = member(json, "p");
    text self = {.animator_count = json_array_size(list), .frame = (double)NAN, .color_unit = reader->color_unit};
    if (self.animator_count > MAX_ANIMATORS)
        brio_import_fail(reader->importer, BRIO_ERROR_LIMIT, "it has more than the limit of %d text animators",
                         MAX_ANIMATORS);
    self.animators = brio_import_allocate(reader->importer, self.animator_count, sizeof *self.animators);
    for (size_t i = 0; self.animators && i < self.animator_count; i++)
        read_animator(reader, json_array_get(list, i), &self.animators[i]);
    self.grouping = groupings[(int)brio_clamp(whole_of(member(json, "m"), "g", 1) - 1, 0, 3)];
    self.alignment = brio_lottie_track(reader, member(json, "m"), "a");
    const int index = whole_of(path, "m", -1);
    const json_t *mask = index >= 0 ? json_array_get(member(reader->layer, "masksProperties"), (size_t)index) : NULL;
    if (!mask) return self;
    self.path = brio_lottie_path(reader, mask, "pt", flag_of(mask, "cl"));
    self.margin = brio_lottie_track(reader, path, "f");
    self.reversed = brio_lottie_track(reader, path, "r");
    self.perpendicular = brio_lottie_track(reader, path, "p");
    if (track_differs(brio_lottie_track(reader, path, "a"), 0))
        brio_import_warn(reader->importer, "its letters are not spread over the whole of their path");
    return self;
}

static brio_outline *join_letters(brio_importer *importer, const lottie_letters *letters) {
    brio_outline **moved = brio_import_allocate(importer, letters->count, sizeof(brio_outline *)), *all = NULL;
    brio_error error;
    size_t count = 0;
    for (const lottie_letter *each = letters->items;
         each < letters->items + letters->count && importer->result == BRIO_OK; each++) {
        const brio_transform place = {1, 0, 0, 1, each->origin.x, each->origin.y};
        if (each->outline)
            brio_import_check(importer, brio_outline_transform(each->outline, &place, &moved[count++], &error), &error);
    }
    if (importer->result == BRIO_OK)
        brio_import_check(importer, brio_outline_join(importer->allocator, moved, count, &all, &error), &error);
    while (count > 0) brio_outline_release(moved[--count]);
    return all;
}

/* The fills of all its letters, or their strokes. */
static void add_letters(lottie_reader *reader, uint32_t parent, text *self, bool stroke) {
    brio_importer *importer = reader->importer;
    const char *const names[] = {"opacity", stroke ? "stroke.color" : "color", "stroke.width"};
    const bool moves = self->animator_count > 0 || self->path;
    if (moves) parent = brio_import_part(importer, "group", parent, stroke ? "Stroke" : "Fill");
    brio_outline *whole = moves ? NULL : join_letters(importer, &self->letters);
    for (size_t i = 0; i < (moves ? self->letters.count : 1) && importer->result == BRIO_OK; i++) {
        brio_outline *outline = moves ? self->letters.items[i].outline : whole;
        if (!outline) continue;
        uint32_t part = brio_import_part(importer, "shape", parent, moves ? NULL : stroke ? "Stroke" : "Fill");
        BRIO_IMPORT_SET(importer, part, "outline", BRIO_OUTLINE(outline));
        for (int which = moves ? 0 : LOOK_COLOR; which <= (stroke ? LOOK_WIDTH : LOOK_COLOR); which++) {
            brio_lottie_bind(reader, part,
                             which < POSE_COUNT ? brio_lottie_pose_names[which] : names[which - POSE_COUNT],
                             (lottie_source){read_look, self, which, {(double)i, stroke}}, moves);
        }
    }
    brio_outline_release(whole);
}

static void add_document(lottie_reader *reader, uint32_t part, const text *options, const json_t *document) {
    text *self = brio_import_allocate(reader->importer, 1, sizeof *self);
    if (!self) return;
    *self = *options;
    self->letters = brio_lottie_letters(reader, document);
    self->looks = brio_import_allocate(reader->importer, self->letters.count, sizeof *self->looks);
    self->plain = (look){.sums = {[SCALE] = {1, 1}, [STROKE_WIDTH] = {brio_lottie_member(document, "sw", 0)}},
                         .opacities = {1, 1, 1}};
    lottie_track *colors[2];
    for (int i = 0; i < 2; i++)
        self->plain.colors[i] =
            brio_lottie_color(colors[i] = brio_lottie_track(reader, document, i ? "sc" : "fc"), 0, reader->color_unit);
    for (int i = 0, stroke = brio_lottie_member(document, "of", 1) == 0; i < 2; i++, stroke = !stroke) {
        if (colors[stroke] && self->letters.count > 0) add_letters(reader, part, self, stroke);
    }
}

void brio_lottie_text(lottie_reader *reader, uint32_t part) {
    const json_t *json = member(reader->layer, "t"), *source = brio_lottie_slot(reader, member(json, "d"));
    const json_t *keys = member(source, "k");
    const text options = read_options(reader, json);
    if (member(source, "x")) brio_import_warn(reader->importer, "the expression of its text is left out");
    if (!json_is_array(keys)) add_document(reader, part, &options, source); /* as old files have it */
    for (size_t i = 0, count = json_array_size(keys); i < count && reader->importer->result == BRIO_OK; i++) {
        uint32_t holder = count > 1 ? brio_import_part(reader->importer, "group", part, NULL) : part;
        if (count > 1) {
            brio_lottie_bind_span(reader, holder,
                                  i > 0 ? brio_lottie_member(json_array_get(keys, i), "t", 0) : -HUGE_VAL,
                                  brio_lottie_member(json_array_get(keys, i + 1), "t", HUGE_VAL));
        }
        add_document(reader, holder, &options, member(json_array_get(keys, i), "s"));
    }
}
