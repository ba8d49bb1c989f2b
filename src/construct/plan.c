#include "construct/plan.h"

#include <math.h>

/* A schedule passes through these knots, geometrically but for the corner.
 *
 * It starts with a force that is almost flat, under which the voters find coarse orders that agree
 * with the tournament as far as they can. The force then sharpens, which evens out the margins on
 * ever finer scales. Only then do the weights grow, to settle the arcs one by one. */
enum { KNOTS = 5 };

typedef struct {
    double faces, sweeps; /* that it was fitted at */
    double third_knot;    /* as a part of the schedule; the others halve what is before and after */
    Climate knots[KNOTS];
} Schedule;

static const Schedule few_faces = {
    13,
    8000,
    0.7,
    {
        /* temperature, softness, corner, growth, decay, relief, ticks */
        {0.50F, 6.00F, 0.30F, 0.0002F, 0.00006F, 0.00002F, 48},
        {0.33F, 1.20F, 0.20F, 0.002F, 0.0005F, 0.0002F, 34},
        {0.20F, 0.40F, -0.10F, 0.008F, 0.0005F, 0.0005F, 24},
        {0.13F, 0.27F, -0.20F, 0.01F, 0.0005F, 0.001F, 20},
        {0.10F, 0.40F, 0.10F, 0.015F, 0.0004F, 0.0002F, 10},
    }};

static const Schedule many_faces = {75,
                                    1500,
                                    0.8,
                                    {
                                        {1.25F, 11.5F, 0.15F, 0.00035F, 0.0003F, 0.0001F, 48},
                                        {0.72F, 2.60F, 0.20F, 0.005F, 0.00012F, 0.00025F, 34},
                                        {0.41F, 0.60F, -0.16F, 0.24F, 0.00005F, 0.0007F, 24},
                                        {0.14F, 0.27F, -0.46F, 0.08F, 0.0004F, 0.008F, 20},
                                        {0.06F, 0.40F, 0.10F, 0.03F, 0.002F, 0.001F, 10},
                                    }};

static float between(float from, float to, double part) {
    return (float)(from * pow((double)to / from, part));
}

static Climate climate_between(const Climate *from, const Climate *to, double part) {
    return (Climate){between(from->temperature, to->temperature, part),
                     between(from->softness, to->softness, part),
                     (float)(from->corner + (to->corner - from->corner) * part),
                     between(from->growth, to->growth, part),
                     between(from->decay, to->decay, part),
                     between(from->relief, to->relief, part),
                     between(from->ticks, to->ticks, part)};
}

static Climate climate_of(const Schedule *schedule, double sweeps, double progress) {
    double third = schedule->third_knot;
    double place =
        progress < third ? 2 * progress / third : 2 + 2 * (progress - third) / (1 - third);
    int knot = place < KNOTS - 2 ? (int)place : KNOTS - 2;
    Climate climate =
        climate_between(&schedule->knots[knot], &schedule->knots[knot + 1], place - knot);
    /* In a longer run the weights should move further in all, but less in each sweep. */
    float pace = (float)fmax(pow(schedule->sweeps / sweeps, tunable("GAMMA", 0.6)), 0.05);
    climate.growth *= pace;
    climate.decay *= pace;
    climate.relief *= pace;
    return climate;
}

Climate plan_climate(int faces, double sweeps, int stage) {
    double progress = stage / (STAGES - 1.0);
    Climate few = climate_of(&few_faces, sweeps, progress);
    Climate many = climate_of(&many_faces, sweeps, progress);
    double part = log(faces / few_faces.faces) / log(many_faces.faces / few_faces.faces);
    Climate climate = climate_between(&few, &many, fmin(fmax(part, 0), 1));
    /* Coarse orders form at a temperature that rises as the root of their length. */
    double early = fmax(1 - progress / many_faces.third_knot, 0);
    climate.temperature *=
        (float)pow(fmax(faces / many_faces.faces, 1), tunable("TX", 0.5) * early);
    climate.softness *= (float)pow(fmax(faces / many_faces.faces, 1), tunable("AX", 0.5) * early);
    return climate;
}

/* The faces at which an attempt of so many sweeps ends with no arc wrong, about half of the time.
 * It is a multiple of the counting bound: F orders hold F log2(n!) bits, and must tell apart
 * tournaments of n(n - 1)/2 bits. */
static double faces_in_reach(int dice, double sweeps) {
    double bound = dice * (dice - 1.0) / 2 * log(2) / fmax(lgamma(dice + 1.0), 1);
    return bound * (1.75 + 1.25 * pow(pow(dice, 0.6) / sweeps, 0.4));
}

int plan_likely_faces(int dice) {
    return (int)faces_in_reach(dice, 100) | 1;
}

double plan_bytes(int dice, int faces) {
    /* Two annealers while one unfolds, a snapshot, and the dice with their check. */
    return (double)dice * (16.0 * dice + 40.0 * faces) + 1e6;
}

enum { FEWEST_SWEEPS = 16, FEWEST_MENDING_SWEEPS = 6, FEWEST_VOTERS = 3 };

uint64_t plan_mending_sweeps(int dice, int faces, double moves) {
    return (uint64_t)fmax(moves * tunable("MF", 0.1) / dice / faces, FEWEST_MENDING_SWEEPS);
}

/* Lower is better. */
static double promise(int dice, Attempt attempt, double moves, int wanted, bool must_fit) {
    double lacking = faces_in_reach(dice, (double)attempt.sweeps) - attempt.faces;
    /* Mending has no symmetry, so that even a few sweeps of it may cost more than the cooling. */
    double mending = (double)FEWEST_MENDING_SWEEPS * dice * attempt.faces / moves;
    double overrun =
        fmax((double)attempt.sweeps * dice * attempt.faces / attempt.symmetry / moves, 1);
    double penalty = 0.2 * attempt.faces * log(overrun);
    if (lacking > -0.03 * attempt.faces) {
        penalty += 0.05 * attempt.faces * log1p(2 * mending);
    }
    /* A voter that is added late does less than one that was there from the start. */
    double late = tunable("KAPPA", 1.4);
    if (must_fit) {
        return lacking - (wanted - attempt.faces) / late + penalty;
    }
    return attempt.faces + late * fmax(lacking, 0) + penalty;
}

Attempt plan_attempt(const Target *target, double moves, int most_faces, int wanted, bool must_fit,
                     uint64_t attempt) {
    int dice = target->dice;
    /* A small problem may have no symmetric solution, so every other attempt does without. */
    int most_symmetry = dice < 100 && attempt % 2 ? 1 : most_faces / FEWEST_VOTERS;
    most_faces = (int)fmin(most_faces, 2 * faces_in_reach(dice, FEWEST_SWEEPS) + 3);
    Attempt best = {0};
    double least = INFINITY;
    for (int symmetry = 1; symmetry == 1 || symmetry <= most_symmetry; symmetry += 2) {
        if (!annealer_has_symmetry(target, symmetry) ||
            (tunable("SYM", 0) && symmetry != tunable("SYM", 0))) {
            continue;
        }
        int voters = symmetry == 1 ? 3 : FEWEST_VOTERS;
        for (; voters * symmetry <= most_faces; voters += 2) {
            double sweeps =
                fmax(moves / dice / (voters + 0.002 * dice / symmetry + 1), FEWEST_SWEEPS);
            Attempt next = {symmetry, voters * symmetry, (uint64_t)sweeps};
            double value = promise(dice, next, moves, wanted, must_fit);
            if (value < least) {
                least = value;
                best = next;
            }
        }
    }
    return best;
}
