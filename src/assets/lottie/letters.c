/* From a text's string to its letters. After Effects sets them by their advances alone, so that is all that is done for
 * the glyphs that a file holds; a font shapes each paragraph first. */
#include <brio/font_file.h>

#include "assets/lottie/text.h"
#include "base/memory.h"
#include "base/utf8.h"

enum { MAX_TEXT_BYTES = 20000, JUSTIFIED = 3 };

typedef struct setter {
    lottie_reader *reader;
    const json_t *face; /* the entry in the file's list of fonts */
    const char *font_name;
    lottie_letters letters;
    size_t capacity;
} setter;

static void release_outline(void *outline) {
    brio_outline_release(outline);
}

static void release_font(void *font) {
    brio_font_destroy(font);
}

/* `shape` is in units of which `em` make the text's size, as the advance and the offset are. */
static void add_letter(setter *self, const brio_outline *shape, double em, double advance, brio_vec2 offset,
                       char first) {
    brio_importer *importer = self->reader->importer;
    lottie_letters *letters = &self->letters;
    const double scale = letters->size / em;
    lottie_letter letter = {.advance = advance * scale, .is_space = first == ' ' || first == '\t'};
    brio_error error;
    brio_result result =
        brio_grow(importer->allocator, &letters->items, &self->capacity, letters->count + 1, sizeof letter, &error);
    if (result == BRIO_OK && shape && !letter.is_space) {
        const brio_transform place = {scale, 0, 0, scale, offset.x * scale, offset.y * scale};
        result = brio_outline_transform(shape, &place, &letter.outline, &error);
    }
    if (letter.outline && !brio_import_own(importer, release_outline, letter.outline)) return;
    if (brio_import_check(importer, result, &error) && brio_lottie_spend(self->reader, 10))
        letters->items[letters->count++] = letter;
}

static uint64_t hash_glyph(const char *letter, const char *family, const char *style) {
    return brio_hash_string(brio_hash_string(brio_hash_string(0, letter), family), style);
}

static const json_t *find_glyph(setter *self, const char *letter) {
    const json_t *list = member(self->reader->root, "chars");
    void **known = list ? brio_lottie_known(self->reader, list, 0) : NULL;
    if (!known) return NULL;
    const size_t count = *known ? 0 : json_array_size(list);
    *known = self->reader;
    for (size_t i = 0; i < count; i++) {
        json_t *glyph = json_array_get(list, i);
        known = brio_lottie_known(self->reader, list,
                                  hash_glyph(brio_lottie_string(glyph, "ch"), brio_lottie_string(glyph, "fFamily"),
                                             brio_lottie_string(glyph, "style")));
        if (known) *known = glyph;
    }
    known = brio_lottie_known(
        self->reader, list,
        hash_glyph(letter, brio_lottie_string(self->face, "fFamily"), brio_lottie_string(self->face, "fStyle")));
    return known ? *known : NULL;
}

static void add_glyph(setter *self, const json_t *glyph, char first) {
    lottie_reader *reader = self->reader;
    const json_t *data = member(glyph, "data");
    if (member(data, "refId")) brio_import_warn(reader->importer, "a letter that is a precomposition is left out");
    void **known = brio_lottie_known(reader, glyph, 1);
    lottie_geometry *paths = known && *known ? *known : brio_lottie_shapes(reader, 0, member(data, "shapes"));
    brio_error error;
    if (!(known = brio_lottie_known(reader, glyph, 1)) || !paths) return;
    *known = paths;
    if (brio_import_check(reader->importer, brio_lottie_update(paths, 0, &error), &error))
        add_letter(self, paths->outline, 100, brio_lottie_member(glyph, "w", 0), (brio_vec2){0, 0}, first);
}

static void pass_warning(void *importer, const char *message) {
    brio_import_warn(importer, "%s", message);
}

/* From the file that the animation holds, or has beside it. */
static brio_font *read_own_font(setter *self, brio_font_file_desc desc, brio_error *why) {
    const char *address = brio_lottie_string(self->face, "fPath");
    brio_font *font = NULL;
    char *bytes = NULL;
    if (*address && brio_import_bytes(self->reader->importer, address, &bytes, &desc.size, why) == BRIO_OK) {
        desc.bytes = bytes;
        (void)brio_font_read_from(NULL, &desc, &font, why);
    }
    brio_free(self->reader->importer->allocator, bytes);
    return font;
}

/* That, or else the installed family, or else the default font. */
static brio_font *open_font(setter *self) {
    brio_importer *importer = self->reader->importer;
    void **known = brio_lottie_known(self->reader, self->face, 1);
    if (!known || *known) return known ? *known : NULL;
    const char *family = brio_lottie_string(self->face, "fFamily");
    brio_font_file_desc desc = BRIO_FONT_FILE_DESC(.allocator = *importer->allocator, .warn = pass_warning,
                                                   .user = importer, .sibling = importer->desc->font);
    if (importer->desc->installed) desc.installed = *importer->desc->installed;
    brio_error why = {"the file does not hold it, and it is not installed"};
    brio_font *font = read_own_font(self, desc, &why);
    if (!font && *family && !strpbrk(family, "./\\#")) { /* with those it could name any file */
        brio_font_file_desc installed = desc;
        installed.names = &family, installed.name_count = 1;
        (void)brio_font_read_from(importer->files, &installed, &font, &(brio_error){{0}});
    }
    if (font) return *known = brio_import_own(importer, release_font, font) ? font : NULL;
    brio_import_warn(importer, "the default font stands in for \"%.60s\": %s", self->font_name, why.message);
    if (!self->reader->font)
        brio_import_check(importer, brio_font_read_from(NULL, &desc, &self->reader->font, &why), &why);
    return *known = self->reader->font;
}

static brio_font_style style_of(const char *name) {
    static const struct {
        const char *word;
        float weight;
    } weights[] = {{"Thin", 100}, {"Light", 300},  {"Medium", 500}, {"Bold", 700}, {"Semi", 600},
                   {"Demi", 600}, {"raBold", 800}, {"Heavy", 900},  {"Black", 900}};
    brio_font_style style = {.italic = strstr(name, "Italic") || strstr(name, "Oblique")};
    for (size_t i = 0; i < BRIO_COUNT(weights); i++) {
        if (strstr(name, weights[i].word)) style.weight = weights[i].weight;
    }
    return style;
}

/* A font falls back on others only within one direction, and orders a mixed text by itself. */
static brio_text_direction direction_of(brio_importer *importer, const brio_font *font, const char *text, size_t size) {
    brio_paragraph paragraph = {text, size, .levels = brio_import_allocate(importer, size, 1)};
    if (!paragraph.levels || font->analyze(font->user, &paragraph, NULL) != BRIO_OK) return BRIO_DIRECTION_AUTO;
    return memcmp(paragraph.levels, paragraph.levels + 1, size - 1) == 0 ? paragraph.direction : BRIO_DIRECTION_AUTO;
}

static void add_shaped(setter *self, const char *text, size_t size, bool spaced) {
    brio_importer *importer = self->reader->importer;
    const brio_font *font = size > 0 ? open_font(self) : NULL;
    if (!font) return;
    const brio_font_style style = style_of(brio_lottie_string(self->face, "fStyle"));
    const brio_text_run run = {text, size, spaced, direction_of(importer, font, text, size), .style = &style};
    const brio_glyph *glyphs;
    size_t count;
    brio_error error;
    if (!brio_import_check(importer, font->shape(font->user, &run, &glyphs, &count, &error), &error)) return;
    for (const brio_glyph *glyph = glyphs; glyph < glyphs + count && importer->result == BRIO_OK; glyph++) {
        const brio_font *face = glyph->face ? glyph->face : font;
        brio_outline *shape = NULL;
        if (face->outline && glyph->kind == BRIO_GLYPH_PLAIN)
            brio_import_check(
                importer, face->outline(face->user, glyph->id, &style, importer->allocator, &shape, &error), &error);
        if (!shape && glyph->ink.width > 0)
            brio_import_warn(importer, "a letter that is a picture, as an emoji is, is left out");
        add_letter(self, shape, 1, glyph->advance, glyph->offset, glyph->ink.width > 0 ? 'x' : ' ');
        brio_outline_release(shape);
    }
}

static void add_paragraph(setter *self, const char *text, size_t size, bool spaced) {
    size_t lacking = 0; /* where the letters start that the file has no glyphs for */
    for (size_t at = 0, length; at < size; at += length) {
        char letter[BRIO_UTF8_MAX + 1] = "";
        length = brio_utf8_decode(text + at, size - at, &(uint32_t){0});
        length += length == 0;
        const json_t *glyph = find_glyph(self, memcpy(letter, text + at, length));
        if (!glyph) continue;
        add_shaped(self, text + lacking, at - lacking, spaced);
        add_glyph(self, glyph, *letter);
        lacking = at + length;
    }
    add_shaped(self, text + lacking, size - lacking, spaced);
}

/* The end of the line that starts at `first`. A word that is too long by itself is cut. */
static size_t find_line_end(const lottie_letters *letters, size_t first, double tracking, double room) {
    double width = 0;
    for (size_t i = first, fits = 0; i < letters->count; width += letters->items[i++].advance + tracking) {
        const lottie_letter *letter = &letters->items[i];
        if (letter->ends_line) return i + 1;
        if (letter->is_space) fits = i + 1;
        if (!letter->is_space && i > first && width + letter->advance > room) return fits ? fits : i;
    }
    return letters->count;
}

static void set_line(lottie_letter *first, lottie_letter *end, double tracking, brio_rect box, double alignment,
                     bool fills) {
    const lottie_letter *last = end;
    while (last > first && (last[-1].ends_line || (box.width > 0 && last[-1].is_space))) last--;
    double width = last > first ? -tracking : 0, spaces = 0;
    for (const lottie_letter *letter = first; letter < last; letter++)
        width += letter->advance + tracking, spaces += letter->is_space;
    const double stretch = fills && spaces > 0 ? (box.width - width) / spaces : 0;
    double x = box.x + (stretch != 0 ? 0 : (box.width - width) * alignment);
    for (lottie_letter *letter = first; letter < end; letter++) {
        letter->origin = (brio_vec2){x, box.y};
        x += letter->advance + tracking + (letter->is_space ? stretch : 0);
    }
}

static void set_lines(lottie_letters *letters, const json_t *document) {
    const json_t *size = member(document, "sz"), *place = member(document, "ps");
    const int justify = whole_of(document, "j", 0);
    const double tracking = brio_lottie_member(document, "tr", 0) / 1000 * letters->size;
    brio_rect box = {0, -brio_lottie_member(document, "ls", 0), number_or(size, 0)};
    if (box.width > 0) box.x = number_or(place, 0), box.y += number_or(json_array_get(place, 1), 0) + letters->ascent;
    letters->alignment = justify == 1 || justify == 4 ? 1 : justify == 2 || justify == 5 ? 0.5 : 0;
    for (size_t first = 0, end; first < letters->count; first = end, letters->totals[UNIT_LINE]++) {
        end = find_line_end(letters, first, tracking, box.width > 0 ? box.width : HUGE_VAL);
        bool fills = box.width > 0 && justify >= JUSTIFIED && (justify == 6 || !letters->items[end - 1].ends_line);
        set_line(letters->items + first, letters->items + end, tracking, box, letters->alignment, fills);
        box.y += brio_lottie_member(document, "lh", letters->size * 1.2);
        for (lottie_letter *letter = letters->items + first; letter < letters->items + end; letter++) {
            int *totals = letters->totals;
            totals[UNIT_LETTER] += !letter->ends_line;
            totals[UNIT_INK] += !letter->is_space;
            totals[UNIT_WORD] += !letter->is_space && (letter == letters->items + first || letter[-1].is_space);
            for (int unit = 0; unit < UNIT_COUNT; unit++) letter->units[unit] = totals[unit] - (unit != UNIT_LINE);
        }
    }
}

/* Of the first two blocks of Unicode. */
static void capitalize(char *text) {
    for (unsigned char *at = (unsigned char *)text, before = 0; *at; before = *at++) {
        if ((*at >= 'a' && *at <= 'z') || (before == 0xc3 && *at >= 0xa0 && *at <= 0xbe && *at != 0xb7)) *at -= 32;
    }
}

lottie_letters brio_lottie_letters(lottie_reader *reader, const json_t *document) {
    brio_importer *importer = reader->importer;
    setter self = {reader, .font_name = brio_lottie_string(document, "f")};
    self.face = brio_lottie_find(reader, member(member(reader->root, "fonts"), "list"), "fName", self.font_name, 0);
    self.letters.size = brio_lottie_member(document, "s", 0);
    self.letters.ascent = brio_lottie_member(self.face, "ascent", 75) / 100 * self.letters.size;
    const char *given = brio_lottie_string(document, "t");
    if (strlen(given) > MAX_TEXT_BYTES)
        brio_import_fail(importer, BRIO_ERROR_LIMIT, "its text is longer than the limit of %d bytes", MAX_TEXT_BYTES);
    char *text = brio_import_allocate(importer, strlen(given) + 1, 1);
    if (text) memcpy(text, given, strlen(given) + 1);
    if (text && flag_of(document, "ca")) capitalize(text);
    for (char *tab = text; tab && (tab = strchr(tab, '\t'));) *tab = ' ';
    while (text && *text && importer->result == BRIO_OK) {
        const size_t length = strcspn(text, "\r\n\3");
        add_paragraph(&self, text, length, flag_of(document, "tr"));
        add_letter(&self, NULL, 1, 0, (brio_vec2){0, 0}, ' ');
        if (importer->result == BRIO_OK) self.letters.items[self.letters.count - 1].ends_line = true;
        text += length + (text[length] == '\r' && text[length + 1] == '\n' ? 2 : text[length] != '\0');
    }
    lottie_letter *grown = self.letters.items;
    self.letters.items = brio_import_allocate(importer, self.letters.count, sizeof *grown);
    if (!self.letters.items) self.letters.count = 0;
    if (self.letters.count > 0) memcpy(self.letters.items, grown, self.letters.count * sizeof *grown);
    brio_free(importer->allocator, grown);
    set_lines(&self.letters, document);
    return self.letters;
}
