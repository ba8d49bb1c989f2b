#ifndef PARADICE_TESTS_FUZZ_READERS_H
#define PARADICE_TESTS_FUZZ_READERS_H

#include <stddef.h>
#include <stdint.h>

/* Gives the bytes to every reader, and aborts if one breaks its contract. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#endif
