/* What every search shares: it is cut into numbered units, each of which ends in an outcome. */
#ifndef PARADICE_VERIFY_OUTCOME_H
#define PARADICE_VERIFY_OUTCOME_H

#include <stdbool.h>
#include <stdint.h>

/* Far more than a witness needs: some die covers half of any set of dice, so 15 cover 32767. */
enum { COALITION_MAX = 64 };

typedef struct {
    int size;
    int dice[COALITION_MAX];
} Coalition;

typedef struct {
    bool abandoned; /* cut short by its pulse; then the rest means nothing */
    bool refuted;   /* `witness` is a coalition that no die beats */
    uint64_t tally; /* what the unit counted; see plan.h */
    Coalition witness;
} Outcome;

/* A search calls this every millisecond or so, and gives up its unit on false. */
typedef struct {
    bool (*carry_on)(void *context); /* NULL: always */
    void *context;
} Pulse;

static inline bool pulse_carries_on(Pulse pulse) {
    return !pulse.carry_on || pulse.carry_on(pulse.context);
}

#endif
