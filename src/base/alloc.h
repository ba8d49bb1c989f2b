/* Allocation. Release everything with free(). The plain calls end the run with exit 3 when memory
 * is out; check sizes that depend on the user's input against base/memory.h first. */
#ifndef PARADICE_BASE_ALLOC_H
#define PARADICE_BASE_ALLOC_H

#include <stddef.h>
#include <stdlib.h>

#define NEVER_NULL __attribute__((returns_nonnull))

/* count * size zeroed bytes. */
void *alloc_zero(size_t count, size_t size) NEVER_NULL;

/* The same, aligned to and padded to a multiple of 64 bytes. */
void *alloc_aligned(size_t count, size_t size) NEVER_NULL;

/* realloc; the new part is not cleared. */
void *alloc_resize(void *block, size_t count, size_t size) NEVER_NULL;

/* Makes room for `needed` items in a growing array, at least doubling `*capacity` if it must. */
void *alloc_reserve(void *block, size_t *capacity, size_t needed, size_t size);

void *alloc_copy(const void *source, size_t count, size_t size) NEVER_NULL;

#endif
