/* The witness search: a heuristic that can only refute.
 *
 * A witness tends to have subsets with unusually few beaters. So a beam search collects *seeds*,
 * coalitions that lack three dice and have the fewest beaters; each is extended by its best few
 * dice, and pairs.h finds the last two exactly. Rounds widen the beam, then try more dice. */
#ifndef PARADICE_VERIFY_HUNT_H
#define PARADICE_VERIFY_HUNT_H

#include "base/cpu.h"
#include "verify/contest.h"
#include "verify/outcome.h"

typedef struct Hunt Hunt;

/* The contest must outlive it. `size` is at most the number of dice. */
Hunt *hunt_new(const Contest *contest, int size, CpuPath path);
void hunt_free(Hunt *hunt);

/* How many units can be had for that cost, in the measure of Plan.cost; at least one. */
size_t hunt_units(const Hunt *hunt, double cost);

Outcome hunt_search(Hunt *hunt, size_t unit, Pulse pulse);

#endif
