#include "text/counter.h"

#include "base/error.h"

#include <math.h>
#include <string.h>

enum { MAX_WIDTH = 40, MAX_DECIMALS = 15, MAX_DIGITS = 64 };

typedef struct field {
    bool plus, zeros, grouped;
    int width, decimals;
} field;

typedef struct writer {
    char *bytes;
    size_t size; /* it counts on past the room that there is */
} writer;

static void put(writer *out, const char *bytes, size_t size) {
    if (out->size + size < BRIO_MAX_COUNTER_BYTES) memcpy(out->bytes + out->size, bytes, size);
    out->size += size;
}

static int scan_count(const char **at) {
    int count = 0;
    for (; **at >= '0' && **at <= '9' && count <= MAX_WIDTH; ++*at) count = count * 10 + (**at - '0');
    return count;
}

/* From after its per cent sign. */
static bool scan_field(const char **at, field *out) {
    *out = (field){0};
    for (; **at && strchr("+0,'", **at); ++*at)
        *(**at == '+' ? &out->plus : **at == '0' ? &out->zeros : &out->grouped) = true;
    out->width = scan_count(at);
    bool precise = **at == '.';
    if (precise) ++*at;
    out->decimals = precise ? scan_count(at) : **at == 'f' ? 6 : 0;
    bool known = **at == 'f' || (!precise && (**at == 'd' || **at == 'i'));
    if (known) ++*at;
    return known && out->width <= MAX_WIDTH && out->decimals <= MAX_DECIMALS;
}

static void put_number(writer *out, const brio_counter_format *format, field how, double number) {
    const char *thousands = format->thousands ? format->thousands : how.grouped ? "," : "";
    const char *decimal = format->decimal ? format->decimal : ".";
    uint64_t unit = 1;
    for (int i = 0; i < how.decimals; i++) unit *= 10;
    double whole = floor(fabs(number));
    uint64_t part = (uint64_t)floor((fabs(number) - whole) * (double)unit + 0.5), units = (uint64_t)whole + part / unit;
    part %= unit;
    const char *sign = number < 0 && (units > 0 || part > 0) ? "-" : how.plus ? "+" : "";

    char digits[MAX_DIGITS]; /* from the right */
    int count = 0;
    for (; count < how.decimals; part /= 10) digits[count++] = (char)('0' + part % 10);
    for (; units > 0 || count == how.decimals; units /= 10) digits[count++] = (char)('0' + units % 10);
    int room = how.width - (*sign != 0) - (how.decimals > 0);
    while (how.zeros && count < room) digits[count++] = '0';
    for (int i = count; i < room; i++) put(out, " ", 1);
    put(out, sign, strlen(sign));
    while (count-- > 0) {
        put(out, &digits[count], 1);
        int before_point = count - how.decimals;
        if (before_point == 0 && count > 0) put(out, decimal, strlen(decimal));
        if (before_point > 0 && before_point % 3 == 0) put(out, thousands, strlen(thousands));
    }
}

brio_result brio_format_counter(const brio_counter_format *format, double number, char out[BRIO_MAX_COUNTER_BYTES],
                                brio_error *error) {
    const char *pattern = format->pattern ? format->pattern : "%d";
    writer written = {out};
    int fields = 0;
    bool sound = true;
    for (const char *at = pattern; *at && sound;) {
        if (at[0] != '%' || at[1] == '%' || at[1] == '\0') {
            put(&written, at, 1);
            at += at[0] == '%' && at[1] == '%' ? 2 : 1;
            continue;
        }
        field how;
        at++;
        sound = scan_field(&at, &how) && ++fields == 1;
        if (sound) put_number(&written, format, how, number);
    }
    if (!sound || fields == 0) {
        return BRIO_INVALID(error,
                            "format is \"%.60s\"; it must hold one number, such as %%d, %%.2f, %%05d or %%,d, and "
                            "%%%% for a per cent sign",
                            pattern);
    }
    if (written.size >= BRIO_MAX_COUNTER_BYTES) {
        return BRIO_FAIL(error, BRIO_ERROR_LIMIT, "format gives %zu bytes; the limit is %d", written.size,
                         BRIO_MAX_COUNTER_BYTES - 1);
    }
    out[written.size] = '\0';
    return BRIO_OK;
}
