/* Covers all arcs with as few layers as it can; t layers give 2t - 1 faces.
 *
 * Layers are added greedily until all is covered. Then, again and again, the last layer goes and a
 * local search covers its arcs: a die leaves its block and takes the seat where it covers the most
 * weight that no other layer does, and arcs that stay bare gain weight. */
#include "construct/blocks.h"
#include "construct/engine.h"

#include <string.h>

extern double tunable(const char *, double);
#define BASE_WEIGHT 64
#define MOST_WEIGHT 4000
#define NOISE (int)tunable("NOISE", 32)
#define GROWTH (int)tunable("GROWTH", 8)
enum { GREEDY_PASSES = 3, STEP_WORK = 8000000 };

typedef struct {
    const Target *target;
    int dice, count;
    size_t capacity;
    Blocks *layers;
    uint16_t *covers, *weights; /* [die][die], symmetric */
    uint64_t bare;              /* arcs that no layer covers */
    uint64_t next_die;
    uint64_t greedy_passes; /* left for the last layer; while there are any, only it changes */
    uint8_t *beats;         /* scratch for one die */
    uint16_t *worth;
} Packing;

static void packing_start(Packing *packing, const Target *target) {
    size_t dice = (size_t)target->dice;
    *packing = (Packing){
        .target = target,
        .dice = target->dice,
        .covers = alloc_zero(dice * dice, sizeof(uint16_t)),
        .weights = alloc_zero(dice * dice, sizeof(uint16_t)),
        .bare = dice * (dice - 1) / 2,
        .beats = alloc_zero(dice, 1),
        .worth = alloc_zero(dice, sizeof(uint16_t)),
    };
    for (size_t arc = 0; arc < dice * dice; arc++) {
        packing->weights[arc] = BASE_WEIGHT;
    }
}

static void packing_clear(void *state) {
    Packing *packing = state;
    for (int layer = 0; layer < packing->count; layer++) {
        blocks_free(&packing->layers[layer]);
    }
    free(packing->layers);
    free(packing->covers);
    free(packing->weights);
    free(packing->beats);
    free(packing->worth);
    *packing = (Packing){0};
}

static Blocks *add_layer(Packing *packing, bool bilevel) {
    packing->layers = alloc_reserve(packing->layers, &packing->capacity, (size_t)packing->count + 1,
                                    sizeof(Blocks));
    packing->layers[packing->count] = blocks_new(packing->dice, bilevel);
    return &packing->layers[packing->count++];
}

/* Adds `change` to the covers of the arcs that a seated die has in a layer. */
static void count_covers(Packing *packing, const Blocks *layer, int die, int change) {
    const Block *block = &layer->blocks[layer->block_of[die]];
    Span partners = block_partners(block, block_place_of(block, die), layer->bilevel);
    size_t dice = (size_t)packing->dice;
    for (int place = partners.first; place < partners.end; place++) {
        int other = block->members[place];
        if (other != die) {
            int before = packing->covers[die * dice + other], after = before + change;
            packing->covers[die * dice + other] = packing->covers[other * dice + die] = after;
            packing->bare += (uint64_t)((after == 0) - (before == 0));
            packing->worth[other] = after ? 0 : packing->weights[die * dice + other];
        }
    }
}

static void unseat(Packing *packing, Blocks *layer, int die) {
    if (layer->block_of[die] != NO_BLOCK) {
        count_covers(packing, layer, die, -1);
        blocks_unseat(layer, die);
    }
}

static void seat(Packing *packing, Blocks *layer, int die, Seat chosen) {
    blocks_seat(layer, die, chosen);
    count_covers(packing, layer, die, 1);
}

static void drop_layer(Packing *packing) {
    Blocks *layer = &packing->layers[--packing->count];
    for (int die = 0; die < packing->dice; die++) {
        unseat(packing, layer, die);
    }
    blocks_free(layer);
}

static void visit(Packing *packing, int die, int first_layer, Random *random) {
    size_t row = (size_t)die * (size_t)packing->dice;
    for (int other = 0; other < packing->dice; other++) {
        packing->beats[other] = target_beats(packing->target, die, other);
        packing->worth[other] = packing->covers[row + other] ? 0 : packing->weights[row + other];
    }
    int noise = NOISE;
    for (int number = first_layer; number < packing->count; number++) {
        Blocks *layer = &packing->layers[number];
        unseat(packing, layer, die);
        seat(packing, layer, die,
             blocks_best_seat(layer, packing->beats, packing->worth, noise, random));
    }
}

static void reweigh(Packing *packing) {
    int growth = GROWTH;
    for (size_t arc = 0; arc < (size_t)packing->dice * (size_t)packing->dice; arc++) {
        int weight = packing->weights[arc];
        weight += packing->covers[arc] ? -(weight > BASE_WEIGHT) : growth;
        packing->weights[arc] = weight < MOST_WEIGHT ? weight : MOST_WEIGHT;
    }
}

static Voters packing_voters(const Packing *packing) {
    Voters voters = voters_none(packing->dice);
    for (int layer = 0; layer < packing->count; layer++) {
        blocks_add_voters(&packing->layers[layer], &voters);
    }
    voters.count--;
    return voters;
}

static void packing_step(void *state, const Brief *brief, Random *random, Report *report) {
    Packing *packing = state;
    int most_layers = (brief->wanted + 1) / 2;
    if (!packing->target) {
        packing_start(packing, brief->target);
    }
    while (packing->count > most_layers) {
        drop_layer(packing);
        packing->greedy_passes = 0;
    }
    for (int64_t work = 0; work < STEP_WORK && (packing->bare || packing->greedy_passes);) {
        if (!packing->greedy_passes && packing->count < most_layers) {
            add_layer(packing, brief->method == METHOD_BILEVEL);
            packing->greedy_passes = GREEDY_PASSES;
        }
        int first_layer = packing->greedy_passes ? packing->count - 1 : 0;
        visit(packing, (int)packing->next_die, first_layer, random);
        work += (int64_t)(packing->count - first_layer + 1) * (packing->dice + 100);
        if (++packing->next_die < (uint64_t)packing->dice) {
            continue;
        }
        packing->next_die = 0;
        if (packing->greedy_passes) {
            packing->greedy_passes--;
        } else {
            reweigh(packing);
        }
    }
    report->faces = 2 * packing->count - 1;
    report->score = packing->bare;
    if (!packing->bare && !packing->greedy_passes) {
        report->found = packing_voters(packing);
    }
}

/* `orders` holds, for each layer, its number of blocks and then each block's size, losers and
 * members. */
static Snapshot packing_save(const void *state) {
    const Packing *packing = state;
    if (!packing->target) {
        return (Snapshot){0};
    }
    size_t dice = (size_t)packing->dice;
    uint64_t numbers[] = {(uint64_t)packing->count, packing->next_die, packing->greedy_passes};
    Snapshot snapshot = {
        .numbers = alloc_copy(numbers, 3, sizeof *numbers),
        .number_count = 3,
        .orders = alloc_zero((size_t)packing->count * (3 * dice + 1), sizeof(uint16_t)),
        .weights = alloc_zero(dice * dice, sizeof(float)),
        .weight_count = dice * dice,
    };
    uint16_t *next = snapshot.orders;
    for (const Blocks *layer = packing->layers; layer < packing->layers + packing->count; layer++) {
        *next++ = (uint16_t)layer->count;
        for (const Block *block = layer->blocks; block < layer->blocks + layer->count; block++) {
            *next++ = block->size;
            *next++ = block->losers;
            memcpy(next, block->members, block->size * sizeof *next);
            next += block->size;
        }
    }
    snapshot.order_count = (uint64_t)(next - snapshot.orders);
    for (size_t arc = 0; arc < dice * dice; arc++) {
        snapshot.weights[arc] = packing->weights[arc];
    }
    return snapshot;
}

static bool restore_block(Packing *packing, Blocks *layer, const uint16_t **next,
                          const uint16_t *end) {
    const uint16_t *words = *next;
    if (end - words < 3 || words[0] < 1 || words[0] > BLOCK_MOST || words[1] > words[0] ||
        end - words < 2 + words[0]) {
        return false;
    }
    int number = layer->count, size = words[0], losers = words[1];
    for (int place = 0; place < size; place++) {
        int die = words[2 + place];
        if (die >= packing->dice || layer->block_of[die] != NO_BLOCK) {
            return false;
        }
        seat(packing, layer, die, (Seat){number, place, place < losers ? place + 1 : losers});
    }
    *next += 2 + size;
    return true;
}

static bool packing_restore(void *state, const Brief *brief, const Snapshot *snapshot) {
    Packing *packing = state;
    uint64_t dice = (uint64_t)brief->target->dice;
    if (snapshot->number_count != 3 || snapshot->weight_count != dice * dice ||
        snapshot->numbers[1] >= dice) {
        return false;
    }
    packing_start(packing, brief->target);
    packing->next_die = snapshot->numbers[1];
    packing->greedy_passes = snapshot->numbers[2];
    const uint16_t *next = snapshot->orders, *end = next + snapshot->order_count;
    while (next < end) {
        Blocks *layer = add_layer(packing, brief->method == METHOD_BILEVEL);
        for (int blocks = *next++; blocks > 0; blocks--) {
            if (!restore_block(packing, layer, &next, end)) {
                return false;
            }
        }
    }
    for (size_t arc = 0; arc < dice * dice; arc++) {
        packing->weights[arc] = (uint16_t)snapshot->weights[arc];
    }
    return snapshot->numbers[0] == (uint64_t)packing->count;
}

const Engine packing_engine = {"packing",    sizeof(Packing), packing_step,
                               packing_save, packing_restore, packing_clear};
