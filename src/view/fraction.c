#include "view/fraction.h"

#include <inttypes.h>
#include <stdio.h>

ShortText fraction_text(Fraction fraction) {
    uint64_t divisor = fraction.denominator;
    for (uint64_t rest = fraction.numerator; rest;) {
        uint64_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    CHECK(divisor);
    ShortText result;
    snprintf(result.text, sizeof result.text,
             fraction.denominator == divisor ? "%" PRIu64 : "%" PRIu64 "/%" PRIu64,
             fraction.numerator / divisor, fraction.denominator / divisor);
    return result;
}

ShortText fraction_percent(Fraction fraction) {
    uint64_t unit = 10, rounded;
    int decimals = 1;
    for (;; decimals++, unit *= 10) {
        __uint128_t scaled = (__uint128_t)fraction.numerator * 100 * unit;
        rounded = (uint64_t)((scaled + fraction.denominator / 2) / fraction.denominator);
        if (rounded % (50 * unit) || scaled % fraction.denominator == 0) {
            break;
        }
    }
    ShortText result;
    snprintf(result.text, sizeof result.text, "%" PRIu64 ".%0*" PRIu64 "%%", rounded / unit,
             decimals & 31, rounded % unit);
    return result;
}
