/* Small effect files. Each call's text lasts until the next call. */
#ifndef TESTS_EFFECT_TEXTS_H
#define TESTS_EFFECT_TEXTS_H

/* The lines of a libGDX curve, from the ends of its two ranges and its keys. */
#define CURVE(low_min, low_max, high_min, high_max, relative, keys)                                                    \
    "lowMin: " #low_min "\nlowMax: " #low_max "\nhighMin: " #high_min "\nhighMax: " #high_max "\nrelative: " #relative \
    "\n" keys
#define FLAT "scalingCount: 1\nscaling0: 1.0\ntimelineCount: 1\ntimeline0: 0.0\n"
#define RISING "scalingCount: 2\nscaling0: 0.0\nscaling1: 1.0\ntimelineCount: 2\ntimeline0: 0.0\ntimeline1: 1.0\n"
#define ALWAYS(value) CURVE(0, 0, value, value, false, FLAT)
#define FROM_TO(from, to) CURVE(from, from, to, to, false, RISING)
#define RANGE(low, high) "lowMin: " #low "\nlowMax: " #high "\n"
#define ACTIVE "active: true\n"
#define OPTIONS(attached, continuous, aligned, additive)                                                               \
    "attached: " #attached "\ncontinuous: " #continuous "\naligned: " #aligned "\nadditive: " #additive                \
    "\nbehind: false\n"

/* The arguments are pairs that replace or add to a plain effect: a libGDX section and its lines, a .plist's key and its
 * value, or a .pex's element and its attributes. Each plain one has a single still, white particle of size 10 that
 * lives 1 s. It is born at the start, or in a .plist after 1 s. A "Scale" makes a libGDX emitter one of the oldest
 * revision. */
#define libgdx_text(...) write_libgdx((const char *const[]){__VA_ARGS__, NULL})
#define plist_text(...) write_plist((const char *const[]){__VA_ARGS__, NULL})
#define pex_text(...) write_pex((const char *const[]){__VA_ARGS__, NULL})
const char *write_libgdx(const char *const *changes);
const char *write_plist(const char *const *changes);
const char *write_pex(const char *const *changes);

#endif
