/* What there is to say about all pairs of a set, gathered in one sweep. */
#ifndef PARADICE_VIEW_SURVEY_H
#define PARADICE_VIEW_SURVEY_H

#include "view/fraction.h"

/* If one of the two beats the other, it is `die`. */
typedef struct {
    int die, opponent;
    Odds odds;
} Pair;

typedef struct {
    const DiceSet *set;
    TieRule rule;
    WinMatrix matrix;
    uint64_t edges, tied;    /* pairs in which one die beats the other, and neither does */
    uint64_t rule_dependent; /* pairs that the other tie rule decides differently */
    Pair weakest, strongest; /* the first such edges in file order, if there are any edges */
    Pair dependent;          /* one of the rule_dependent, with the winner after re-rolls first */
    int fewest_wins, most_wins; /* of a die */
    int *cycle;                 /* each beats the next, and the last the first */
    int cycle_length;           /* 0 if there is none */
} Survey;

Survey survey_new(const DiceSet *set, TieRule rule, bool show_progress);
void survey_free(Survey *survey);

/* Two dice, the one that is more often higher first. */
Pair survey_pair(const Survey *survey, int one, int other);

static inline bool survey_tied(const Survey *survey, int one, int other) {
    return !matrix_beats(&survey->matrix, one, other) && !matrix_beats(&survey->matrix, other, one);
}

#endif
