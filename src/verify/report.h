/* A finding as JSON and as text. */
#ifndef PARADICE_VERIFY_REPORT_H
#define PARADICE_VERIFY_REPORT_H

#include "verify/claim.h"

/* The keys that all of `dice`, `paley`, `merge` and `audit` print. */
json_t *report_certificate(const Certificate *certificate, Verdict verdict);

json_t *report_finding(const Finding *finding);

/* On standard output. `checkpoint` is named if the run has paused. */
void report_print_finding(const Finding *finding, const char *checkpoint);

/* "P(27), with the modulus x^3 + 2x + 1" */
void report_print_order(int order);

/* "0, 1, 5", with the labels of `set` if it is not NULL and has any. */
void report_print_coalition(const Coalition *coalition, const DiceSet *set);

void report_print_pause(const char *checkpoint);

#endif
