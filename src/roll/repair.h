/* Rolling sequences (Codeforces 2195C): neighbours must be adjacent faces of a cube, so neither
 * equal nor opposite. Opposite faces sum to 7 and share an axis; the task is to colour a path with
 * three axes. A run of k values on one axis needs floor(k / 2) changes, one in each disjoint pair,
 * and changing every second value suffices, since some axis differs from both neighbours. */
#ifndef PARADICE_ROLL_REPAIR_H
#define PARADICE_ROLL_REPAIR_H

#include <stddef.h>
#include <stdint.h>

/* Makes faces from 1..6 a rolling sequence with the fewest changes, and returns how many. */
size_t roll_repair(uint8_t *faces, size_t count);

#endif
