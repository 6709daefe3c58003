/* A friend's run: one that is taken can be sealed, written and taken again, and names no file outside its folder. */
#include "fuzz/fuzz.h"

#include "scene/saves/run_format.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    json_t *run, *again;
    brio_error error = {0};
    if (!accepted(brio_run_parse((const char *)bytes, size, &run, &error), &error)) return 0;
    char name[256];
    brio_run_file_name(run, "", name, sizeof name);
    REQUIRE(!strchr(name, '/'));
    brio_run_seal(run);
    char *text = canonical_json(run);
    REQUIRE(text && brio_run_parse(text, strlen(text), &again, &error) == BRIO_OK);
    digest before = brio_run_identity(run), after = brio_run_identity(again);
    REQUIRE(brio_run_is_sealed(again) && strcmp(before.text, after.text) == 0);
    free(text);
    json_decref(run);
    json_decref(again);
    return 0;
}
