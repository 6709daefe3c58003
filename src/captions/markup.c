#include "captions/markup.h"

#include "base/error.h"
#include "base/strings.h"
#include "base/utf8.h"

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum { LONGEST_FIELD = 5, LONGEST_NAME = 32 };

static uint32_t number_of(const char *digits, size_t count, uint32_t base) {
    uint32_t number = 0;
    for (size_t i = 0; i < count; i++)
        number = number * base + (uint32_t)(digits[i] <= '9' ? digits[i] - '0' : (digits[i] | 0x20) - 'a' + 10);
    return number;
}

bool brio_scan_cue_time(const char **at, double *out) {
    const char *next = *at;
    double seconds = 0, fraction = 0, unit = 1;
    int fields = 0;
    do {
        next += fields > 0;
        const size_t length = strspn(next, DIGITS);
        if (length == 0 || length > (fields > 0 ? 2 : LONGEST_FIELD)) return false;
        const uint32_t field = number_of(next, length, 10);
        if (fields > 0 && field > 60) return false; /* programs that round carelessly write 60 */
        seconds = seconds * 60 + field;
        next += length;
    } while (++fields < 3 && *next == ':');
    if (fields < 2) return false;
    /* After a colon, two digits would be frames, of a rate that the file does not give. */
    const size_t length = *next && strchr(",.:", *next) ? strspn(next + 1, DIGITS) : 0;
    if (*next == ':' && length != 3) return false;
    for (size_t i = 1; i <= length && i <= 6; i++, unit *= 10) fraction = fraction * 10 + (next[i] - '0');
    *out = (seconds * unit + fraction) / unit; /* one rounding, so it is the number that Lua reads from those digits */
    *at = next + (length > 0 ? length + 1 : 0);
    return true;
}

bool brio_scan_timestamp(const char **at, double *out) {
    const char *next = *at + 1;
    if (**at != '<' || !brio_scan_cue_time(&next, out) || *next != '>') return false;
    if (strcspn(*at, ",.>") == (size_t)(next - *at)) return false; /* <12:30> is something that was said */
    *at = next + 1;
    return true;
}

/* HTML's names, for the characters from a code point on. */
static const struct {
    uint32_t first;
    const char *names;
} entities[] = {
    {'"', "quot "},
    {'&', "amp apos "},
    {'<', "lt equals gt "},
    {0xA0, "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn sup2 sup3 "
           "acute micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde Auml "
           "Aring AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc "
           "Otilde Ouml times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml "
           "aring aelig ccedil egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc "
           "otilde ouml divide oslash ugrave uacute ucirc uuml yacute thorn yuml "},
    {0x152, "OElig oelig "},
    {0x200C, "zwnj zwj lrm rlm "},
    {0x2013, "ndash mdash "},
    {0x2018, "lsquo rsquo sbquo - ldquo rdquo bdquo - dagger Dagger bull - - - hellip "},
    {0x20AC, "euro "},
    {0x2122, "trade "},
    {0x266A, "sung "},
};

/* 0 if there is none. */
static uint32_t named_character(const char *name, size_t length) {
    for (size_t i = 0; i < BRIO_COUNT(entities); i++) {
        uint32_t code = entities[i].first;
        for (const char *at = entities[i].names; *at; at = strchr(at, ' ') + 1, code++) {
            if (strncmp(at, name, length) == 0 && at[length] == ' ') return code;
        }
    }
    return 0;
}

/* At an ampersand. 0 if it begins no entity. */
static uint32_t scan_entity(const char **at) {
    const bool numeric = (*at)[1] == '#', hex = numeric && ((*at)[2] | 0x20) == 'x';
    const char *name = *at + 1 + numeric + hex;
    const size_t length = strspn(name, hex ? HEX_DIGITS : numeric ? DIGITS : LETTERS DIGITS);
    if (length == 0 || length > 8 || name[length] != ';') return 0;
    const uint32_t code = numeric ? number_of(name, length, hex ? 16 : 10) : named_character(name, length);
    if (code == 0 || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return 0;
    *at = name + length + 1;
    return code;
}

static void set_color(brio_markup *markup, const char *name, size_t length) {
    char text[LONGEST_NAME + 2] = "#";
    brio_color color;
    if (length > LONGEST_NAME) return;
    memcpy(text + 1, name, length);
    const bool bare_hex = length == 6 && strspn(text + 1, HEX_DIGITS) == length;
    if (brio_color_parse(text + !bare_hex, &color, NULL) != BRIO_OK) return;
    markup->style.colored = true;
    markup->style.color = color;
}

/* A class that names a colour gives it: <c.yellow>, and YouTube's <c.colorE5E5E5>. */
static void read_classes(brio_markup *markup, const char *at) {
    for (size_t length; *at++ == '.'; at += length) {
        if (brio_starts_with(at, "color")) at += strlen("color");
        set_color(markup, at, length = strcspn(at, ". \t>"));
    }
}

static void read_font(brio_markup *markup, const char *at, const char *end) {
    for (; at < end; at++) {
        const char *value = at;
        if (!strchr(" \t", at[-1]) || (*at | 0x20) != 'c' || !brio_scan_word(&value, "color") ||
            !brio_scan_word(&value, "="))
            continue;
        const size_t opening = strspn(value, " \"'");
        const bool quoted = opening > 0 && value[opening - 1] != ' ';
        set_color(markup, value + opening, strcspn(value + opening, quoted ? "\"'>" : " >"));
    }
}

static void nest_color(brio_markup *markup, bool closes) {
    brio_caption_span *style = &markup->style;
    if (!closes && markup->depth++ < BRIO_MARKUP_DEPTH) {
        markup->outer[markup->depth - 1].colored = style->colored;
        markup->outer[markup->depth - 1].color = style->color;
    } else if (closes && markup->depth > 0 && --markup->depth < BRIO_MARKUP_DEPTH) {
        style->colored = markup->outer[markup->depth].colored;
        style->color = markup->outer[markup->depth].color;
    }
}

/* NULL unless the letter is one of "ibus". */
static bool *flag_of(brio_caption_span *style, char letter) {
    switch (letter) {
    case 'i': return &style->italic;
    case 'b': return &style->bold;
    case 'u': return &style->underline;
    case 's': return &style->strike;
    default: return NULL;
    }
}

static bool is_named(const char *name, size_t length, const char *word) {
    return length == strlen(word) && brio_scan_word(&name, word);
}

/* At "<". Only the tags that take words after their name may have any, so "a <b or c> d" stays as it is. */
static bool read_tag(brio_markup *markup) {
    if (brio_scan_timestamp(&markup->at, &markup->style.start)) return true;
    const char *end = markup->at + 1 + strcspn(markup->at + 1, "<>\n");
    const bool closes = markup->at[1] == '/';
    const char *name = markup->at + 1 + closes;
    const size_t length = strspn(name, LETTERS);
    if (*end != '>' || length == 0 || !strchr(". \t/>", name[length])) return false;
    const char *words = name + strcspn(name, " \t>");
    words += strspn(words, " \t/");
    bool *flag = length == 1 ? flag_of(&markup->style, (char)(*name | 0x20)) : NULL;
    const bool is_font = is_named(name, length, "font");
    if (flag && words == end) {
        *flag = !closes;
    } else if (is_font || (is_named(name, length, "c") && words == end)) {
        nest_color(markup, closes);
        if (!closes && is_font) read_font(markup, words, end);
        if (!closes && !is_font) read_classes(markup, name + length);
    } else if (is_named(name, length, "v")) {
        if (!markup->voice && !closes) markup->voice = words, markup->voice_length = (size_t)(end - words);
    } else if (is_named(name, length, "br")) {
        markup->owes_line_end = markup->has_text;
    } else if (is_named(name, length, "rt") || is_named(name, length, "ruby")) {
        markup->in_ruby = length == 2 && !closes;
    } else if (!is_named(name, length, "lang")) {
        return false;
    }
    markup->at = end + 1;
    return true;
}

/* At "{". Of {\an8\i1\pos(1,2)} it takes the place and the styles. */
static bool read_overrides(brio_markup *markup) {
    const char *at = markup->at + 1, *end = at + strcspn(at, "{}\n");
    if (*at != '\\' || *end != '}') return false;
    for (; at < end; at += 1 + strcspn(at + 1, "\\}")) {
        bool *flag = flag_of(&markup->style, at[1]);
        if (flag && (at[2] == '0' || at[2] == '1')) *flag = at[2] == '1';
        if (brio_starts_with(at, "\\an") && at[3] >= '1' && at[3] <= '9')
            markup->place = (brio_caption_place)(at[3] - '0');
    }
    markup->at = end + 1;
    return true;
}

/* Steps over one character, or one byte of one, and returns the length of what it stands for. */
static size_t scan_character(const char **at, char out[BRIO_UTF8_MAX]) {
    uint32_t code = **at == '&' ? scan_entity(at) : 0;
    if (**at == '\\' && code == 0 && ((*at)[1] == 'N' || (*at)[1] == 'h')) {
        code = (*at)[1] == 'N' ? '\n' : 0xA0;
        *at += 2;
    }
    if (code != 0) return brio_utf8_encode(code, out);
    *out = *(*at)++;
    return 1;
}

static bool same_style(const brio_caption_span *a, const brio_caption_span *b) {
    return a->start == b->start && a->italic == b->italic && a->bold == b->bold && a->underline == b->underline &&
           a->strike == b->strike && a->colored == b->colored && a->color.r == b->color.r && a->color.g == b->color.g &&
           a->color.b == b->color.b && a->color.a == b->color.a;
}

bool brio_markup_next(brio_markup *markup, brio_caption_span *out) {
    const char *text = markup->out;
    while (markup->at < markup->end) {
        if ((*markup->at == '<' && read_tag(markup)) || (*markup->at == '{' && read_overrides(markup))) continue;
        if (markup->out > text && !same_style(out, &markup->style)) break;
        char bytes[BRIO_UTF8_MAX];
        const size_t size = scan_character(&markup->at, bytes);
        if (*bytes == '\n') markup->owes_line_end = markup->has_text;
        const bool begins_line = !markup->has_text || markup->owes_line_end;
        if (markup->in_ruby || (begins_line && strchr(" \t\n", *bytes))) continue;
        if (markup->out == text) *out = markup->style;
        if (markup->owes_line_end) *markup->out++ = '\n';
        memcpy(markup->out, bytes, size);
        markup->out += size;
        markup->has_text = true;
        markup->owes_line_end = false;
    }
    if (markup->out == text) return false;
    *markup->out++ = '\0';
    out->text = text;
    return true;
}
