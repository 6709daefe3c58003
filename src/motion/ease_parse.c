/* The names of the easings. */
#include <brio/ease.h>
#include <brio/value.h>

#include "base/error.h"
#include "base/number.h"
#include "base/words.h"

/* After "linear", three to a family, in the order of brio_curve. */
static const char *const names[] = {
    "linear",      "in_quad",     "out_quad",     "in_out_quad", "in_cubic",    "out_cubic",    "in_out_cubic",
    "in_quart",    "out_quart",   "in_out_quart", "in_quint",    "out_quint",   "in_out_quint", "in_sine",
    "out_sine",    "in_out_sine", "in_expo",      "out_expo",    "in_out_expo", "in_circ",      "out_circ",
    "in_out_circ", "in_back",     "out_back",     "in_out_back", "in_elastic",  "out_elastic",  "in_out_elastic",
    "in_bounce",   "out_bounce",  "in_out_bounce"};

static const struct {
    const char *name;
    brio_ease ease;
} css_names[] = {
    {"ease", {BRIO_CURVE_BEZIER, BRIO_EASE_OUT, {.bezier = {0.25, 0.1, 0.25, 1}}}},
    {"ease-in", {BRIO_CURVE_BEZIER, BRIO_EASE_OUT, {.bezier = {0.42, 0, 1, 1}}}},
    {"ease-out", {BRIO_CURVE_BEZIER, BRIO_EASE_OUT, {.bezier = {0, 0, 0.58, 1}}}},
    {"ease-in-out", {BRIO_CURVE_BEZIER, BRIO_EASE_OUT, {.bezier = {0.42, 0, 0.58, 1}}}},
    {"step-start", {BRIO_CURVE_STEPS, BRIO_EASE_IN, {.steps = 1}}},
    {"step-end", {BRIO_CURVE_STEPS, BRIO_EASE_OUT, {.steps = 1}}},
};

const char *brio_ease_name(size_t index) {
    return index < BRIO_COUNT(names) ? names[index] : NULL;
}

static bool parse_named(const char *name, brio_ease *out) {
    for (size_t i = 0; i < BRIO_COUNT(css_names); i++) {
        if (!brio_same_word(name, css_names[i].name)) continue;
        *out = css_names[i].ease;
        return true;
    }
    static const brio_ease_mode modes[] = {BRIO_EASE_IN_OUT, BRIO_EASE_IN, BRIO_EASE_OUT};
    brio_scan_word(&name, "ease");
    for (size_t i = 0; i < BRIO_COUNT(names); i++) {
        if (!brio_same_word(name, names[i])) continue;
        *out = (brio_ease){.curve = (brio_curve)((i + 2) / 3), .mode = i == 0 ? BRIO_EASE_OUT : modes[i % 3]};
        return true;
    }
    return false;
}

static bool parse_bezier(const char *at, brio_ease *out) {
    *out = (brio_ease){.curve = BRIO_CURVE_BEZIER};
    for (int i = 0; i < 4; i++) {
        if (!brio_scan_word(&at, i == 0 ? "(" : ",") || !brio_scan_number(&at, &out->as.bezier[i])) return false;
    }
    return brio_scan_word(&at, ")") && brio_scan_end(&at);
}

static bool parse_steps(const char *at, brio_ease *out) {
    static const char *const positions[] = {"end", "start", "both", "none"}; /* in the order of brio_ease_mode */
    double count;
    if (!brio_scan_word(&at, "(") || !brio_scan_number(&at, &count)) return false;
    *out = (brio_ease){.curve = BRIO_CURVE_STEPS, .as.steps = (uint32_t)brio_clamp(count, 0, UINT32_MAX)};
    if (brio_scan_word(&at, ",")) {
        brio_scan_word(&at, "jump-");
        size_t mode = 0;
        while (mode < BRIO_COUNT(positions) && !brio_scan_word(&at, positions[mode])) mode++;
        if (mode == BRIO_COUNT(positions)) return false;
        out->mode = (brio_ease_mode)mode;
    }
    return count == out->as.steps && brio_scan_word(&at, ")") && brio_scan_end(&at);
}

/* GSAP writes "power2.inOut" and "back.out", to which the nearest name by spelling is another curve altogether.
 * NULL if none is near. */
static const char *suggest(const char *name) {
    static const char *const powers[] = {"power1", "power2", "power3", "power4"};
    const char *at = name;
    if (brio_scan_word(&at, "none") || brio_scan_word(&at, "power0")) return names[0];
    for (size_t family = 0; 3 * family + 1 < BRIO_COUNT(names); family++) {
        const char *const *forms = &names[3 * family + 1]; /* in, out, in-out */
        bool power = family < BRIO_COUNT(powers) && brio_scan_word(&at, powers[family]);
        if (!power && !brio_scan_word(&at, forms[0] + sizeof "in_" - 1)) continue;
        (void)(brio_scan_word(&at, ".") || brio_scan_word(&at, "_"));
        brio_scan_word(&at, "ease");
        if (!brio_scan_word(&at, "in")) return forms[1];
        brio_scan_word(&at, "_");
        return forms[brio_scan_word(&at, "out") ? 2 : 0];
    }
    brio_scan_word(&at, "ease");
    const char *nearest = names[brio_nearest_word(at, names, BRIO_COUNT(names))];
    return brio_near_word(at, nearest) ? nearest : NULL;
}

brio_result brio_ease_parse(const char *name, brio_ease *out, brio_error *error) {
    if (!name) return BRIO_INVALID(error, "the ease's name is NULL");
    const char *at = name;
    brio_ease ease;
    if (brio_scan_word(&at, "cubic-bezier") || brio_scan_word(&at, "cubic_bezier")) {
        if (!parse_bezier(at, &ease)) {
            return BRIO_INVALID(error, "\"%.60s\" is no ease; write it as \"cubic-bezier(0.2, 0, 0, 1)\"", name);
        }
    } else if (brio_scan_word(&at, "steps")) {
        if (!parse_steps(at, &ease)) {
            return BRIO_INVALID(error, "\"%.60s\" is no ease; write it as \"steps(4)\" or \"steps(4, start)\"", name);
        }
    } else if (!parse_named(name, &ease)) {
        const char *likely = suggest(name);
        if (likely) return BRIO_INVALID(error, "unknown ease \"%.60s\"; did you mean \"%s\"?", name, likely);
        return BRIO_INVALID(error, "unknown ease \"%.60s\"; the names are like \"linear\" and \"out_quad\"", name);
    }
    BRIO_TRY(brio_ease_check(&ease, error));
    *out = ease;
    return BRIO_OK;
}
