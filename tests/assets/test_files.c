/* Sources of files. The archives are put together here, field by field, from PKWARE's APPNOTE. */
#include <brio/atlas_file.h>
#include <brio/effect_file.h>
#include <brio/font_file.h>

#include "assets/png_builder.h"
#include "support/check.h"
#include "support/effect_texts.h"

#include <zlib.h>

enum { UNIX = 3 << 8 };

typedef struct entry {
    const char *name, *text;
    uint32_t system, flags, method, mode;
    uint32_t claimed_size; /* 0 for the true one */
    const char *unicode_name;
} entry;

typedef struct zip_file {
    uint8_t bytes[4096];
    size_t size;
} zip_file;

static void put(zip_file *zip, uint64_t number, int size) {
    for (int i = 0; i < size; i++) zip->bytes[zip->size++] = (uint8_t)(number >> 8 * i);
}

static void put_text(zip_file *zip, const char *text) {
    while (*text) zip->bytes[zip->size++] = (uint8_t)*text++;
}

static uint64_t checksum(const char *text) {
    return crc32_z(0, (const Bytef *)text, strlen(text));
}

/* What the local and the central header have in common. */
static void put_description(zip_file *zip, const entry *file) {
    put(zip, 20, 2);
    put(zip, file->flags, 2);
    put(zip, file->method, 2);
    put(zip, 0, 4);
    put(zip, checksum(file->text), 4);
    put(zip, strlen(file->text), 4);
    put(zip, file->claimed_size ? file->claimed_size : strlen(file->text), 4);
    put(zip, strlen(file->name), 2);
}

static void put_central_header(zip_file *zip, const entry *file, size_t offset) {
    put_text(zip, "PK\1\2");
    put(zip, file->system | 20, 2);
    put_description(zip, file);
    put(zip, file->unicode_name ? 9 + strlen(file->unicode_name) : 0, 2);
    put(zip, 0, 6);
    put(zip, (uint64_t)file->mode << 16, 4);
    put(zip, offset, 4);
    put_text(zip, file->name);
    if (!file->unicode_name) return;
    put(zip, 0x7075, 2);
    put(zip, 5 + strlen(file->unicode_name), 2);
    put(zip, 1, 1);
    put(zip, checksum(file->name), 4);
    put_text(zip, file->unicode_name);
}

/* It lasts until the next call. */
#define zip_of(...) build_zip((const entry[]){__VA_ARGS__}, sizeof((const entry[]){__VA_ARGS__}) / sizeof(entry))
static zip_file *build_zip(const entry *entries, size_t count) {
    static zip_file zip;
    size_t offsets[16];
    zip.size = 0;
    for (size_t i = 0; i < count; i++) {
        offsets[i] = zip.size;
        put_text(&zip, "PK\3\4");
        put_description(&zip, &entries[i]);
        put(&zip, 0, 2);
        put_text(&zip, entries[i].name);
        put_text(&zip, entries[i].text);
    }
    size_t start = zip.size;
    for (size_t i = 0; i < count; i++) put_central_header(&zip, &entries[i], offsets[i]);
    size_t length = zip.size - start;
    put_text(&zip, "PK\5\6");
    put(&zip, 0, 4);
    put(&zip, count, 2);
    put(&zip, count, 2);
    put(&zip, length, 4);
    put(&zip, start, 4);
    put(&zip, 0, 2);
    return &zip;
}

static brio_files files;

static brio_result open_zip(const zip_file *zip) {
    brio_files_close(&files);
    return brio_files_open_archive(zip->bytes, zip->size, NULL, &files, &last_error);
}

static char text[64];

/* As a scene does it, into `text`. */
static brio_result fetch(const char *name) {
    brio_found_file found;
    char *bytes = NULL;
    size_t size;
    brio_result result = brio_files_find(&files, NULL, name, &found, &last_error);
    if (result == BRIO_OK)
        result = brio_files_read(&files, found.path, sizeof text - 1, NULL, &bytes, &size, &last_error);
    if (result == BRIO_OK) memcpy(text, bytes, size + 1);
    brio_free(NULL, bytes);
    return result;
}

#define assert_holds(name, expected) (assert_ok(fetch(name)), assert_string_equal(text, expected))

static void append_name(void *names, const char *name) {
    sprintf((char *)names + strlen(names), "%s;", name);
}

static const char *listing(const char *folder) {
    text[0] = '\0';
    files.list(files.user, folder, append_name, text);
    return text;
}

TEST(paths_make_a_tree_of_folders) {
    assert_ok(open_zip(zip_of({"a/z", "1"}, {"a.txt", "2"}, {"a/b/c", "3"}, {"a/b/d", ""}, {"a/", ""}, {"./a-", "5"},
                              {"empty/", ""})));
    assert_string_equal(listing(""), "a;a-;a.txt;empty;");
    assert_string_equal(listing("a/"), "b;z;");
    assert_string_equal(listing("empty"), "");
    assert_holds("a/b/../z", "1");
    assert_holds("./a//b/c", "3");
    assert_holds("a/b/d", "");
    assert_holds("a-", "5");
    assert_fails(fetch("a/b"), BRIO_ERROR_FILE, "cannot read a/b: it is a folder");
    assert_fails(fetch("a/b/c/e"), BRIO_ERROR_FILE, "there is no such file in the archive");
}

TEST(names_are_matched_and_suggested_as_on_the_disk) {
    assert_ok(open_zip(zip_of({"Art\\Hero.png", "1"}, {"Art\\cafe\xcc\x81.png", "2"}, {"b/X", "3"}, {"b/x", "4"},
                              {"b/Yy", "5"}, {"b/yY", "6"})));
    assert_holds("art\\hero.PNG", "1");
    assert_holds("Art/café.png", "2");
    assert_holds("b/x", "4");
    assert_fails(fetch("b/yy"), BRIO_ERROR_FILE, "several names differ from it in letter case alone");
    assert_fails(fetch("Art/Hreo.png"), BRIO_ERROR_FILE, "did you mean \"Art/Hero.png\"?");
}

TEST(names_of_older_tools_become_utf8) {
    assert_ok(open_zip(zip_of({"gr\x81n\xe1", "1"}, {"\x91\xe3", "2", .unicode_name = "Су"}, {"海", "3"})));
    assert_holds("grünß", "1");
    assert_holds("Су", "2");
    assert_holds("海", "3");
}

TEST(one_folder_around_main_lua_is_the_top) {
    assert_ok(open_zip(zip_of({"README", "0"}, {"game/", ""}, {"game/Main.lua", "1"}, {"game/art/a", "2"},
                              {"game2/b", "3"}, {"__MACOSX/game/._Main.lua", "4"})));
    assert_string_equal(listing(""), "Main.lua;art;");
    assert_holds("art/a", "2");
    assert_fails(fetch("../README"), BRIO_ERROR_FILE, "the name leads out of the archive");
    assert_ok(open_zip(zip_of({"level/main.lua", "1"}, {"main.lua", "2"})));
    assert_holds("main.lua", "2");
    assert_ok(open_zip(zip_of({"a/main.lua", "1"}, {"b/main.lua", "2"})));
    assert_holds("b/main.lua", "2");
}

TEST(no_name_leads_out_of_an_archive) {
    const char *const names[] = {"../a", "b/../../a", "..\\a", "/a", "\\a", "C:\\a", "c:/a"};
    for (size_t i = 0; i < COUNT(names); i++) {
        assert_fails(open_zip(zip_of({"a", "1"}, {names[i], "2"})), BRIO_ERROR_FILE, "leads out of the archive");
        assert_contains(last_error.message, names[i]);
        assert_null(files.user);
        assert_ok(open_zip(zip_of({"a", "1"}, {"b/c", "2"})));
        assert_fails(fetch(names[i]), BRIO_ERROR_FILE, "leads out of the archive");
    }
    assert_fails(open_zip(zip_of({"a", "1", .unicode_name = "../a"})), BRIO_ERROR_FILE, "../a leads out");
}

TEST(an_archive_that_cannot_be_trusted_is_refused_whole) {
    assert_fails(open_zip(zip_of({"a/b", "1"}, {"c", ""}, {"a\\b", "2"})), BRIO_ERROR_FILE,
                 "a/b is in the archive twice");
    assert_fails(open_zip(zip_of({"a/b", "1"}, {"a.b", ""}, {"a", "2"})), BRIO_ERROR_FILE, "a is in the archive twice");
    assert_fails(open_zip(zip_of({"a", "1", .flags = 1})), BRIO_ERROR_FILE, "a is encrypted");
    assert_fails(open_zip(zip_of({"a", "b", UNIX, .mode = 0120777})), BRIO_ERROR_FILE, "a is a symbolic link");
    assert_fails(open_zip(zip_of({"a", "1", .method = 14})), BRIO_ERROR_FILE,
                 "method 14; make the archive with Deflate");
    assert_fails(open_zip(build_zip(NULL, 0)), BRIO_ERROR_FILE, "the archive is empty");
    assert_fails(open_zip(&(zip_file){"Rar!", 4}), BRIO_ERROR_FILE, "it is not a zip archive");
}

TEST(a_bomb_is_refused_for_the_sizes_that_it_states) {
    const entry half = {"a", "no stream", .method = 8, .claimed_size = BRIO_SMALL_ARCHIVE_BYTES / 2};
    entry other = half;
    other.name = "b";
    assert_ok(open_zip(zip_of(half, other)));
    other.claimed_size++;
    assert_fails(open_zip(zip_of(half, other)), BRIO_ERROR_LIMIT, "unpacks to more than the limit of 256 MB");
}

TEST(damage_never_gives_other_bytes) {
    zip_file zip = *zip_of({"a", "the quick brown fox"});
    for (zip_file cut = zip; --cut.size >= 2;) assert_fails(open_zip(&cut), BRIO_ERROR_FILE, "damaged, or cut short");
    int refused = 0;
    for (size_t i = 0; i < zip.size; i++) {
        zip.bytes[i] ^= 0x10;
        if (open_zip(&zip) == BRIO_OK && fetch("a") == BRIO_OK) {
            assert_string_equal(text, "the quick brown fox");
        } else {
            refused++;
        }
        zip.bytes[i] ^= 0x10;
    }
    assert_true(refused > 19);
    assert_ok(open_zip(zip_of({"a", "longer than it says", .claimed_size = 6}, {"b", "short", .claimed_size = 9})));
    assert_fails(fetch("a"), BRIO_ERROR_FILE, "cannot read a: its bytes in the archive are damaged");
    assert_fails(fetch("b"), BRIO_ERROR_FILE, "damaged");
}

static png_file grey_square(int side) {
    png_file file = begin_png(side, side, 8, 0);
    add_deflated(&file, "IDAT", "", 0, (const uint8_t[20]){0}, (size_t)side * (side + 1));
    add_chunk(&file, "IEND", "", 0);
    return file;
}

static void refuse_warning(void *user, const char *message) {
    (void)user;
    fail_msg("%s", message);
}

TEST(every_reader_finds_its_further_files_in_memory) {
    png_file page = grey_square(2), wrong = grey_square(1);
    const char *atlas_text = "{\"frames\": {\"a\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": 2, \"h\": 1}}},"
                             " \"meta\": {\"image\": \"/Users/artist/PAGE.png\"}}";
    const char *effect_text = plist_text("textureFileName", "<string>page.png</string>");
    brio_files disk = brio_files_folder(NULL);
    brio_memory_file blocks[] = {{"font.ttf"},
                                 {"art/page.png", page.bytes, page.size},
                                 {"art/a.json", atlas_text, strlen(atlas_text)},
                                 {"art/a.plist", effect_text, strlen(effect_text)},
                                 {"art/page@2x.png", wrong.bytes, wrong.size}};
    char *font_bytes;
    assert_ok(brio_files_read(&disk, DEFAULT_FONT, SIZE_MAX, NULL, &font_bytes, &blocks[0].size, &last_error));
    blocks[0].bytes = font_bytes;
    brio_files_close(&files);
    assert_ok(brio_files_open_memory(blocks, COUNT(blocks), NULL, &files, &last_error));

    brio_atlas *atlas;
    brio_image_file_desc desc = BRIO_IMAGE_FILE_DESC(.path = "art/a.json");
    assert_ok(brio_atlas_read_from(&files, &desc, &atlas, &last_error));
    assert_int_equal(brio_image_width(brio_atlas_frame_by_index(atlas, 0)->image), 2);
    brio_atlas_destroy(atlas);
    desc.densities = true;
    assert_fails(brio_atlas_read_from(&files, &desc, &atlas, &last_error), BRIO_ERROR_FILE, "art/page@2x.png");
    brio_effect *effect;
    assert_ok(brio_effect_read_from(&files, &BRIO_EFFECT_FILE_DESC(.path = "art/a.plist", .warn = refuse_warning),
                                    &effect, &last_error));
    brio_effect_destroy(effect);
    brio_font *font;
    assert_ok(brio_font_read_from(&files, &BRIO_FONT_FILE_DESC(.path = "font.ttf"), &font, &last_error));
    brio_font_destroy(font);
    assert_fails(brio_font_read_from(&files, &BRIO_FONT_FILE_DESC(.path = DEFAULT_FONT), &font, &last_error),
                 BRIO_ERROR_FILE, "leads out of the files in memory");
    brio_free(NULL, font_bytes);
}

TEST(a_folder_is_where_relative_paths_start) {
    brio_files_close(&files);
    files = brio_files_folder(PROJECT_DIR "/tests/fuzz/inputs");
    brio_found_file found;
    assert_ok(brio_files_find(&files, NULL, "Images\\PAGE.png", &found, &last_error));
    assert_string_equal(found.path, "images/page.png");
    assert_fails(fetch("images/page.png"), BRIO_ERROR_LIMIT, "larger than the limit of 63 bytes");
    assert_ok(brio_files_status(&files, DEFAULT_FONT, NULL, &last_error));
}

TEST(running_out_of_memory_leaks_nothing) {
    const zip_file *zip = zip_of({"a", "1"}, {"b/c", "2"});
    brio_files_close(&files);
    brio_result result = BRIO_ERROR_MEMORY;
    for (long call = 1; result == BRIO_ERROR_MEMORY; call++) {
        counter counts = {.fail_at = call};
        brio_allocator allocator = counting_allocator(&counts);
        brio_files memory;
        result =
            brio_files_open_memory(&(brio_memory_file){"x.zip", zip->bytes, zip->size}, 1, &allocator, &memory, NULL);
        if (result == BRIO_OK) result = brio_files_load_archive(&memory, "x.zip", &allocator, &files, NULL);
        brio_files_close(&memory);
        if (result == BRIO_OK) assert_holds("b/c", "2");
        brio_files_close(&files);
        assert_int_equal(counts.live, 0);
    }
    assert_int_equal(result, BRIO_OK);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_make_a_tree_of_folders),
        cmocka_unit_test(names_are_matched_and_suggested_as_on_the_disk),
        cmocka_unit_test(names_of_older_tools_become_utf8),
        cmocka_unit_test(one_folder_around_main_lua_is_the_top),
        cmocka_unit_test(no_name_leads_out_of_an_archive),
        cmocka_unit_test(an_archive_that_cannot_be_trusted_is_refused_whole),
        cmocka_unit_test(a_bomb_is_refused_for_the_sizes_that_it_states),
        cmocka_unit_test(damage_never_gives_other_bytes),
        cmocka_unit_test(every_reader_finds_its_further_files_in_memory),
        cmocka_unit_test(a_folder_is_where_relative_paths_start),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
