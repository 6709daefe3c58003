/* The host's table: what reaches it, and what a scene does without it. */
#include "scene/scenes.h"
#include "scene/waves.h"

#include <locale.h>
#include <pthread.h>

static const char needy[] = "print 'hello' local problem = store.open 'game' store.set('n', store.get('n', 1) + 1)\n"
                            "function state() return store.get 'n', problem end\n"
                            "function board() return store.scores 'mine' end\n"
                            "after(1, function() sound.play 'hit.wav' open_link 'https://example.invalid/' quit() end)";

TEST(a_scene_needs_nothing_of_its_host_but_files) {
    write_wave("hit.wav", 8192, 100);
    brio_scene *scene = load_scene(BRIO_SCENE_DESC(.path = "a.lua", .host.files = scene_desc(needy).host.files));
    assert_ok(brio_scene_advance(scene, 2, NULL));
    brio_value results[2];
    assert_ok(brio_scene_call(scene, "state", NULL, 0, results, 2, &last_error));
    assert_near(results[0].as.number, 2, 0);
    assert_contains(results[1].as.string, "keeps no saves");
    assert_fails(brio_scene_call(scene, "board", NULL, 0, NULL, 0, &last_error), BRIO_ERROR_SCRIPT,
                 "a.lua:3: this program has no score boards");
}

typedef struct requests {
    int links, quits;
    brio_scene *scene;
    brio_result reentry;
} requests;

static void count_link(void *user, const char *url) {
    ((requests *)user)->links += strcmp(url, "https://example.invalid/") == 0;
}

static void count_quit(void *user) {
    requests *seen = user;
    seen->quits++;
    seen->reentry = brio_scene_advance(seen->scene, 0, NULL);
}

static void note_message(void *user, const char *name, const char *json) {
    char *seen = user;
    (void)snprintf(seen + strlen(seen), 100, "%s=%s ", name, json);
}

TEST(a_message_reaches_the_host_as_json_once) {
    char seen[400] = "";
    brio_scene_desc desc = scene_desc("tell_host 'hello'\n"
                                      "after(2, function() tell_host('won', { by = { 3, 'a\"b' } }) end)");
    desc.host.user = seen;
    desc.host.message = note_message;
    brio_scene *scene = load_scene(desc);
    const double times[] = {3, 0, 3};
    for (size_t i = 0; i < COUNT(times); i++) assert_ok(brio_scene_advance(scene, times[i], &last_error));
    assert_string_equal(seen, "hello=null won={\"by\":[3,\"a\\\"b\"]} ");
}

TEST(requests_reach_the_host_once_however_often_the_scene_goes_back) {
    requests seen = {0};
    write_wave("hit.wav", 8192, 100);
    brio_scene_desc desc = scene_desc(needy);
    desc.host.user = &seen;
    desc.host.open_link = count_link;
    desc.host.quit = count_quit;
    seen.scene = load_scene(desc);
    const double times[] = {2, 0, 1.5, 0.5, 3};
    for (size_t i = 0; i < COUNT(times); i++) assert_ok(brio_scene_advance(seen.scene, times[i], &last_error));
    assert_true(seen.links == 1 && seen.quits == 1);
    assert_int_equal(seen.reentry, BRIO_ERROR_INVALID);
    assert_string_equal(scene_log(), "hello\n");
    float samples[2];
    assert_ok(
        brio_scene_mix(seen.scene, &BRIO_MIX_DESC(.first = WAVE_RATE, .count = 1, .samples = samples), &last_error));
    assert_true(samples[0] == 0.25F && seen.links == 1);
}

TEST(a_bad_descriptor_is_refused) {
    brio_scene *scene;
    assert_fails(brio_scene_load(&BRIO_SCENE_DESC(.path = NULL), &scene, &last_error), BRIO_ERROR_INVALID,
                 "is missing");
    assert_fails(brio_scene_load(&(brio_scene_desc){.path = "a.lua"}, &scene, &last_error), BRIO_ERROR_INVALID, "size");
    assert_fails(brio_scene_load(&BRIO_SCENE_DESC(.path = "a.lua"), &scene, &last_error), BRIO_ERROR_INVALID, "files");
    brio_scene_desc broken = scene_desc("rect{");
    broken.script_time = -1;
    assert_fails(brio_scene_load(&broken, &scene, &last_error), BRIO_ERROR_INVALID, "script_time");
    broken.script_time = 0;
    assert_int_equal(brio_scene_load(&broken, &scene, NULL), BRIO_ERROR_SCRIPT);
    assert_null(scene);
}

typedef struct job {
    brio_scene_desc desc;
    brio_result result;
    brio_value x;
} job;

static void *run_job(void *user) {
    job *self = user;
    brio_scene *scene;
    brio_draw_list list = {0};
    self->result = brio_scene_load(&self->desc, &scene, NULL);
    for (int i = 0; i <= 10 && self->result == BRIO_OK; i++)
        self->result = brio_scene_draw(scene, &BRIO_FRAME_DESC(.time = i % 2 ? 0.5 : 1), &list, NULL);
    if (self->result == BRIO_OK) self->result = brio_scene_get(scene, brio_scene_find(scene, "t"), "x", &self->x, NULL);
    brio_draw_list_free(&list);
    brio_scene_destroy(scene);
    return NULL;
}

TEST(scenes_run_side_by_side_on_threads_and_a_runaway_fails_alone) {
    static const char *const speeds[] = {"speed=10", "speed=20", "speed=endless", "speed=30"};
    brio_scene_desc desc = scene_desc("while params.speed == 'endless' do end circle{ body = 'dynamic' }\n"
                                      "text{ 'Brio', name = 't', scripts = { update = function(e, dt)\n"
                                      "  e.x = e.x + params.speed * dt end } }");
    desc.host.log = NULL;
    desc.script_time = 0.1;
    desc.param_count = 1;
    job jobs[COUNT(speeds)];
    pthread_t threads[COUNT(speeds)];
    for (size_t i = 0; i < COUNT(jobs); i++) {
        desc.params = &speeds[i];
        jobs[i] = (job){desc};
        assert_int_equal(pthread_create(&threads[i], NULL, run_job, &jobs[i]), 0);
    }
    for (size_t i = 0; i < COUNT(jobs); i++) assert_int_equal(pthread_join(threads[i], NULL), 0);
    for (size_t i = 0; i < COUNT(jobs); i++) {
        assert_int_equal(jobs[i].result, i == 2 ? BRIO_ERROR_SCRIPT : BRIO_OK);
        if (i != 2) assert_near(jobs[i].x.as.number, strtod(speeds[i] + strlen("speed="), NULL), 1e-9);
    }
}

/* The build makes the locale, whose decimal point is a comma. */
TEST(the_hosts_locale_changes_nothing_and_is_left_as_it_was) {
    if (!setlocale(LC_NUMERIC, "comma")) skip();
    brio_scene *scene = load_scene(scene_desc("print(1.5, tonumber '2.5', tonumber '2,5', ('%.1f'):format(0.5))\n"
                                              "print(rgb(0.5, 0, 0), select(2, pcall(rgb, 1.5, 0, 0)))\n"
                                              "text{ function(t) return 't' .. t end, name = 'label' }"));
    brio_value label;
    brio_result result = brio_get(brio_scene_world(scene), brio_scene_find(scene, "label"), "text", 0.25, &label, NULL);
    const char *hosts = scratch_format("%.1f", 0.5);
    setlocale(LC_NUMERIC, "C");
    assert_string_equal(hosts, "0,5");
    assert_ok(result);
    assert_string_equal(label.as.string, "t0.25");
    assert_string_equal(scene_log(), "1.5\t2.5\tnil\t0.5\n"
                                     "rgb(0.5, 0, 0, 1)\ta.lua:2: rgb: red is 1.5; it must be from 0 to 1\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_scene_needs_nothing_of_its_host_but_files),
        scratch_test(a_message_reaches_the_host_as_json_once),
        scratch_test(requests_reach_the_host_once_however_often_the_scene_goes_back),
        scratch_test(a_bad_descriptor_is_refused),
        scratch_test(scenes_run_side_by_side_on_threads_and_a_runaway_fails_alone),
        scratch_test(the_hosts_locale_changes_nothing_and_is_left_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
