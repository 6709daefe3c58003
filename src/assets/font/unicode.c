/* Levels come from FriBidi and line breaks from libunibreak. A system's libunibreak may have no graphemes, and
 * its tables for them would be large in the web runtime, so those follow UAX 29 on HarfBuzz's categories. */
#include "assets/font/unicode.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/utf8.h"

#include <fribidi.h>
#include <hb.h>
#include <linebreak.h>
#include <string.h>

enum { JOINER = 0x200D, TEXT_SELECTOR = 0xFE0E, EMOJI_SELECTOR = 0xFE0F, KEYCAP = 0x20E3, MAX_REORDERED = 16384 };

static bool within(uint32_t code, uint32_t first, uint32_t last) {
    return code - first <= last - first;
}

static bool is_flag_letter(uint32_t code) {
    return within(code, 0x1F1E6, 0x1F1FF);
}

static bool is_skin_tone(uint32_t code) {
    return within(code, 0x1F3FB, 0x1F3FF);
}

static bool is_pictograph(uint32_t code) {
    return within(code, 0x2190, 0x2BFF) || (within(code, 0x1F000, 0x1FAFF) && !is_flag_letter(code));
}

static bool extends(uint32_t code) {
    if (code < 0x300) return false;
    hb_unicode_general_category_t category = hb_unicode_general_category(hb_unicode_funcs_get_default(), code);
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK || within(code, 0x200C, JOINER) ||
           is_skin_tone(code) || within(code, 0xE0020, 0xE007F) || within(code, 0xFF9E, 0xFF9F) || code == 0xE33 ||
           code == 0xEB3;
}

/* A syllable is leading consonants, then vowels, then trailing consonants; a precomposed one has the first two or all.
 */
static bool continues_hangul(uint32_t before, uint32_t code) {
    bool syllable = within(before, 0xAC00, 0xD7A3), closed = syllable && (before - 0xAC00) % 28 != 0;
    if (within(before, 0x1100, 0x115F)) return within(code, 0x1100, 0x11A7) || within(code, 0xAC00, 0xD7A3);
    if (closed || within(before, 0x11A8, 0x11FF)) return within(code, 0x11A8, 0x11FF);
    return (syllable || within(before, 0x1160, 0x11A7)) && within(code, 0x1160, 0x11FF);
}

/* In these scripts a virama joins two consonants into one conjunct. */
static bool continues_conjunct(uint32_t before, uint32_t code) {
    bool links =
        before == 0x94D || before == 0x9CD || before == 0xACD || before == 0xB4D || before == 0xC4D || before == 0xD4D;
    return links && within(code, before - 0x38, before - 0x14);
}

static size_t decode(const char *text, size_t size, uint32_t *code) {
    size_t length = brio_utf8_decode(text, size, code);
    return length > 0 ? length : 1;
}

size_t brio_grapheme_size(const char *text, size_t size) {
    if (size == 1 || ((text[0] | text[1]) & 0x80) == 0) return 1;
    uint32_t first, code;
    size_t end = decode(text, size, &first), first_size = end;
    for (uint32_t before = first; end < size && first >= ' '; before = code) {
        size_t length = decode(text + end, size - end, &code);
        bool joins = extends(code) || (before == JOINER && is_pictograph(first) && is_pictograph(code)) ||
                     (end == first_size && is_flag_letter(first) && is_flag_letter(code)) ||
                     continues_hangul(before, code) || continues_conjunct(before, code);
        if (!joins) break;
        end += length;
    }
    return end;
}

/* Emoji_Presentation, and the few pictographs among them that it leaves out, which no text font has. */
static bool is_emoji(uint32_t code) {
    static const uint32_t ranges[][2] = {
        {0x231A, 0x231B},   {0x23E9, 0x23EC},   {0x23F0, 0x23F0},   {0x23F3, 0x23F3},   {0x25FD, 0x25FE},
        {0x2614, 0x2615},   {0x2648, 0x2653},   {0x267F, 0x267F},   {0x2693, 0x2693},   {0x26A1, 0x26A1},
        {0x26AA, 0x26AB},   {0x26BD, 0x26BE},   {0x26C4, 0x26C5},   {0x26CE, 0x26CE},   {0x26D4, 0x26D4},
        {0x26EA, 0x26EA},   {0x26F2, 0x26F3},   {0x26F5, 0x26F5},   {0x26FA, 0x26FA},   {0x26FD, 0x26FD},
        {0x2705, 0x2705},   {0x270A, 0x270B},   {0x2728, 0x2728},   {0x274C, 0x274C},   {0x274E, 0x274E},
        {0x2753, 0x2755},   {0x2757, 0x2757},   {0x2795, 0x2797},   {0x27B0, 0x27B0},   {0x27BF, 0x27BF},
        {0x2B1B, 0x2B1C},   {0x2B50, 0x2B50},   {0x2B55, 0x2B55},   {0x1F004, 0x1F004}, {0x1F0CF, 0x1F0CF},
        {0x1F18E, 0x1F18E}, {0x1F191, 0x1F19A}, {0x1F1E6, 0x1F64F}, {0x1F680, 0x1F6FF}, {0x1F7E0, 0x1F7F0},
        {0x1F90C, 0x1F9FF}, {0x1FA70, 0x1FAFF}};
    for (size_t i = 0; i < BRIO_COUNT(ranges) && code >= ranges[i][0]; i++) {
        if (code <= ranges[i][1]) return true;
    }
    return false;
}

brio_presentation brio_presentation_of(const char *cluster, size_t size) {
    uint32_t first, code;
    for (size_t at = decode(cluster, size, &first); at < size;) {
        at += decode(cluster + at, size - at, &code);
        if (code == TEXT_SELECTOR) return BRIO_PRESENT_TEXT;
        if (code == EMOJI_SELECTOR || code == KEYCAP || is_pictograph(code) || is_flag_letter(code))
            return BRIO_PRESENT_ONLY_EMOJI;
    }
    return is_emoji(first) ? BRIO_PRESENT_EMOJI : BRIO_PRESENT_TEXT;
}

/* No character before Hebrew's block, whose first byte this is, runs from right to left or changes the direction. */
static bool may_need_levels(const brio_paragraph *paragraph) {
    for (size_t i = 0; i < paragraph->size; i++) {
        if ((uint8_t)paragraph->bytes[i] >= 0xD6) return true;
    }
    return paragraph->direction == BRIO_DIRECTION_RTL;
}

static brio_result find_levels(brio_paragraph *paragraph, const brio_allocator *allocator, brio_bidi_memory *memory,
                               brio_error *error) {
    size_t most = paragraph->size;
    BRIO_TRY(brio_grow(allocator, &memory->words, &memory->capacity, 4 * most, sizeof *memory->words, error));
    FriBidiChar *characters = memory->words;
    FriBidiCharType *types = memory->words + most;
    FriBidiBracketType *brackets = memory->words + 2 * most;
    FriBidiLevel *levels = (FriBidiLevel *)(memory->words + 3 * most);
    int length = 0;
    for (size_t at = 0; at < most; length++) at += decode(paragraph->bytes + at, most - at, &characters[length]);
    fribidi_get_bidi_types(characters, length, types);
    bool plain = paragraph->direction != BRIO_DIRECTION_RTL;
    for (int i = 0; i < length; i++) plain = plain && !FRIBIDI_IS_RTL(types[i]) && !FRIBIDI_IS_ARABIC(types[i]);
    if (plain) return BRIO_OK;
    /* FriBidi recurses once for each pair of brackets and is quadratic in isolates, so a longer paragraph could
     * overflow the stack or take minutes. */
    if (length > MAX_REORDERED) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT,
                         "a paragraph with right-to-left text has %d characters; the limit is %d", length,
                         MAX_REORDERED);
    }
    FriBidiParType direction = paragraph->direction == BRIO_DIRECTION_AUTO  ? FRIBIDI_PAR_ON
                               : paragraph->direction == BRIO_DIRECTION_RTL ? FRIBIDI_PAR_RTL
                                                                            : FRIBIDI_PAR_LTR;
    fribidi_get_bracket_types(characters, length, types, brackets);
    if (!fribidi_get_par_embedding_levels_ex(types, brackets, length, &direction, levels)) return BRIO_NO_MEMORY(error);
    if (FRIBIDI_IS_RTL(direction)) paragraph->direction = BRIO_DIRECTION_RTL;
    for (size_t at = 0, i = 0; at < most; i++) {
        size_t size = decode(paragraph->bytes + at, most - at, &characters[i]);
        memset(paragraph->levels + at, levels[i], size);
        at += size;
    }
    return BRIO_OK;
}

#ifndef UNIBREAK_VERSION /* before version 3 */
/* It writes a table that all threads read, so it cannot wait for the first use. */
__attribute__((constructor)) static void prepare_line_breaks(void) {
    init_linebreak();
}
#endif

static bool is_line_end(const char *cluster, size_t size) {
    uint32_t code = (uint8_t)*cluster;
    if (size > 1) decode(cluster, size, &code);
    return code == '\v' || code == '\f' || code == 0x85 || within(code, 0x2028, 0x2029);
}

/* libunibreak says what may happen after each byte. That is read just before it is overwritten. */
static void find_breaks(const brio_paragraph *paragraph) {
    const char *text = paragraph->bytes, *language = paragraph->language;
    uint8_t *breaks = paragraph->breaks, next = BRIO_BREAK_GRAPHEME;
    if (paragraph->wraps)
        set_linebreaks_utf8((const utf8_t *)text, paragraph->size, language && *language ? language : NULL,
                            (char *)breaks);
    for (size_t at = 0, size; at < paragraph->size; at += size) {
        size = brio_grapheme_size(text + at, paragraph->size - at);
        bool may_break = paragraph->wraps && breaks[at + size - 1] == LINEBREAK_ALLOWBREAK;
        breaks[at] = next;
        for (size_t i = 1; i < size; i++) breaks[at + i] = 0;
        next = BRIO_BREAK_GRAPHEME | (may_break ? BRIO_BREAK_LINE : 0);
        if (is_line_end(text + at, size)) next |= BRIO_BREAK_LINE | BRIO_BREAK_MANDATORY;
    }
}

brio_result brio_analyze_paragraph(brio_paragraph *paragraph, const brio_allocator *allocator, brio_bidi_memory *memory,
                                   brio_error *error) {
    memset(paragraph->levels, 0, paragraph->size);
    if (may_need_levels(paragraph)) BRIO_TRY(find_levels(paragraph, allocator, memory, error));
    if (paragraph->direction == BRIO_DIRECTION_AUTO) paragraph->direction = BRIO_DIRECTION_LTR;
    if (paragraph->breaks) find_breaks(paragraph);
    return BRIO_OK;
}
