/* cmocka, after the headers that it needs. */
#ifndef PARADICE_TESTS_UNIT_H
#define PARADICE_TESTS_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "base/error.h"

/* Both define fail(). Tests get cmocka's, which fail_msg() needs. */
#undef fail
#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

#endif
