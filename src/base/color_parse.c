/* CSS colours. */
#include <brio/color.h>
#include <brio/math.h>
#include <brio/value.h>

#include "base/error.h"
#include "base/number.h"
#include "base/words.h"

#include <math.h>
#include <string.h>

static const struct {
    const char *name;
    uint32_t rgb;
} named[] = {
    // clang-format off
    {"aliceblue", 0xf0f8ff}, {"antiquewhite", 0xfaebd7}, {"aqua", 0x00ffff}, {"aquamarine", 0x7fffd4},
    {"azure", 0xf0ffff}, {"beige", 0xf5f5dc}, {"bisque", 0xffe4c4}, {"black", 0x000000}, {"blanchedalmond", 0xffebcd},
    {"blue", 0x0000ff}, {"blueviolet", 0x8a2be2}, {"brown", 0xa52a2a}, {"burlywood", 0xdeb887},
    {"cadetblue", 0x5f9ea0}, {"chartreuse", 0x7fff00}, {"chocolate", 0xd2691e}, {"coral", 0xff7f50},
    {"cornflowerblue", 0x6495ed}, {"cornsilk", 0xfff8dc}, {"crimson", 0xdc143c}, {"cyan", 0x00ffff},
    {"darkblue", 0x00008b}, {"darkcyan", 0x008b8b}, {"darkgoldenrod", 0xb8860b}, {"darkgray", 0xa9a9a9},
    {"darkgreen", 0x006400}, {"darkgrey", 0xa9a9a9}, {"darkkhaki", 0xbdb76b}, {"darkmagenta", 0x8b008b},
    {"darkolivegreen", 0x556b2f}, {"darkorange", 0xff8c00}, {"darkorchid", 0x9932cc}, {"darkred", 0x8b0000},
    {"darksalmon", 0xe9967a}, {"darkseagreen", 0x8fbc8f}, {"darkslateblue", 0x483d8b}, {"darkslategray", 0x2f4f4f},
    {"darkslategrey", 0x2f4f4f}, {"darkturquoise", 0x00ced1}, {"darkviolet", 0x9400d3}, {"deeppink", 0xff1493},
    {"deepskyblue", 0x00bfff}, {"dimgray", 0x696969}, {"dimgrey", 0x696969}, {"dodgerblue", 0x1e90ff},
    {"firebrick", 0xb22222}, {"floralwhite", 0xfffaf0}, {"forestgreen", 0x228b22}, {"fuchsia", 0xff00ff},
    {"gainsboro", 0xdcdcdc}, {"ghostwhite", 0xf8f8ff}, {"gold", 0xffd700}, {"goldenrod", 0xdaa520}, {"gray", 0x808080},
    {"green", 0x008000}, {"greenyellow", 0xadff2f}, {"grey", 0x808080}, {"honeydew", 0xf0fff0}, {"hotpink", 0xff69b4},
    {"indianred", 0xcd5c5c}, {"indigo", 0x4b0082}, {"ivory", 0xfffff0}, {"khaki", 0xf0e68c}, {"lavender", 0xe6e6fa},
    {"lavenderblush", 0xfff0f5}, {"lawngreen", 0x7cfc00}, {"lemonchiffon", 0xfffacd}, {"lightblue", 0xadd8e6},
    {"lightcoral", 0xf08080}, {"lightcyan", 0xe0ffff}, {"lightgoldenrodyellow", 0xfafad2}, {"lightgray", 0xd3d3d3},
    {"lightgreen", 0x90ee90}, {"lightgrey", 0xd3d3d3}, {"lightpink", 0xffb6c1}, {"lightsalmon", 0xffa07a},
    {"lightseagreen", 0x20b2aa}, {"lightskyblue", 0x87cefa}, {"lightslategray", 0x778899},
    {"lightslategrey", 0x778899}, {"lightsteelblue", 0xb0c4de}, {"lightyellow", 0xffffe0}, {"lime", 0x00ff00},
    {"limegreen", 0x32cd32}, {"linen", 0xfaf0e6}, {"magenta", 0xff00ff}, {"maroon", 0x800000},
    {"mediumaquamarine", 0x66cdaa}, {"mediumblue", 0x0000cd}, {"mediumorchid", 0xba55d3}, {"mediumpurple", 0x9370db},
    {"mediumseagreen", 0x3cb371}, {"mediumslateblue", 0x7b68ee}, {"mediumspringgreen", 0x00fa9a},
    {"mediumturquoise", 0x48d1cc}, {"mediumvioletred", 0xc71585}, {"midnightblue", 0x191970}, {"mintcream", 0xf5fffa},
    {"mistyrose", 0xffe4e1}, {"moccasin", 0xffe4b5}, {"navajowhite", 0xffdead}, {"navy", 0x000080},
    {"oldlace", 0xfdf5e6}, {"olive", 0x808000}, {"olivedrab", 0x6b8e23}, {"orange", 0xffa500}, {"orangered", 0xff4500},
    {"orchid", 0xda70d6}, {"palegoldenrod", 0xeee8aa}, {"palegreen", 0x98fb98}, {"paleturquoise", 0xafeeee},
    {"palevioletred", 0xdb7093}, {"papayawhip", 0xffefd5}, {"peachpuff", 0xffdab9}, {"peru", 0xcd853f},
    {"pink", 0xffc0cb}, {"plum", 0xdda0dd}, {"powderblue", 0xb0e0e6}, {"purple", 0x800080},
    {"rebeccapurple", 0x663399}, {"red", 0xff0000}, {"rosybrown", 0xbc8f8f}, {"royalblue", 0x4169e1},
    {"saddlebrown", 0x8b4513}, {"salmon", 0xfa8072}, {"sandybrown", 0xf4a460}, {"seagreen", 0x2e8b57},
    {"seashell", 0xfff5ee}, {"sienna", 0xa0522d}, {"silver", 0xc0c0c0}, {"skyblue", 0x87ceeb}, {"slateblue", 0x6a5acd},
    {"slategray", 0x708090}, {"slategrey", 0x708090}, {"snow", 0xfffafa}, {"springgreen", 0x00ff7f},
    {"steelblue", 0x4682b4}, {"tan", 0xd2b48c}, {"teal", 0x008080}, {"thistle", 0xd8bfd8}, {"tomato", 0xff6347},
    {"turquoise", 0x40e0d0}, {"violet", 0xee82ee}, {"wheat", 0xf5deb3}, {"white", 0xffffff}, {"whitesmoke", 0xf5f5f5},
    {"yellow", 0xffff00}, {"yellowgreen", 0x9acd32}
    // clang-format on
};

static brio_color from_bytes(uint32_t rgba) {
    return (brio_color){(float)(rgba >> 24) / 255, (float)(rgba >> 16 & 255) / 255, (float)(rgba >> 8 & 255) / 255,
                        (float)(rgba & 255) / 255};
}

static bool parse_hex(const char *at, brio_color *out) {
    size_t count = strspn(at, "0123456789abcdefABCDEF");
    const char *end = at + count;
    if (!brio_scan_end(&end) || (count != 3 && count != 4 && count != 6 && count != 8)) return false;
    uint32_t rgba = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t digit = (uint32_t)(at[i] <= '9' ? at[i] - '0' : (at[i] | 0x20) - 'a' + 10);
        rgba = count < 6 ? rgba << 8 | digit * 17 : rgba << 4 | digit;
    }
    *out = from_bytes(count % 3 == 0 ? rgba << 8 | 255 : rgba);
    return true;
}

/* Reads "(a, b, c [, alpha])", with commas or in the newer form "(a b c / alpha)", as fractions of `full`. */
static bool parse_arguments(const char *at, const double full[4], double fractions[4]) {
    brio_scan_word(&at, "a"); /* rgba() is rgb() */
    if (!brio_scan_word(&at, "(")) return false;
    fractions[3] = 1;
    int count = 0;
    for (; count < 4 && brio_scan_number(&at, &fractions[count]); count++) {
        fractions[count] /= brio_scan_word(&at, "%") ? 100 : full[count];
        brio_scan_word(&at, "deg");
        if (!brio_scan_word(&at, ",")) brio_scan_word(&at, "/");
    }
    return count >= 3 && brio_scan_word(&at, ")") && brio_scan_end(&at);
}

static float unit(double value) {
    return (float)brio_clamp(value, 0, 1);
}

static bool parse_rgb(const char *at, brio_color *out) {
    double rgba[4];
    if (!parse_arguments(at, (const double[]){255, 255, 255, 1}, rgba)) return false;
    *out = (brio_color){unit(rgba[0]), unit(rgba[1]), unit(rgba[2]), unit(rgba[3])};
    return true;
}

static bool parse_hsl(const char *at, brio_color *out) {
    double hsla[4];
    if (!parse_arguments(at, (const double[]){360, 100, 100, 1}, hsla)) return false;
    double lightness = brio_clamp(hsla[2], 0, 1);
    double reach = brio_clamp(hsla[1], 0, 1) * brio_min(lightness, 1 - lightness);
    float channels[3];
    for (int i = 0; i < 3; i++) {
        /* A channel is full within a sixth of a turn of its own hue, and gone from a third of a turn on. */
        double turns_away = fabs(brio_wrap(hsla[0] - i / 3.0 + 0.5, 1) - 0.5);
        channels[i] = unit(lightness + reach * brio_clamp(3 - 12 * turns_away, -1, 1));
    }
    *out = (brio_color){channels[0], channels[1], channels[2], unit(hsla[3])};
    return true;
}

static brio_result parse_name(const char *text, brio_color *out, brio_error *error) {
    if (brio_same_word(text, "transparent")) {
        *out = (brio_color){0};
        return BRIO_OK;
    }
    const char *names[BRIO_COUNT(named) + 1] = {[BRIO_COUNT(named)] = "transparent"};
    for (size_t i = 0; i < BRIO_COUNT(named); i++) {
        names[i] = named[i].name;
        if (!brio_same_word(text, names[i])) continue;
        *out = from_bytes(named[i].rgb << 8 | 255);
        return BRIO_OK;
    }
    brio_color ignored;
    if (parse_hex(text, &ignored)) return BRIO_INVALID(error, "\"%s\" is no colour; did you mean \"#%s\"?", text, text);
    if (brio_same_word(text, "none"))
        return BRIO_INVALID(error, "\"%.60s\" is no colour; leave it out, or write \"transparent\"", text);
    for (const char *at = text; *at; at++) {
        const char *rest = at;
        if (!brio_scan_word(&rest, "gradient")) continue;
        return BRIO_INVALID(
            error, "\"%.60s\" is no colour; write a gradient as gradient{ \"red\", \"blue\", angle = 90 }", text);
    }
    const char *nearest = names[brio_nearest_word(text, names, BRIO_COUNT(names))];
    if (brio_near_word(text, nearest))
        return BRIO_INVALID(error, "\"%.60s\" is no colour; did you mean \"%s\"?", text, nearest);
    return BRIO_INVALID(error, "\"%.60s\" is no colour; write a CSS name, #rrggbb, rgb(...) or hsl(...)", text);
}

brio_result brio_color_parse(const char *text, brio_color *out, brio_error *error) {
    if (!text) return BRIO_INVALID(error, "the colour is NULL");
    const char *at = text, *form;
    if (brio_scan_word(&at, "#")) {
        if (parse_hex(at, out)) return BRIO_OK;
        form = "\"#\" and 3, 4, 6 or 8 hexadecimal digits";
    } else if (brio_scan_word(&at, "rgb")) {
        if (parse_rgb(at, out)) return BRIO_OK;
        form = "\"rgb(255, 128, 0)\"";
    } else if (brio_scan_word(&at, "hsl")) {
        if (parse_hsl(at, out)) return BRIO_OK;
        form = "\"hsl(30, 100%, 50%)\"";
    } else {
        return parse_name(text, out, error);
    }
    return BRIO_INVALID(error, "\"%.60s\" is no colour; write it as %s", text, form);
}
