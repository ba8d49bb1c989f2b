/* A checksum of a run of words that costs about as much as reading them: Fletcher's two sums, in
 * eight lanes. Digests of runs with different keys are added up, so that the total does not depend
 * on who holds which run. Checkpoints depend on these exact values. */
#ifndef PARADICE_BASE_DIGEST_H
#define PARADICE_BASE_DIGEST_H

#include "base/random.h"

#include <stddef.h>

static inline uint64_t digest_words(uint64_t key, const uint64_t *words, size_t count) {
    enum { LANES = 8 };
    uint64_t sums[LANES] = {0}, sums_of_sums[LANES] = {0};
    size_t at = 0;
    for (; at + LANES <= count; at += LANES) {
        for (size_t lane = 0; lane < LANES; lane++) {
            sums[lane] += words[at + lane];
            sums_of_sums[lane] += sums[lane];
        }
    }
    uint64_t digest = hash_mix(hash_mix(key + 1) + count);
    for (size_t lane = 0; lane < LANES; lane++) {
        digest = hash_mix(hash_mix(digest + sums[lane]) + sums_of_sums[lane]);
    }
    for (; at < count; at++) {
        digest = hash_mix(digest + words[at]);
    }
    return digest;
}

#endif
