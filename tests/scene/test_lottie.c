/* Lottie files in a scene. Their JSON is written with ' for ", and an expression's strings with `. */
#include "scene/scenes.h"

#include <brio/font_file.h>
#include <brio/graphic_file.h>

#define RED 0xff0000ff
#define FILL "{'ty':'fl','nm':'Fill','c':{'k':[1,0,0]}}"
#define BOX(x, y, side) "{'ty':'rc','p':{'k':[" #x "," #y "]},'s':{'k':[" #side "," #side "]}}"
#define SHAPES(items) "{'ty':4,'nm':'A','shapes':[" items "]}"
#define RAMP "'k':[{'t':0,'s':[0]},{'t':10,'s':[10]}]" /* from 0 to 10 in the first second */
#define TURNING(property) "{'ty':3,'nm':'A','ind':1,'ks':{'r':{" property "}}}"
#define SOLID "'ty':1,'sc':'#ff0000','sw':40,'sh':40"

/* 40 by 40, and 4 s at 10 frames a second. */
static void write_lottie(const char *layers, const char *more) {
    char *text = scratch_format("{'w':40,'h':40,'fr':10,'ip':0,'op':40,%s'layers':[%s]}", more, layers);
    for (char *at = text; *at; at++) *at = *at == '\'' ? '"' : *at == '`' ? '\'' : *at;
    write_text("a.json", text);
}

static picture draw_file(const char *file, int side) {
    return scene_picture(
        scratch_format("scene{ size = {%d, %d}, background = 'transparent' } lottie{ '%s', origin = {0, 0} }", side,
                       side, file),
        "0");
}

static double covered(const char *layers) {
    write_lottie(layers, "");
    const picture shown = draw_file("a.json", 40);
    double area = 0;
    for (int i = 0; i < 40 * 40; i++) area += shown.pixels[4 * i + 3] / 255.0;
    return area;
}

/* Of the part "A", in a node that is made with those keys. */
static double part_value(const char *keys, const char *name, double time) {
    brio_scene *scene = load_scene(scene_desc(scratch_format("lottie{ 'a.json', name = 'file', %s }", keys)));
    brio_value value;
    assert_ok(brio_scene_advance(scene, time, &last_error));
    const brio_entity part = brio_find_inside(brio_scene_world(scene), brio_scene_find(scene, "file"), "A");
    assert_ok(brio_scene_get(scene, part, name, &value, &last_error));
    return value.as.number;
}

TEST(it_plays_holds_and_follows_markers) {
    write_lottie(TURNING("'k':[{'t':0,'s':[0]},{'t':40,'s':[40]}]"), "'markers':[{'cm':'end','tm':30,'dr':5}],");
    assert_near(part_value("", "rotation", 1.25), 12.5, 1e-9);
    assert_near(part_value("", "rotation", 5), 10, 1e-9);
    assert_near(part_value("frame = 7.5", "rotation", 3), 7.5, 1e-9);
    assert_near(part_value("speed = -2", "rotation", 0.5), 30, 1e-9);
    assert_near(part_value("loops = 1", "rotation", 9), 40, 1e-5);
    assert_near(part_value("animation = 'end'", "rotation", 0.7), 32, 1e-9);
    assert_near(part_value("speed = keys{ {0, 0}, {2, 2} }", "rotation", 2), 20, 1e-3);
    assert_near(part_value("time_scale = 0.5", "rotation", 2), 10, 1e-6);
    assert_contains(failure_until("lottie{ 'a.json', animation = 'edn' }", "0"), "the markers \"end\"");
    assert_contains(failure_until("lottie{ 'a.json', marker = 'end' }", "0"), "did you mean \"animation\"");
    assert_contains(failure_until("sprite{ 'a.json' }", "0"), "show it with lottie{}");
}

TEST(precompositions_shift_stretch_and_remap_time) {
    const char *assets = "'assets':[{'id':'c','layers':[" TURNING(RAMP) "]}],";
    write_lottie("{'ty':0,'refId':'c','st':4,'sr':2}", assets);
    assert_near(part_value("", "rotation", 1), 3, 1e-9);
    write_lottie("{'ty':0,'refId':'c','tm':{'k':[{'t':0,'s':[1]},{'t':20,'s':[0]}]}}", assets);
    assert_near(part_value("", "rotation", 0.5), 7.5, 1e-9);
}

TEST(old_keys_and_colours_are_read) {
    write_lottie(TURNING("'k':[{'t':0,'s':[0],'e':[20]},{'t':10}]"), "");
    assert_near(part_value("", "rotation", 0.5), 10, 1e-9);
    write_lottie(SHAPES(BOX(20, 20, 40) ",{'ty':'fl','c':{'k':[255,51,0,255]}}"), "'v':'4.0.0',");
    assert_pixel(draw_file("a.json", 40), 5, 5, 0xff3300ff, 1);
}

TEST(expressions_give_what_after_effects_defines) {
    static const struct {
        const char *text;
        double expected; /* at 1.25 s */
    } cases[] = {{"loopOut()", 2.5},
                 {"loopOut(`pingpong`)", 7.5},
                 {"loopOut(`offset`)", 12.5},
                 {"var $bm_rt; $bm_rt = sum(mul(time, 8), value);", 20},
                 {"thisComp.layer(`B`).effect(`Pace`)(`Slider`) * 2", 6},
                 {"thisComp.layer(index + 1).transform.position[1] // y", 9},
                 {"valueAtTime(time - 1) + velocityAtTime(0.5)", 12.5},
                 {"n = nearestKey(time).index; if (key(n).time < time) n--; else n = 9; n", 1},
                 {"linear(time, 1, 2, 100, 200) + Math.max(-1, 2 % 3)", 127},
                 {"posterizeTime(1); time > 1 ? 5 : 6", 6},
                 {"Math.abs(wiggle(2, 5) - value) <= 5 && wiggle(2, 5) != value", 1}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        write_lottie(
            scratch_format(TURNING(RAMP ",'x':'%s'") ",{'ty':3,'nm':'B','ind':2,'ks':{'p':{'k':[8,9]}},'ef':[{'ty':5,"
                                                     "'nm':'Pace','ef':[{'nm':'Slider','v':{'k':3}}]}]}",
                           cases[i].text),
            "");
        assert_near(part_value("", "rotation", 1.25), cases[i].expected, 1e-6);
        assert_string_equal(scene_log(), "");
    }
}

#define MERGED(mode) SHAPES(BOX(15, 15, 20) "," BOX(25, 25, 20) ",{'ty':'mm','mm':" #mode "}," FILL)

TEST(modifiers_leave_the_areas_that_geometry_gives) {
    assert_near(covered(MERGED(2)), 700, 0.5);
    assert_near(covered(MERGED(3)), 300, 0.5);
    assert_near(covered(MERGED(4)), 100, 0.5);
    assert_near(covered(MERGED(5)), 600, 0.5);
    assert_near(covered(SHAPES(BOX(20, 20, 20) "," FILL ",{'ty':'tm','s':{'k':0},'e':{'k':50},'o':{'k':270}}")), 200,
                0.5);
    assert_near(covered(SHAPES(BOX(20, 20, 20) ",{'ty':'rd','r':{'k':5}}," FILL)), 300 + 25 * BRIO_PI, 1);
    assert_near(covered(SHAPES(BOX(20, 20, 20) ",{'ty':'op','a':{'k':5},'lj':2}," FILL)), 800 + 25 * BRIO_PI, 1);
    assert_near(covered(SHAPES(BOX(4, 4, 4) "," FILL ",{'ty':'rp','c':{'k':3},'tr':{'p':{'k':[8,0]},'eo':{'k':0}}}")),
                24, 0.2);
}

#define MASK(mode, x) "{'mode':'" mode "','pt':{'k':{'c':true,'v':[[" #x ",0],[30,0],[30,40],[" #x ",40]]}}}"

TEST(masks_and_mattes_cut_a_layer) {
    assert_near(covered("{" SOLID ",'masksProperties':[" MASK("a", 0) "," MASK("s", 20) "]}"), 800, 0.5);
    assert_near(covered("{" SOLID ",'masksProperties':[" MASK("a", 0) "," MASK("i", 20) "]}"), 400, 0.5);
    assert_near(covered("{" SOLID ",'masksProperties':[" MASK("s", 20) "]}"), 1200, 0.5);
    assert_near(covered("{'ty':4,'td':1,'shapes':[" BOX(5, 5, 10) "," FILL "]},{" SOLID ",'tt':2}"), 1500, 0.5);
}

TEST(a_parent_moves_a_layer_without_fading_it) {
    assert_near(covered("{" SOLID ",'parent':2},{" SOLID ",'ind':2,'ks':{'p':{'k':[30,0]},'o':{'k':0}}}"), 400, 0.5);
}

TEST(text_is_set_from_the_glyphs_in_the_file) {
    write_lottie(
        "{'ty':5,'ks':{'p':{'k':[40,20]}},'t':{'d':{'k':[{'s':{'t':'oo','f':'F','s':10,'j':1,'fc':[1,0,0]}}]},"
        "'a':[{'s':{'s':{'k':50},'e':{'k':100}},'a':{'p':{'k':[0,10]}}}]}}",
        "'fonts':{'list':[{'fName':'F'}]},'chars':[{'ch':'o','w':100,'data':{'shapes':[" BOX(50, -50, 100) "]}}],");
    const picture shown = draw_file("a.json", 40);
    assert_pixel(shown, 20, 10, RED, 0);
    assert_pixel(shown, 39, 29, RED, 0);
    assert_pixel(shown, 35, 15, 0, 0);
}

TEST(a_zigzag_starts_inward_and_spaces_its_ridges_evenly) {
    write_lottie(
        SHAPES(BOX(20, 20, 24) ",{'ty':'zz','s':{'k':6},'r':{'k':3},'pt':{'k':1}},{'ty':'fl','c':{'k':[1,0,0]}}"), "");
    const picture shown = draw_file("a.json", 40);
    assert_pixel(shown, 14, 5, RED, 8);
    assert_pixel(shown, 20, 9, 0, 0);
}

TEST(parts_are_found_changed_and_cut_to_the_file) {
    write_lottie(SHAPES(BOX(20, 20, 80) ",{'ty':'fl','nm':'Fill','bm':1,'c':{'k':[1,0,0]}}"), "");
    const picture shown = scene_picture("scene{ size = {40, 40}, background = 'black' }"
                                        "local a = lottie{ 'a.json', x = 20, y = 20, width = 20 }"
                                        "assert(not find 'A' and not a:find 'B') a:find 'A':find 'Fill'.color = 'blue'",
                                        "0");
    assert_pixel(shown, 10, 29, 0x0000ffff, 0); /* its blend does not reach the background */
    assert_pixel(shown, 9, 20, 0x000000ff, 0);
    const char *fade =
        "scene{ size = {8, 8} } tween(lottie 'a.json':find 'A', { color = 'blue' }, { duration = 1, ease = 'linear' })";
    assert_pixel(scene_picture(fade, "0.5"), 4, 4, 0x800080ff, 1);
}

TEST(archives_bring_their_images_and_themes) {
    static const char *const names[] = {"version1.lottie", "version2.lottie", "slot.tgs"};
    static const uint32_t colors[] = {RED, 0x0000ffff, 0x00b3b3ff};
    for (size_t i = 0; i < COUNT(names); i++) {
        const brio_files seeds = brio_files_folder(PROJECT_DIR "/tests/fuzz/inputs/lottie");
        char *bytes;
        size_t size;
        assert_ok(brio_files_read(&seeds, names[i], SIZE_MAX, NULL, &bytes, &size, &last_error));
        write_bytes(names[i], bytes, size);
        free(bytes);
        assert_pixel(draw_file(names[i], 100), 50, 86, colors[i], 1);
        assert_string_equal(scene_log(), "");
    }
}

TEST(what_is_left_out_is_named_with_its_layer) {
    write_lottie("{'ty':4,'nm':'A','ks':{'r':{'k':0,'x':'for (;;) {}'}},'ef':[{'ty':5,'mn':'ADBE "
                 "Bulge'}],'shapes':[{'ty':'tw'}]},"
                 "{'ty':2,'nm':'B','refId':'i'}",
                 "'assets':[{'id':'i','u':'../','p':'x.png'}],");
    (void)draw_file("a.json", 40);
    assert_contains(scene_log(), "a.json: layer \"A\": an expression is left out, since Brio does not know \"for\"");
    assert_contains(scene_log(), "layer \"A\": the effect \"ADBE Bulge\"");
    assert_contains(scene_log(), "of the type \"tw\"");
    assert_contains(scene_log(),
                    "layer \"B\": an image is left out: \"../x.png\" does not lie in the file's own folder");
}

TEST(depth_and_effects_without_a_match_name_are_named_too) {
    write_lottie("{" SOLID ",'ddd':1,'ks':{'p':{'k':[0,0,50]}},'ef':[{'ty':5,'nm':'Ripple','ef':[{},{}]}]}", "");
    (void)draw_file("a.json", 40);
    assert_contains(scene_log(), "its depth is drawn without perspective");
    assert_contains(scene_log(), "the effect \"Ripple\"");
}

TEST(what_a_style_leaves_out_is_named) {
    write_lottie("{" SOLID ",'sy':[{'ty':1,'nm':'Shadow','ch':{'k':20},'no':{'k':0}},{'ty':0,'p':{'k':2}}]}", "");
    (void)draw_file("a.json", 40);
    assert_contains(scene_log(), "the spread of the layer style \"Shadow\" is left out");
    assert_contains(scene_log(), "its stroke style is drawn outside it");
    assert_null(strstr(scene_log(), "noise"));
}

TEST(an_outline_that_outgrows_the_limit_names_its_layer) {
    write_lottie(SHAPES("{'ty':'sr','sy':1,'pt':{'k':10000},'or':{'k':9},'ir':{'k':5}},"
                        "{'ty':'zz','s':{'k':1},'r':{'k':[{'t':0,'s':[100]},{'t':10,'s':[200]}]}}," FILL),
                 "");
    brio_scene *scene = load_scene(scene_desc("lottie{ 'a.json', name = 'file' }"));
    const brio_entity part = brio_find_inside(brio_scene_world(scene), brio_scene_find(scene, "file"), "Fill");
    assert_fails(brio_scene_get(scene, part, "outline", &(brio_value){0}, &last_error), BRIO_ERROR_LIMIT,
                 "a.json: layer \"A\": the outline has more than the limit");
}

static void note_family(void *asked, const char *family, brio_face_visitor *visit, void *context) {
    (void)visit, (void)context;
    *(bool *)asked |= strcmp(family, "Mine") == 0;
}

TEST(a_text_looks_among_the_installed_fonts) {
    const char text[] = "{\"w\":9,\"h\":9,\"fr\":9,\"fonts\":{\"list\":[{\"fName\":\"F\",\"fFamily\":\"Mine\"}]},"
                        "\"layers\":[{\"ty\":5,\"t\":{\"d\":{\"t\":\"o\",\"f\":\"F\",\"s\":9}}}]}";
    bool asked = false;
    const brio_installed_fonts fonts = {.faces = note_family, .user = &asked};
    brio_graphic *graphic;
    assert_ok(brio_graphic_read(&BRIO_GRAPHIC_FILE_DESC(.bytes = text, .size = sizeof text - 1, .installed = &fonts),
                                &graphic, &last_error));
    brio_graphic_destroy(graphic);
    assert_true(asked);
}

#define HUNDRED ",{'ty':'rp','c':{'k':100}}"

TEST(files_that_are_damaged_or_multiply_are_refused) {
    static const char *const cases[][3] = {
        {"\n{'ty'}", "", "a.json:2: column"},
        {"{'ty':0,'nm':'A','refId':'c'}", "'assets':[{'id':'c','layers':[{'ty':0,'refId':'c'}]}],", "holds itself"},
        {"{'ty':3,'ind':1,'parent':1}", "", "parents form a cycle"},
        {SHAPES(BOX(0, 0, 1) "," FILL HUNDRED HUNDRED HUNDRED HUNDRED), "", "more than the limit"}};
    for (size_t i = 0; i < COUNT(cases); i++) {
        write_lottie(cases[i][0], cases[i][1]);
        assert_contains(failure_until("lottie 'a.json'", "0"), cases[i][2]);
    }
}

TEST(what_makes_no_node_counts_towards_the_limit) {
    const char *masks = "{'mode':'n'}", *uses = "{'ty':0,'refId':'c'}";
    for (int i = 0; i < 12; i++)
        masks = scratch_format("%s,%s", masks, masks), uses = scratch_format("%s,%s", uses, uses);
    write_lottie(uses, scratch_format("'assets':[{'id':'c','layers':[{'ty':4,'masksProperties':[%s]}]}],", masks));
    assert_contains(failure_until("lottie 'a.json'", "0"), "more than the limit");
}

TEST(the_file_is_a_scene_whose_frames_do_not_depend_on_their_order) {
    brio_scene_desc desc = scene_desc("");
    desc.host.files = brio_files_folder(PROJECT_DIR "/examples/bloom");
    desc.path = "flower.json";
    brio_scene *played = load_scene(desc);
    const brio_scene_settings *settings = brio_world_settings(brio_scene_world(played));
    assert_true(settings->size.x == 400 && settings->fps == 60 && settings->duration == 4);
    assert_pixel(draw_scene(played, 3), 0, 0, 0, 0);
    assert_same_picture(draw_scene(played, 0.505), draw_scene(load_scene(desc), 0.505));
}

TEST(a_lack_of_memory_leaks_nothing) {
    static const char *const names[] = {"mm2", "xlink", "trim3", "image"};
    for (size_t i = 0; i < COUNT(names); i++) {
        const char *path = scratch_format(PROJECT_DIR "/tests/fuzz/inputs/lottie/%s.json", names[i]);
        counter counts = {0};
        const brio_allocator allocator = counting_allocator(&counts);
        for (long fail_at = 1; counts.calls >= counts.fail_at; fail_at++) {
            brio_graphic *graphic;
            counts = (counter){.fail_at = fail_at};
            const brio_result result = brio_graphic_load(path, &allocator, &graphic, &last_error);
            assert_true(result == BRIO_OK || result == BRIO_ERROR_MEMORY);
            brio_graphic_destroy(graphic);
            assert_int_equal(counts.live, 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(it_plays_holds_and_follows_markers),
        scratch_test(precompositions_shift_stretch_and_remap_time),
        scratch_test(old_keys_and_colours_are_read),
        scratch_test(expressions_give_what_after_effects_defines),
        scratch_test(modifiers_leave_the_areas_that_geometry_gives),
        scratch_test(masks_and_mattes_cut_a_layer),
        scratch_test(a_parent_moves_a_layer_without_fading_it),
        scratch_test(text_is_set_from_the_glyphs_in_the_file),
        scratch_test(a_zigzag_starts_inward_and_spaces_its_ridges_evenly),
        scratch_test(parts_are_found_changed_and_cut_to_the_file),
        scratch_test(archives_bring_their_images_and_themes),
        scratch_test(what_is_left_out_is_named_with_its_layer),
        scratch_test(depth_and_effects_without_a_match_name_are_named_too),
        scratch_test(what_a_style_leaves_out_is_named),
        scratch_test(an_outline_that_outgrows_the_limit_names_its_layer),
        scratch_test(a_text_looks_among_the_installed_fonts),
        scratch_test(files_that_are_damaged_or_multiply_are_refused),
        scratch_test(what_makes_no_node_counts_towards_the_limit),
        scratch_test(the_file_is_a_scene_whose_frames_do_not_depend_on_their_order),
        scratch_test(a_lack_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
