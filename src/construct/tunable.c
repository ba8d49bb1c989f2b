#include <stdlib.h>
double tunable(const char *k, double d);
double tunable(const char *k, double d) {
    char *s = getenv(k);
    return s ? atof(s) : d;
}
