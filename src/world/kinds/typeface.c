#include "world/kinds/typeface.h"

#include "base/words.h"

#include <string.h>

const char *const brio_weight_words[] = {"thin", "light", "regular", "medium", "semibold", "bold", "black", NULL};
static const float word_weights[] = {100, 300, 400, 500, 600, 700, 900};
static const char *const axis_tags[BRIO_NAMED_AXES] = {"wght", "wdth", "slnt", "opsz", "ital", "GRAD"};

enum { TAG_LENGTH = 4 };

typedef struct settings {
    const char *name; /* for messages */
    brio_font_setting *items;
    uint8_t *count;
} settings;

static brio_result put(settings list, const char *tag, double value, brio_error *error) {
    size_t at = 0;
    while (at < *list.count && memcmp(list.items[at].tag, tag, TAG_LENGTH) != 0) at++;
    if (at == BRIO_MAX_FONT_SETTINGS)
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "it has more %s than the limit of %d", list.name,
                         BRIO_MAX_FONT_SETTINGS);
    if (at == *list.count) ++*list.count;
    memcpy(list.items[at].tag, tag, TAG_LENGTH);
    list.items[at].value = (float)fmax(fmin(value, 1e9), -1e9);
    return BRIO_OK;
}

/* As CSS and HarfBuzz write them: 'tnum' on, "liga" 0, -kern, ss01=2. */
static brio_result parse(settings list, const char *text, brio_error *error) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
    for (const char *at = text; *(at += strspn(at, " \t\r\n,;"));) {
        double value = *at != '-';
        at += strspn(at, "+-\"'");
        const char *tag = at;
        bool sound = strspn(tag, letters) == TAG_LENGTH;
        if (sound) at += TAG_LENGTH + strspn(at + TAG_LENGTH, "\"'");
        bool equals = sound && brio_scan_word(&at, "=");
        const char *word = at + strspn(at, " ");
        size_t length = strspn(word, letters);
        if (length == 2 && brio_scan_word(&at, "on")) {
            value = 1;
        } else if (length == 3 && brio_scan_word(&at, "off")) {
            value = 0;
        } else if (!brio_scan_number(&at, &value) && equals) {
            sound = false;
        }
        if (!sound) {
            return BRIO_INVALID(error,
                                "%s is \"%.60s\"; it must list tags of four letters, each with an optional "
                                "number, such as \"tnum, liga=0\"",
                                list.name, text);
        }
        BRIO_TRY(put(list, tag, value, error));
    }
    return BRIO_OK;
}

brio_result brio_typeface_apply(const brio_typeface *typeface, brio_font_style *style, brio_error *error) {
    if (typeface->weight < 0) style->weight = word_weights[(int)(-1 - typeface->weight)];
    if (typeface->weight > 0) style->weight = (float)typeface->weight;
    style->italic = style->italic || typeface->italic;
    const settings axes = {"axes", style->axes, &style->axis_count};
    for (int i = 0; i < BRIO_NAMED_AXES; i++) {
        if (!isnan(typeface->axes[i])) BRIO_TRY(put(axes, axis_tags[i], typeface->axes[i], error));
    }
    if (*typeface->other_axes) BRIO_TRY(parse(axes, typeface->other_axes, error));
    if (*typeface->features)
        BRIO_TRY(parse((settings){"features", style->features, &style->feature_count}, typeface->features, error));
    size_t length = strlen(typeface->language);
    if (length >= sizeof style->language)
        return BRIO_INVALID(error, "language is \"%.60s\"; it must be a short tag, such as \"ja\"", typeface->language);
    if (length > 0) memcpy(style->language, typeface->language, length + 1);
    return BRIO_OK;
}
