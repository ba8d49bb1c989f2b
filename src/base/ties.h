/* The two meanings of "beats". */
#ifndef PARADICE_BASE_TIES_H
#define PARADICE_BASE_TIES_H

typedef enum {
    TIES_LOSE,  /* the higher face in more than half of all face pairs */
    TIES_REROLL /* more wins than losses */
} TieRule;

/* The choices of `--ties`, in the order of the enumeration. */
#define TIE_RULE_CHOICES "lose|reroll"

static inline const char *tie_rule_name(TieRule rule) {
    return rule == TIES_LOSE ? "lose" : "reroll";
}

#endif
