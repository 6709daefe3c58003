/* The game in examples/runner: its rules, its courses, its screens, and its recorded runs. */
#include "app/program.h"

#define GAME IN_GAME("")
#define IN_GAME(file) (PROJECT_DIR "/examples/runner" file)

/* `play(obstacles, ticks, hold)` steps a course of just those, and gives the game and the greatest height. `hold`
 * gets the game and the tick, and gives the controls. */
#define RULES                                                                                                          \
    "local rules, tuning = require 'game.rules', require 'game.tuning'\n"                                              \
    "local function play(obstacles, ticks, hold)\n"                                                                    \
    "  local game, top = rules.new(), 0 game.course.obstacles = obstacles\n"                                           \
    "  for tick = 1, ticks do\n"                                                                                       \
    "    if not game.death then rules.step(game, hold(game, tick), 1 / 120) top = math.max(top, game.height) end\n"    \
    "  end return game, top end\n"

static const char *printed_with_rules(const char *lua) {
    const char *const modules[] = {"rules", "course", "tuning"};
    for (size_t i = 0; i < COUNT(modules); i++) {
        write_text(scratch_format("game/%s.lua", modules[i]),
                   read_file(scratch_format(IN_GAME("/game/%s.lua"), modules[i])).data);
    }
    write_text("a.lua", scratch_format(RULES "%s", lua));
    return assert_succeeds(run_brio("inspect", "a.lua", "--at", "0")).err;
}

/* Plays course 7 from the menu, and expects one of the screens at each of the times. */
static void assert_screens(const char *events, const char *times, const char *const *screens) {
    write_text("a.replay", scratch_format("brio replay 1\nparam course 7\n%s9999 end\n", events));
    const char *line = assert_succeeds(run_brio("inspect", GAME, "--replay", "a.replay", "--at", times)).out;
    for (; *screens; screens++) {
        int length = (int)strcspn(line, "\n");
        assert_contains(scratch_format("%.*s", length, line), scratch_format("\"name\": \"%s\"", *screens));
        line += length + 1;
    }
}

TEST(a_held_jump_is_as_high_as_its_speed_says_and_a_tap_is_lower) {
    /* 760^2 / (2 * 2300) is 125.57. */
    assert_string_equal(printed_with_rules("local _, held = play({}, 90, function() return { jump = true } end)\n"
                                           "local _, tap = play({}, 90, function(_, t) return { jump = t == 1 } end)\n"
                                           "print(('%.1f'):format(held), tap > 60 and tap < 85)"),
                        "125.6\ttrue\n");
}

TEST(a_jump_just_before_landing_or_just_after_the_edge_counts) {
    /* A full jump lasts 2 * 760 / 2300 s, which is 79.3 ticks. The body leaves the edge on tick 41. */
    assert_string_equal(
        printed_with_rules(
            "for _, again in ipairs{ 70, 60 } do\n"
            "  print(play({}, 100, function(_, t) return { jump = t < 50 or t >= again } end).grounded)\n"
            "end\n"
            "for _, late in ipairs{ 49, 55 } do\n"
            "  print(play({ { kind = 'pit', left = 100, right = 260 } }, 200,\n"
            "             function(_, t) return { jump = t >= late } end).death) end"),
        "false\ntrue\nnil\npit\n");
}

TEST(each_obstacle_yields_to_its_own_form_alone) {
    assert_string_equal(
        printed_with_rules("for _, it in ipairs{ { 'chasm', 'bat', 500 }, { 'gate', 'mist', 136, 1000 },\n"
                           "                      { 'crates', 'wolf', 136, 1000 } } do\n"
                           "  for _, button in ipairs(rules.buttons) do\n"
                           "    local one = { kind = it[1], answer = it[2], left = 100, right = it[3], bottom = 0,\n"
                           "                  top = it[4] }\n"
                           "    if not play({ one }, 240, function() return { [button] = true } end).death then\n"
                           "      print(it[1], button) end end end"),
        "chasm\tbat\ngate\tmist\ncrates\twolf\n");
}

TEST(a_form_ends_when_the_moonlight_does) {
    /* 1 / 0.36 s is 333.3 ticks. */
    assert_string_equal(printed_with_rules("for _, ticks in ipairs{ 333, 334, 600 } do\n"
                                           "  print(play({}, ticks, function() return { bat = true } end).form) end"),
                        "bat\nvampire\nvampire\n");
}

TEST(the_bot_survives_early_or_late_and_at_top_speed) {
    const char *const timings[] = {"late=0", "late=0.06", "late=-0.06", "from=1e7"};
    for (size_t i = 0; i < COUNT(timings); i++) {
        outcome trial =
            run_brio("inspect", IN_GAME("/trial.lua"), "--at", "0", "--script-time", "600", "--set", timings[i]);
        assert_contains(assert_succeeds(trial).err, "survived 5 courses of 60 s");
    }
    assert_exits(run_brio("inspect", IN_GAME("/trial.lua"), "--at", "0", "--set", "late=0.4"), 1, "course 1: stakes");
}

TEST(the_replay_plays_from_the_menu_to_its_known_score) {
    outcome run = assert_succeeds(run_brio("inspect", GAME, "--replay", IN_GAME("/night.replay"), "--at", "44"));
    assert_contains(run.out, "\"game_over\"");
    assert_contains(run.out, "\"score 3601\"");
    assert_string_equal(run.err, "");
}

TEST(a_friends_run_is_believed_only_if_it_earns_its_score) {
    const char *const edits[][3] = {{"\"score\":3601", "\"score\":9601", "it claims 9601, but earns 3601"},
                                    {"\"seed\":7", "\"seed\":8", "but earns"},
                                    {"\"gems\":120", "\"gems\":121", "does not end as it claims"}};
    const char *text = read_file(IN_GAME("/night.briorun")).data;
    for (size_t i = 0; i < COUNT(edits); i++) {
        const char *at = strstr(text, edits[i][0]);
        assert_non_null(at);
        write_text("a.briorun",
                   scratch_format("%.*s%s%s", (int)(at - text), text, edits[i][1], at + strlen(edits[i][0])));
        assert_exits(run_brio("scores", GAME, "--import", "a.briorun"), 1, edits[i][2]);
    }
    assert_string_equal(assert_succeeds(run_brio("scores", GAME, "--board", "friends")).out, "");
    assert_contains(assert_succeeds(run_brio("scores", GAME, "--import", IN_GAME("/night.briorun"))).out,
                    "\"score\": 3601");
}

TEST(a_gamepad_reaches_the_pause_the_scores_and_a_replay) {
    const char *events = "10 down pad_a\n12 up pad_a\n60 down pad_a\n62 up pad_a\n"
                         "120 down pad_start\n122 up pad_start\n600 down pad_start\n602 up pad_start\n"
                         "1300 axis pad_left_y 1\n1305 axis pad_left_y 0\n1320 down pad_a\n1322 up pad_a\n"
                         "1400 down pad_a\n1402 up pad_a\n1420 down pad_a\n1422 up pad_a\n";
    assert_screens(events, "0.4,4.9,10.8,11.5,13,17",
                   ARGUMENTS("how_to", "pause", "game_over", "scores", "play", "scores"));
}

TEST(a_finger_or_the_mouse_starts_a_run_jumps_and_transforms) {
    /* Play, Run!, the sky for the stakes and for the tomb, and the wolf's button for the crates. */
    const int presses[][3] = {{10, 270, 247}, {90, 270, 427}, {413, 400, 200}, {604, 400, 200}, {766, 244, 480}};
    const char *finger = "", *mouse = "";
    for (size_t i = 0; i < COUNT(presses); i++) {
        int tick = presses[i][0], x = presses[i][1], y = presses[i][2];
        if (i == COUNT(presses) - 1) assert_screens(finger, "8.2", ARGUMENTS("game_over"));
        finger = scratch_format("%s%d touch 0 %d %d\n%d lift 0\n", finger, tick, x, y, tick + 40);
        mouse = scratch_format("%s%d pointer %d %d\n%d down mouse_left\n%d up mouse_left\n", mouse, tick, x, y, tick,
                               tick + 40);
    }
    assert_screens(finger, "8.2", ARGUMENTS("play"));
    assert_screens(mouse, "8.2", ARGUMENTS("play"));
}

TEST(a_typed_name_goes_with_the_next_score) {
    /* Your name, then Play and Run!, and High scores once he is staked. */
    write_text("a.replay", "brio replay 3\nparam course 7\n10 touch 0 186 355\n12 lift 0\n30 type \" Zo\u00eb \"\n"
                           "40 end_text entered\n90 down enter\n92 up enter\n150 down enter\n152 up enter\n"
                           "700 down down\n702 up down\n710 down enter\n712 up enter\n800 end\n");
    const char *nodes = assert_succeeds(run_brio("inspect", GAME, "--replay", "a.replay", "--at", "6.5")).out;
    assert_contains(nodes, "\"name\": \"scores\"");
    assert_contains(nodes, "\"text\": \"Zo\u00eb\"");
}

TEST(a_race_goes_on_after_the_rival_has_fallen) {
    /* He is staked, chooses the same course, jumps those stakes, and pauses before the tomb. */
    const char *events = "10 down enter\n12 up enter\n90 down enter\n92 up enter\n"
                         "600 down down\n602 up down\n604 down left\n606 up left\n690 down enter\n692 up enter\n"
                         "1013 down space\n1050 up space\n1150 down p\n1152 up p\n1200 down p\n1202 up p\n";
    assert_screens(events, "9.9,14", ARGUMENTS("pause", "game_over"));
}

TEST(escape_pauses_a_run_even_during_the_countdown_and_goes_back_in_a_menu) {
    const char *events = "10 down enter\n12 up enter\n40 down escape\n42 up escape\n"
                         "100 down enter\n102 up enter\n130 down enter\n132 up enter\n"
                         "200 down escape\n202 up escape\n260 down escape\n262 up escape\n"
                         "300 down escape\n302 up escape\n1200 down escape\n1202 up escape\n";
    assert_screens(events, "0.8,2.1,9.9,11.5", ARGUMENTS("menu", "pause", "pause", "play"));
}

TEST(a_course_that_is_no_whole_number_is_refused_and_a_theme_may_have_capitals) {
    const char *const courses[] = {"course=seven", "course=-1", "course=1.5", "course=9007199254740992"};
    for (size_t i = 0; i < COUNT(courses); i++)
        assert_exits(run_brio("inspect", GAME, "--at", "0", "--set", courses[i]), 1, "course must be a whole number");
    assert_string_equal(assert_succeeds(run_brio("inspect", GAME, "--at", "0", "--set", "theme=Christmas")).out,
                        assert_succeeds(run_brio("inspect", GAME, "--at", "0", "--set", "theme=christmas")).out);
}

TEST(a_refused_file_is_announced_as_such) {
    write_text("a.replay", "brio replay 1\nsaved 5 \"import 1\" \"{\\\"problem\\\":\\\"it is empty\\\"}\"\n99 end\n");
    assert_contains(assert_succeeds(run_brio("inspect", GAME, "--replay", "a.replay", "--at", "0.5")).out,
                    "Not imported: it is empty");
}

TEST(a_circles_link_leads_to_its_board) {
    outcome run = assert_succeeds(run_brio("inspect", PROJECT_DIR "/examples/runner", "--at", "1", "--replay",
                                           PROJECT_DIR "/docs/pictures/circle.replay"));
    assert_contains(run.out, "\"text\": \"Jonathan\"");
    assert_contains(run.out, "\"text\": \"1 / 9\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_held_jump_is_as_high_as_its_speed_says_and_a_tap_is_lower),
        scratch_test(a_jump_just_before_landing_or_just_after_the_edge_counts),
        scratch_test(each_obstacle_yields_to_its_own_form_alone),
        scratch_test(a_form_ends_when_the_moonlight_does),
        scratch_test(the_bot_survives_early_or_late_and_at_top_speed),
        scratch_test(the_replay_plays_from_the_menu_to_its_known_score),
        scratch_test(a_friends_run_is_believed_only_if_it_earns_its_score),
        scratch_test(a_gamepad_reaches_the_pause_the_scores_and_a_replay),
        scratch_test(a_finger_or_the_mouse_starts_a_run_jumps_and_transforms),
        scratch_test(a_typed_name_goes_with_the_next_score),
        scratch_test(a_race_goes_on_after_the_rival_has_fallen),
        scratch_test(escape_pauses_a_run_even_during_the_countdown_and_goes_back_in_a_menu),
        scratch_test(a_course_that_is_no_whole_number_is_refused_and_a_theme_may_have_capitals),
        scratch_test(a_refused_file_is_announced_as_such),
        scratch_test(a_circles_link_leads_to_its_board),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
