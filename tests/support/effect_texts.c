#include "support/effect_texts.h"

#include "support/check.h"

static char text[1 << 17];

#define APPEND(...) assert_true(snprintf(text + strlen(text), sizeof text - strlen(text), __VA_ARGS__) >= 0)
#define INACTIVE "active: false\n"

static const char *changed(const char *const *changes, const char *name, const char *usual) {
    for (; *changes; changes += 2) {
        if (strcmp(*changes, name) == 0) usual = changes[1];
    }
    return usual;
}

const char *write_libgdx(const char *const *changes) {
    static const char *const sections[][2] = {
        {"Delay", INACTIVE},
        {"Duration", RANGE(1000, 1000)},
        {"Count", "min: 0\nmax: 1000\n"},
        {"Emission", ALWAYS(0)},
        {"Life", ALWAYS(1000)},
        {"Life Offset", INACTIVE},
        {"X Offset", INACTIVE},
        {"Y Offset", INACTIVE},
        {"Spawn Shape", "shape: point\n"},
        {"Spawn Width", ALWAYS(0)},
        {"Spawn Height", ALWAYS(0)},
        {"Scale", NULL},
        {"X Scale", ALWAYS(10)},
        {"Y Scale", INACTIVE},
        {"Velocity", INACTIVE},
        {"Angle", INACTIVE},
        {"Rotation", INACTIVE},
        {"Wind", INACTIVE},
        {"Gravity", INACTIVE},
        {"Tint", "colorsCount: 3\ncolors0: 1\ncolors1: 1\ncolors2: 1\ntimelineCount: 1\ntimeline0: 0\n"},
        {"Transparency", ALWAYS(1)},
        {"Options", OPTIONS(false, false, false, false)}};
    bool oldest = changed(changes, "Scale", NULL);
    text[0] = '\0';
    APPEND("Untitled\n");
    for (size_t i = 0; i < COUNT(sections); i++) {
        const char *lines = changed(changes, sections[i][0], sections[i][1]);
        if (lines && !(oldest && strstr(sections[i][0], " Scale"))) APPEND("- %s - \n%s", sections[i][0], lines);
    }
    APPEND("- Image Path%s -\n%s", oldest ? "" : "s", changed(changes, "Image Paths", "dot.png\n"));
    return text;
}

/* Of two settings with one name, the last counts. */
const char *write_plist(const char *const *changes) {
    static const char *const usual[] = {"maxParticles",
                                        "1",
                                        "particleLifespan",
                                        "1",
                                        "duration",
                                        "1",
                                        "startParticleSize",
                                        "10",
                                        "finishParticleSize",
                                        "10",
                                        "startColorRed",
                                        "1",
                                        "finishColorRed",
                                        "1",
                                        "startColorGreen",
                                        "1",
                                        "finishColorGreen",
                                        "1",
                                        "startColorBlue",
                                        "1",
                                        "finishColorBlue",
                                        "1",
                                        "startColorAlpha",
                                        "1",
                                        "finishColorAlpha",
                                        "1",
                                        "blendFuncSource",
                                        "770",
                                        "blendFuncDestination",
                                        "771",
                                        NULL};
    text[0] = '\0';
    APPEND("<?xml version=\"1.0\"?>\n<!DOCTYPE plist SYSTEM \"PropertyList-1.0.dtd\">\n<plist><dict>\n");
    const char *const *lists[] = {usual, changes};
    for (size_t i = 0; i < COUNT(lists); i++) {
        for (const char *const *pair = lists[i]; *pair; pair += 2) {
            APPEND(*pair[1] == '<' ? "<key>%s</key>%s\n" : "<key>%s</key><real>%s</real>\n", pair[0], pair[1]);
        }
    }
    APPEND("</dict></plist>\n");
    return text;
}

const char *write_pex(const char *const *changes) {
    text[0] = '\0';
    APPEND("<particleEmitterConfig>\n<maxParticles value='1'/><particleLifeSpan value='1'/><duration value='1'/>\n"
           "<startParticleSize value='10'/><finishParticleSize value='10'/><texture name='dot.png'/>\n"
           "<startColor red='1' green='1' blue='1' alpha='1'/><finishColor red='1' green='1' blue='1' alpha='1'/>\n"
           "<blendFuncSource value='770'/><blendFuncDestination value='771'/>\n");
    for (; *changes; changes += 2) {
        APPEND(strchr(changes[1], '=') ? "<%s %s/>\n" : "<%s value='%s'/>\n", changes[0], changes[1]);
    }
    APPEND("</particleEmitterConfig>\n");
    return text;
}
