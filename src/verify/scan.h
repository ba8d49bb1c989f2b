/* Goes up through the Paley orders, to the first that serves the players. */
#ifndef PARADICE_VERIFY_SCAN_H
#define PARADICE_VERIFY_SCAN_H

#include "verify/claim.h"

typedef struct {
    int order;
    Verdict verdict;
    Method method;
    Coalition witness;
    double cpu_seconds;
    const char *proof; /* the certificate that settled it, or NULL */
} ScannedOrder;

typedef struct {
    int from, to;
    TextList proofs;

    /* The findings. All orders but the last are refuted, and the last one's verdict is the scan's.
     */
    ScannedOrder *orders;
    size_t count, capacity;
} Scan;

/* Collective. Writes the certificate that the request names: that of the last order settled, with
 * the witnesses of those before. The caller frees `scan->orders`, even after a failure. */
bool scan_orders(const Setting *setting, Scan *scan, Error *error);

#endif
