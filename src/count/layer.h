/* One rank's slabs of the current layer.
 *
 * A step replaces the slabs one by one from the last to the first, so they live in a ring, and the
 * old and new layers together take little more room than one. */
#ifndef PARADICE_COUNT_LAYER_H
#define PARADICE_COUNT_LAYER_H

#include "count/plan.h"

typedef struct {
    const Partition *partition;
    int rank, number;
    Layout layout;
    uint64_t **words; /* for each slab; NULL if another rank owns it */
    uint64_t *ring, *inbox;
    size_t ring_words, inbox_words, head;
} Layer;

/* Fails with STATUS_SYSTEM if the memory is not to be had. Free it in either case. */
bool layer_make(Layer *layer, const Plan *plan, int rank, Error *error);
void layer_free(Layer *layer);

/* Makes room for layer `number`, with its content undefined. */
void layer_arrange(Layer *layer, int number);

/* Layer 0: one way to have no faces. */
void layer_start(Layer *layer);

/* The next stretch of the ring. */
uint64_t *layer_take(Layer *layer, size_t words);

uint64_t layer_states(const Layer *layer);

/* Summed over the ranks, this does not depend on the partition. */
uint64_t layer_digest(const Layer *layer);

/* Sets `sums[box]` to the sum of this rank's states with that box's faces, modulo 2^64. */
void layer_sum_boxes(const Layer *layer, uint64_t *sums);

/* Whether sums over all ranks stay the same when the dice are rotated. They must, though no step
 * treats the dice alike, so a wrong state almost anywhere shows here. */
bool layer_sums_are_symmetric(const Layer *layer, const uint64_t *sums);

#endif
