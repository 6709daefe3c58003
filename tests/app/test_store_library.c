/* brio::store under a host that is not the command. */
#include "app/scenes.h"

#include <brio/store.h>

static void destroy_store(void *store) {
    brio_store_destroy(store);
}

static brio_store *make_store(const char *folder) {
    brio_store *store;
    assert_ok(brio_store_create(&BRIO_STORE_DESC(.folder = folder), &store, &last_error));
    scratch_defer(destroy_store, store);
    return store;
}

static brio_scene_desc with_store(const char *lua, brio_store *store) {
    brio_scene_desc desc = scene_desc(lua);
    desc.host.store = store;
    return desc;
}

static const char counter_scene[] = "store.open 'game' print(store.get('n', 0))\n"
                                    "after(1, function() store.set('n', store.get('n', 0) + 1) end)";

static const char *count_seen(brio_store *store, const char *times) {
    assert_ok(inspect_scene(with_store(counter_scene, store), times, NULL, NULL));
    return scene_log();
}

TEST(a_value_is_saved_once_however_often_the_scene_goes_back) {
    assert_string_equal(count_seen(make_store("my saves/"), "2,0,2,0.5,3"), "0\n");
    assert_string_equal(count_seen(make_store("my saves"), "0"), "1\n");
    assert_string_equal(list_folder("my saves/game"), "save.db");
}

TEST(a_store_without_a_folder_keeps_nothing) {
    brio_store *store = make_store(NULL);
    assert_string_equal(count_seen(store, "2"), "0\n");
    assert_string_equal(count_seen(store, "2"), "0\n");
    assert_string_equal(list_folder("."), "a.lua");
    assert_fails(brio_store_open(store, "game", false, &last_error), BRIO_ERROR_INVALID, "no folder");
}

TEST(a_score_that_is_earned_again_in_another_future_is_on_the_board_once) {
    brio_store *store = make_store("saves");
    brio_scene *scene = load_scene(
        with_store("store.open 'game' after(1, function() store.add_score('best', { score = 7 }) end)", store));
    assert_ok(brio_scene_advance(scene, 2, &last_error));
    assert_ok(brio_scene_advance(scene, 0.5, &last_error));
    assert_ok(brio_scene_input(scene, &(brio_input_event){.type = BRIO_INPUT_DOWN, .which = BRIO_KEY_A}, &last_error));
    assert_ok(brio_scene_advance(scene, 2, &last_error));
    char *page;
    assert_fails(brio_store_open(store, "../game", false, &last_error), BRIO_ERROR_INVALID, "small letters");
    assert_ok(brio_store_open(store, "game", false, &last_error));
    assert_ok(brio_store_scores(store, "best", 1, 10, &page, &last_error));
    assert_contains(page, "\"total\": 1,");
    assert_contains(page, "\"score\": 7,");
    free(page);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_value_is_saved_once_however_often_the_scene_goes_back),
        scratch_test(a_store_without_a_folder_keeps_nothing),
        scratch_test(a_score_that_is_earned_again_in_another_future_is_on_the_board_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
