/* The plain search: the audit's second opinion on a unit, and `--method plain`. It is meant to be
 * read, and shares no search code with domination.c, coalitions.c or their kernels. */
#ifndef PARADICE_VERIFY_REPLAY_H
#define PARADICE_VERIFY_REPLAY_H

#include "verify/outcome.h"
#include "verify/plan.h"

/* `field` is needed only for a plan by triples. */
Outcome replay_unit(const WinMatrix *beats, const Field *field, const Plan *plan, size_t unit,
                    Pulse pulse);

#endif
