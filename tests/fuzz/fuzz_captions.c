/* SRT and WebVTT, and a cue's markup by itself. */
#include <brio/captions.h>
#include <brio/font_file.h>
#include <brio/world.h>

#include "base/utf8.h"
#include "fuzz/fuzz.h"

static void check_cue(const brio_caption *cue) {
    REQUIRE(cue->start >= 0 && cue->end >= cue->start && cue->place <= BRIO_CAPTION_TOP_RIGHT);
    REQUIRE(brio_is_utf8(cue->text) && brio_is_utf8(cue->id) && brio_is_utf8(cue->voice));
    const char *text = cue->text;
    for (size_t i = 0; i < cue->span_count; text += strlen(cue->spans[i++].text)) {
        const brio_caption_span *span = &cue->spans[i];
        REQUIRE(brio_is_utf8(span->text) && strncmp(text, span->text, strlen(span->text)) == 0);
        REQUIRE(span->start >= cue->start && span->start <= cue->end);
    }
    REQUIRE(!*text);
}

static const char *text_at(brio_world *world, brio_entity node, double time) {
    brio_value value;
    REQUIRE(brio_get(world, node, "text", time, &value, NULL) == BRIO_OK);
    return value.as.string;
}

static void play(brio_world *world, const brio_captions *captions) {
    size_t count;
    const brio_caption *cues = brio_captions_cues(captions, &count);
    for (size_t i = 0; i < count; i++) {
        REQUIRE(i == 0 || cues[i].start >= cues[i - 1].start);
        check_cue(&cues[i]);
    }
    brio_signal *signal;
    brio_entity node;
    brio_error error = {0};
    if (!accepted(brio_captions_to_signal(captions, 0, &signal, &error), &error)) return;
    REQUIRE(brio_spawn(world, "captions", BRIO_SETTINGS({"markup", BRIO_SIGNAL(signal)}), &node, NULL) == BRIO_OK);
    for (size_t i = 0; i < count; i++) REQUIRE(brio_is_utf8(text_at(world, node, cues[i].start)));
    brio_signal_release(signal);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static brio_font *font;
    brio_world *world;
    REQUIRE(font || brio_font_load(NULL, NULL, &font, NULL) == BRIO_OK);
    REQUIRE(brio_world_create(&BRIO_WORLD_DESC(.font = font), &world, NULL) == BRIO_OK);
    char *text = calloc(size + 1, 1);
    REQUIRE(text);
    memcpy(text, bytes, size);
    brio_entity node;
    if (brio_spawn(world, "captions", BRIO_SETTINGS({"markup", BRIO_STRING(text)}), &node, NULL) == BRIO_OK)
        REQUIRE(brio_is_utf8(text_at(world, node, 0)));
    free(text);

    const brio_allocator allocator = modest_allocator();
    brio_captions *captions;
    brio_error error = {0};
    if (accepted(brio_captions_parse((const char *)bytes, size, "a.srt", &allocator, &captions, &error), &error))
        play(world, captions);
    brio_captions_destroy(captions);
    brio_world_destroy(world);
    return 0;
}
