/* Keyframes. Unlike Brio's own keys they have an ease for each number, follow curves, and lie at any frame. */
#include "assets/lottie/expression.h"
#include "vector/curve.h"

enum { LEAST_NUMBERS = 4, MOST_EASES = 3 };

typedef struct lottie_key {
    double frame;
    lottie_sample from, to; /* `to` has no numbers if it holds until the next key */
    const double (*eases)[4];
    size_t ease_count;
    const brio_cubic *curve; /* or NULL */
} lottie_key;

typedef struct lottie_ruler {
    const brio_cubic *curve; /* that it has measured */
    double length;
    brio_ruler ruler;
} lottie_ruler;

static brio_vec2 point_of(const json_t *pair) {
    return (brio_vec2){number_or(json_array_get(pair, 0), 0), number_or(json_array_get(pair, 1), 0)};
}

static lottie_sample read_value(lottie_reader *reader, const json_t *value) {
    if (json_is_object(json_array_get(value, 0))) value = json_array_get(value, 0);
    const json_t *points = member(value, "v");
    size_t count = json_is_object(value)  ? 1 + 6 * json_array_size(points)
                   : json_is_array(value) ? json_array_size(value)
                                          : 1;
    double *numbers =
        brio_import_allocate(reader->importer, count < LEAST_NUMBERS ? LEAST_NUMBERS : count, sizeof *numbers);
    if (!numbers) return (lottie_sample){0};
    numbers[0] = json_is_object(value) ? flag_of(value, "c") : number_or(value, 0);
    for (size_t i = 1; i < json_array_size(value); i++) numbers[i] = number_or(json_array_get(value, i), 0);
    const json_t *in = member(value, "i"), *out = member(value, "o");
    for (size_t i = 0; i < json_array_size(points); i++) {
        const lottie_vertex vertex = {point_of(json_array_get(points, i)), point_of(json_array_get(in, i)),
                                      point_of(json_array_get(out, i))};
        memcpy(numbers + 1 + 6 * i, &vertex, sizeof vertex);
    }
    return (lottie_sample){numbers, count};
}

static void read_eases(lottie_reader *reader, const json_t *json, lottie_key *key) {
    const json_t *out = member(json, "o"), *in = member(json, "i");
    const json_t *handles[] = {member(out, "x"), member(out, "y"), member(in, "x"), member(in, "y")};
    if (!out || !in) return;
    double eases[MOST_EASES][4];
    for (size_t i = 0; i < MOST_EASES; i++) {
        for (size_t k = 0; k < 4; k++) {
            double number = number_or(json_array_get(handles[k], i), number_or(handles[k], k >= 2));
            eases[i][k] = k % 2 ? number : brio_clamp(number, 0, 1);
            if (i == 0 || (eases[i][k] != eases[0][k] && key->from.count <= MOST_EASES && !key->curve))
                key->ease_count = i > 0 ? MOST_EASES : 1;
        }
    }
    if (key->ease_count == 1 && eases[0][0] == eases[0][1] && eases[0][2] == eases[0][3]) key->ease_count = 0;
    void *kept = brio_import_allocate(reader->importer, key->ease_count, sizeof *eases);
    if (kept) key->eases = memcpy(kept, eases, key->ease_count * sizeof *eases);
}

static void read_curve(lottie_reader *reader, const json_t *json, lottie_track *track, lottie_key *key) {
    const brio_vec2 from = {key->from.numbers[0], key->from.numbers[1]}, to = {key->to.numbers[0], key->to.numbers[1]};
    const brio_vec2 points[] = {from, brio_vec_add(from, point_of(member(json, "to"))),
                                brio_vec_add(to, point_of(member(json, "ti"))), to};
    const brio_cubic curve = brio_cubic_of(points);
    double chord = brio_vec_length(brio_vec_subtract(to, from));
    if (key->from.count > LEAST_NUMBERS || chord == 0 || brio_cubic_size(&curve) <= chord * (1 + 1e-7)) return;
    brio_cubic *kept = brio_import_allocate(reader->importer, 1, sizeof *kept);
    if (kept) *kept = curve, key->curve = kept;
    if (!track->ruler) track->ruler = brio_import_allocate(reader->importer, 1, sizeof *track->ruler);
}

static bool are_equal(lottie_sample a, lottie_sample b) {
    if (!a.numbers || !b.numbers) return a.count == b.count;
    return a.count == b.count && memcmp(a.numbers, b.numbers, a.count * sizeof *a.numbers) == 0;
}

/* In old files a key has its end as "e", and the last has only its time. */
static void read_keys(lottie_reader *reader, const json_t *list, lottie_track *track, lottie_key *keys) {
    size_t longest = LEAST_NUMBERS;
    for (size_t i = 0; i < track->key_count && reader->importer->result == BRIO_OK; i++) {
        const json_t *json = json_array_get(list, i), *start = member(json, "s"), *end = member(json, "e");
        lottie_key *key = &keys[i];
        key->frame = brio_max(brio_lottie_member(json, "t", 0), i > 0 ? key[-1].frame : -LOTTIE_LARGEST);
        key->from = start || i == 0 ? read_value(reader, start) : key[-1].to.numbers ? key[-1].to : key[-1].from;
        if (end) key->to = read_value(reader, end);
        if (key->from.count > longest) longest = key->from.count;
    }
    for (size_t i = 0; i < track->key_count && reader->importer->result == BRIO_OK; i++) {
        const json_t *json = json_array_get(list, i);
        lottie_key *key = &keys[i];
        bool last = i + 1 == track->key_count;
        if (!key->to.numbers && !last) key->to = key[1].from;
        bool unlike = key->to.count != key->from.count && (key->to.count > 4 || key->from.count > 4);
        if (last || unlike || flag_of(json, "h") || are_equal(key->from, key->to)) key->to = (lottie_sample){0};
        track->moves |= key->to.numbers || !are_equal(key->from, keys->from);
        if (key->to.numbers) read_curve(reader, json, track, key);
        if (key->to.numbers) read_eases(reader, json, key);
    }
    track->numbers = brio_import_allocate(reader->importer, longest, sizeof *track->numbers);
}

/* An expression that gives one value at all times is replaced by that. */
static void settle(lottie_reader *reader, lottie_track *track) {
    const lottie_sample value = brio_lottie_sample(track, 0);
    size_t count = value.count < LEAST_NUMBERS ? LEAST_NUMBERS : value.count;
    lottie_key *key = brio_import_allocate(reader->importer, 1, sizeof *key);
    double *numbers = brio_import_allocate(reader->importer, count, sizeof *numbers);
    if (!numbers) return;
    key->from = (lottie_sample){memcpy(numbers, value.numbers, count * sizeof *numbers), value.count};
    *track = (lottie_track){key, 1};
}

lottie_track *brio_lottie_track(lottie_reader *reader, const json_t *object, const char *key) {
    json_t *property = brio_lottie_slot(reader, member(object, key));
    const json_t *value = json_is_object(property) ? member(property, "k") : property;
    if (!value || json_is_null(value) || (json_is_array(value) && json_array_size(value) == 0)) return NULL;
    void **known = brio_lottie_known(reader, property, 0);
    if (!known || *known) return known ? *known : NULL;
    bool keyed = member(json_array_get(value, 0), "t") != NULL;
    size_t count = keyed ? json_array_size(value) : 1;
    lottie_track *track = *known = brio_import_allocate(reader->importer, 1, sizeof *track);
    lottie_key *keys = brio_import_allocate(reader->importer, count, sizeof *keys);
    if (!keys) return NULL;
    *track = (lottie_track){keys, count, .frame = (double)NAN};
    if (keyed) read_keys(reader, value, track, keys);
    if (!keyed) keys->from = read_value(reader, value);
    const char *source = json_string_value(member(property, "x"));
    if (source && reader->importer->result == BRIO_OK) brio_lottie_compile(reader, track, source);
    if (track->expression && !track->moves && reader->importer->result == BRIO_OK) settle(reader, track);
    return reader->importer->result == BRIO_OK ? track : NULL;
}

static double eased(const lottie_key *key, size_t index, double progress) {
    if (key->ease_count == 0) return progress;
    brio_ease ease = {BRIO_CURVE_BEZIER};
    memcpy(ease.as.bezier, key->eases[index], sizeof ease.as.bezier);
    return brio_ease_at(&ease, progress);
}

/* At an even pace along the curve, and straight on where an ease overshoots. */
static brio_vec2 point_along(lottie_ruler *ruler, const brio_cubic *curve, double fraction) {
    if (ruler->curve != curve) ruler->length = brio_ruler_measure(&ruler->ruler, ruler->curve = curve);
    if (fraction > 0 && fraction < 1)
        return brio_cubic_point(curve, brio_ruler_parameter(&ruler->ruler, fraction * ruler->length));
    double end = fraction >= 1;
    brio_vec2 way = brio_cubic_velocity(curve, fabs(end - 1e-4));
    double speed = brio_max(brio_vec_length(way), 1e-30);
    return brio_vec_step(brio_cubic_point(curve, end), way, (fraction - end) * ruler->length / speed);
}

lottie_sample brio_lottie_sample_keys(lottie_track *track, double frame) {
    const lottie_key *key = track->keys;
    for (size_t count = track->key_count; count > 1; count -= count / 2) {
        if (key[count / 2].frame <= frame) key += count / 2;
    }
    if (!key->to.numbers || !(frame > key->frame)) return key->from;
    const lottie_sample between = {track->numbers, key->from.count};
    if (frame == track->frame) return between;
    track->frame = frame;
    double progress = (frame - key->frame) / (key[1].frame - key->frame), fraction = eased(key, 0, progress);
    for (size_t i = 0; i < between.count || i < LEAST_NUMBERS; i++) {
        if (i > 0 && i < key->ease_count && i < between.count) fraction = eased(key, i, progress);
        track->numbers[i] = key->from.numbers[i] + (key->to.numbers[i] - key->from.numbers[i]) * fraction;
    }
    if (key->curve) {
        const brio_vec2 point = point_along(track->ruler, key->curve, fraction);
        track->numbers[0] = point.x, track->numbers[1] = point.y;
    }
    return between;
}

lottie_sample brio_lottie_sample(lottie_track *track, double frame) {
    return track->expression ? brio_lottie_evaluate(track, frame) : brio_lottie_sample_keys(track, frame);
}

double brio_lottie_key_frame(const lottie_track *track, size_t index) {
    return track->keys[index].frame;
}

double brio_lottie_most(lottie_track *track) {
    double most = -LOTTIE_LARGEST;
    for (const lottie_key *key = track->keys; key < track->keys + track->key_count; key++)
        most = brio_max(brio_max(most, key->from.numbers[0]), key->to.numbers ? key->to.numbers[0] : most);
    return most;
}

double brio_lottie_number(lottie_track *track, double frame, double fallback) {
    return track ? brio_lottie_sample(track, frame).numbers[0] : fallback;
}

brio_vec2 brio_lottie_pair(lottie_track *track, double frame, double fallback) {
    if (!track) return (brio_vec2){fallback, fallback};
    const lottie_sample value = brio_lottie_sample(track, frame);
    return (brio_vec2){value.numbers[0], value.numbers[value.count > 1]};
}
