/* A BMFont as a face. A glyph's id is its character plus one, and 0 is the file's character -1, if it has that. */
#include "assets/font/bmfont.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/number.h"

#include <brio/image_file.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PAGES = 256, MAX_SIZE = 4096, UNITS_PER_PIXEL = 64 };

typedef struct character {
    uint64_t key;
    int32_t x, y, width, height, left, top, advance, page;
} character;

typedef struct kerning {
    uint64_t key;
    int32_t amount;
} kerning;

struct brio_bmfont {
    int32_t size, line_height, base;
    brio_image *pages[MAX_PAGES];
    brio_table characters, kernings;
    bool colored, soft; /* some pixel is not white; some pixel is half covered */
    bool opaque;        /* every one is, so brightness stands for coverage */
};

typedef struct reading {
    brio_font_face *face;
    const brio_face_source *source;
    uint64_t pixel_count;
} reading;

static uint64_t key_of(uint32_t left, uint32_t right) {
    return brio_table_key(brio_hash(left, right));
}

static const void *find(const brio_table *table, size_t size, uint64_t key) {
    const uint64_t *entry = table->count > 0 ? brio_table_find(table, size, key) : NULL;
    return entry && *entry ? entry : NULL;
}

/* `entry` starts with its key. */
static brio_result put(const reading *job, brio_table *table, const void *entry, size_t size, brio_error *error) {
    BRIO_TRY(brio_table_reserve(table, &job->face->tools->allocator, size, error));
    uint64_t *slot = brio_table_find(table, size, *(const uint64_t *)entry);
    table->count += *slot == 0;
    memcpy(slot, entry, size);
    return BRIO_OK;
}

static brio_result read_page(reading *job, int32_t id, const char *name, brio_error *error) {
    brio_bmfont *font = job->face->bmfont;
    if (id < 0 || id >= MAX_PAGES || font->pages[id])
        return BRIO_FAIL(error, BRIO_ERROR_FILE, "each page needs an id of its own, from 0 to %d", MAX_PAGES - 1);
    if (!*name || !job->source->files) return BRIO_FAIL(error, BRIO_ERROR_FILE, "page %d has no file", id);
    brio_found_file found;
    BRIO_TRY(brio_files_find(job->source->files, job->source->path, name, &found, error));
    brio_image_file_desc desc = BRIO_IMAGE_FILE_DESC(.allocator = job->face->tools->allocator, .path = found.path);
    BRIO_TRY(brio_image_read_from(job->source->files, &desc, &font->pages[id], error));
    size_t count = (size_t)brio_image_width(font->pages[id]) * (size_t)brio_image_height(font->pages[id]);
    if ((job->pixel_count += count) > BRIO_MAX_ATLAS_PIXELS)
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "its pages have more than %d pixels", BRIO_MAX_ATLAS_PIXELS);
    uint64_t *identity = &job->face->font.identity;
    const uint8_t *pixel = brio_image_pixels(font->pages[id]);
    for (size_t i = 0; i < count; i++, pixel += 4) {
        uint32_t word;
        memcpy(&word, pixel, sizeof word);
        if (word != 0) *identity = brio_hash(*identity, (uint64_t)i << 32 | word);
        font->opaque &= pixel[3] == 255;
    }
    return BRIO_OK;
}

static brio_result take_record(void *user, const brio_bmfont_record *record, brio_error *error) {
    reading *job = user;
    brio_bmfont *font = job->face->bmfont;
    const int32_t *n = record->numbers;
    switch (record->tag) {
    case BRIO_BMFONT_INFO:
        font->size = abs(n[0]); /* a negative one is the height of the letters, and not of their cell */
        (void)snprintf(job->face->family, sizeof job->face->family, "%s", record->text);
        return BRIO_OK;
    case BRIO_BMFONT_COMMON:
        font->line_height = n[0];
        font->base = n[1];
        return n[2] ? BRIO_FAIL(error, BRIO_ERROR_FILE,
                                "its characters are packed into channels; export it without that")
                    : BRIO_OK;
    case BRIO_BMFONT_PAGE: return read_page(job, n[0], record->text, error);
    case BRIO_BMFONT_CHAR: {
        character entry = {key_of((uint32_t)n[0] + 1, 0), n[1], n[2], n[3], n[4], n[5], n[6], n[7], n[8]};
        const brio_image *page = entry.page >= 0 && entry.page < MAX_PAGES ? font->pages[entry.page] : NULL;
        if (entry.width == 0 || entry.height == 0) {
            entry.width = entry.height = 0;
        } else if (!page || (entry.x | entry.y | entry.width | entry.height) < 0 ||
                   entry.x + entry.width > brio_image_width(page) || entry.y + entry.height > brio_image_height(page)) {
            return BRIO_FAIL(error, BRIO_ERROR_FILE, "character %d lies outside page %d", n[0], entry.page);
        }
        return put(job, &font->characters, &entry, sizeof entry, error);
    }
    default:
        return put(job, &font->kernings, &(kerning){key_of((uint32_t)n[0] + 1, (uint32_t)n[1] + 1), n[2]},
                   sizeof(kerning), error);
    }
}

static void inspect_pixels(brio_bmfont *font) {
    for (size_t id = 0; id < MAX_PAGES; id++) {
        const brio_image *page = font->pages[id];
        size_t count = page ? (size_t)brio_image_width(page) * (size_t)brio_image_height(page) : 0;
        for (const uint8_t *pixel = page ? brio_image_pixels(page) : NULL; count-- > 0; pixel += 4) {
            uint8_t coverage = pixel[font->opaque ? 1 : 3];
            font->colored |= pixel[0] != coverage || pixel[1] != coverage || pixel[2] != coverage;
            font->soft |= coverage != 0 && coverage != 255;
        }
    }
    font->opaque &= !font->colored;
}

brio_result brio_bmfont_open(brio_font_face *face, const brio_face_source *source, brio_error *error) {
    const brio_allocator *allocator = &face->tools->allocator;
    brio_bmfont *font = face->bmfont = brio_allocate(allocator, 1, sizeof *font);
    char *text = font ? brio_allocate(allocator, source->size + 1, 1) : NULL;
    if (!text) return BRIO_NO_MEMORY(error);
    font->opaque = true;
    reading job = {face, source, 0};
    brio_result result =
        brio_bmfont_parse(memcpy(text, source->bytes, source->size), source->size, take_record, &job, error);
    brio_free(allocator, text);
    BRIO_TRY(result);
    if (font->characters.count == 0)
        return BRIO_FAIL(error, BRIO_ERROR_FILE, "it is not a font, or it has no characters");
    if (font->size == 0) font->size = font->line_height;
    if (font->line_height < 1 || font->line_height > MAX_SIZE || font->size > MAX_SIZE)
        return BRIO_FAIL(error, BRIO_ERROR_FILE, "its size and its lineHeight must be from 1 to %d", MAX_SIZE);
    if (font->base < 1 || font->base > font->line_height) font->base = font->line_height;
    inspect_pixels(font);

    face->type = BRIO_FACE_BMFONT;
    face->em = (double)font->size * UNITS_PER_PIXEL;
    face->traits.min_weight = face->traits.max_weight = 400;
    face->font.pixel_size = font->size;
    face->font.ascent = (double)font->base / font->size;
    face->font.descent = (double)(font->line_height - font->base) / font->size;
    face->tables = hb_face_create(hb_blob_get_empty(), 0);
    return face->tables != hb_face_get_empty() ? BRIO_OK : BRIO_NO_MEMORY(error);
}

void brio_bmfont_close(brio_bmfont *font, const brio_allocator *allocator) {
    if (!font) return;
    for (size_t i = 0; i < MAX_PAGES; i++) brio_image_destroy(font->pages[i]);
    brio_free(allocator, font->characters.entries);
    brio_free(allocator, font->kernings.entries);
    brio_free(allocator, font);
}

uint32_t brio_bmfont_glyph(const brio_bmfont *font, uint32_t code) {
    return find(&font->characters, sizeof(character), key_of(code + 1, 0)) ? code + 1 : 0;
}

static character character_of(const brio_bmfont *font, uint32_t id) {
    const character *entry = find(&font->characters, sizeof *entry, key_of(id, 0));
    if (!entry) entry = find(&font->characters, sizeof *entry, key_of('?' + 1, 0));
    return entry ? *entry : (character){.advance = font->size / 2};
}

brio_glyph_metrics brio_bmfont_measure(const brio_bmfont *font, uint32_t id) {
    character entry = character_of(font, id);
    int32_t top = entry.top - font->base;
    return (brio_glyph_metrics){.advance = entry.advance * UNITS_PER_PIXEL,
                                .left = entry.left * UNITS_PER_PIXEL,
                                .top = top * UNITS_PER_PIXEL,
                                .right = (entry.left + entry.width) * UNITS_PER_PIXEL,
                                .bottom = (top + entry.height) * UNITS_PER_PIXEL,
                                .kind = font->colored ? BRIO_GLYPH_TINTED : BRIO_GLYPH_PLAIN};
}

brio_glyph_bitmap brio_bmfont_bitmap(const brio_bmfont *font, uint32_t id) {
    character entry = character_of(font, id);
    brio_glyph_bitmap bitmap = {.order = {0, 1, 2, font->opaque ? 1 : 3},
                                .corner = {entry.left, entry.top - font->base},
                                .pixel_size = font->size,
                                .smooth = font->soft};
    if (entry.width == 0) return bitmap;
    bitmap.width = entry.width;
    bitmap.height = entry.height;
    bitmap.stride = (ptrdiff_t)brio_image_width(font->pages[entry.page]) * 4;
    bitmap.pixels = brio_image_pixels(font->pages[entry.page]) + entry.y * bitmap.stride + (ptrdiff_t)entry.x * 4;
    return bitmap;
}

double brio_bmfont_kerning(const brio_bmfont *font, uint32_t left, uint32_t right) {
    const kerning *entry = find(&font->kernings, sizeof *entry, key_of(left, right));
    return entry ? (double)entry->amount / font->size : 0;
}
