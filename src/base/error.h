/* Errors travel up as values and are printed once, by the top of the program. */
#ifndef PARADICE_BASE_ERROR_H
#define PARADICE_BASE_ERROR_H

#include <stdbool.h>

/* The exit statuses that users script against. */
typedef enum {
    STATUS_OK = 0,
    STATUS_REFUTED = 1,
    STATUS_USAGE = 2,
    STATUS_SYSTEM = 3,
    STATUS_UNDECIDED = 4,
    STATUS_PAUSED = 75
} Status;

enum { ERROR_MESSAGE_SIZE = 2048 };

/* Zero-initialised means no error. */
typedef struct {
    Status status;
    char message[ERROR_MESSAGE_SIZE];
} Error;

#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

void error_set(Error *error, Status status, const char *format, ...) PRINTF_LIKE(3);

/* Records an error and yields false, for `return fail(error, STATUS_USAGE, "...")`. It is a macro
 * so that compilers and analysers see the false. */
#define fail(...) (error_set(__VA_ARGS__), false)

/* Puts "CONTEXT: " before the message. */
void error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2);

/* Prints a line on standard error, with control characters made harmless. */
void warn(const char *format, ...) PRINTF_LIKE(1);

/* Ends this process with STATUS_SYSTEM; the launcher then ends the other ranks. */
_Noreturn void die(const char *format, ...) PRINTF_LIKE(1);

/* An invariant that stays on in release builds. */
#define CHECK(condition)                                                                           \
    ((condition) ? (void)0 : die("internal error at %s:%d: %s", __FILE__, __LINE__, #condition))

#endif
