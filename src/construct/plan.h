/* How to anneal: the cooling schedule, and the choice of faces and symmetry for an attempt. The
 * constants were fitted to runs on Paley tournaments of 43 to 1163 dice. They decide how soon a set
 * is found, never whether it is right. */
#ifndef PARADICE_CONSTRUCT_PLAN_H
#define PARADICE_CONSTRUCT_PLAN_H

#include "construct/annealer.h"

/* The voters that the hybrid method leaves to the solver. */
enum { TAIL_VOTERS = 2 };

/* A schedule has this many stages. Voters that were mended go through it again from MEND_STAGE. */
enum { STAGES = 128 };
extern double tunable(const char *, double);
#define MEND_STAGE (int)tunable("MS", 100)

/* `sweeps` is the length that the whole schedule would have at this pace. */
Climate plan_climate(int faces, double sweeps, int stage);

typedef struct {
    int symmetry, faces;
    uint64_t sweeps;
} Attempt;

/* The attempt of about `moves` moves, and at most `most_faces`, that promises the fewest faces once
 * it is mended. With `must_fit` it is the likeliest to end within `wanted`. */
Attempt plan_attempt(const Target *target, double moves, int most_faces, int wanted, bool must_fit,
                     uint64_t attempt);

/* The sweeps for each round of mending after an attempt of so many moves. */
uint64_t plan_mending_sweeps(int dice, int faces, double moves);

/* What a short search reaches on a tournament with no structure. */
int plan_likely_faces(int dice);

/* The most that an engine and its snapshots hold. */
double plan_bytes(int dice, int faces);

#endif
