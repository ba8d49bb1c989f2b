#include "construct/blocks.h"

#include "base/alloc.h"

#include <string.h>

Blocks blocks_new(int dice, bool bilevel) {
    Blocks layer = {.bilevel = bilevel, .block_of = alloc_zero((size_t)dice, sizeof(uint16_t))};
    memset(layer.block_of, 0xff, (size_t)dice * sizeof(uint16_t));
    return layer;
}

void blocks_free(Blocks *layer) {
    free(layer->blocks);
    free(layer->block_of);
}

void blocks_unseat(Blocks *layer, int die) {
    int number = layer->block_of[die];
    Block *block = &layer->blocks[number];
    int place = block_place_of(block, die);
    block->losers -= place < block->losers;
    block->size--;
    memmove(block->members + place, block->members + place + 1,
            (size_t)(block->size - place) * sizeof(uint16_t));
    layer->block_of[die] = NO_BLOCK;
    if (block->size == 0) {
        *block = layer->blocks[--layer->count];
        for (place = 0; place < block->size; place++) {
            layer->block_of[block->members[place]] = (uint16_t)number;
        }
    }
}

void blocks_seat(Blocks *layer, int die, Seat seat) {
    if (seat.block == layer->count) {
        layer->blocks =
            alloc_reserve(layer->blocks, &layer->capacity, (size_t)layer->count + 1, sizeof(Block));
        layer->blocks[layer->count++] = (Block){0};
    }
    Block *block = &layer->blocks[seat.block];
    memmove(block->members + seat.place + 1, block->members + seat.place,
            (size_t)(block->size - seat.place) * sizeof(uint16_t));
    block->members[seat.place] = (uint16_t)die;
    block->size++;
    block->losers = (uint16_t)seat.losers;
    layer->block_of[die] = (uint16_t)seat.block;
}

/* A bit for each member that the die beats. Loops of fixed length keep the branches predictable. */
static unsigned beaten_members(const Block *block, const uint8_t *beats) {
    unsigned beaten = 0;
    for (int place = 0; place < 8; place++) {
        beaten |= (unsigned)beats[block->members[place]] << place;
    }
    if (block->size > 8) {
        for (int place = 8; place < BLOCK_MOST; place++) {
            beaten |= (unsigned)beats[block->members[place]] << place;
        }
    }
    return beaten & ((1U << block->size) - 1);
}

typedef struct {
    const uint16_t *worth;
    int noise;
    Random *random;
    int most;
    Seat best;
} Choice;

static void consider(Choice *choice, const Block *block, Span partners, Seat seat) {
    int total = (int)random_below(choice->random, (uint32_t)choice->noise);
    for (int place = partners.first; place < partners.end; place++) {
        total += choice->worth[block->members[place]];
    }
    if (total > choice->most && partners.first < partners.end && block->size < BLOCK_MOST) {
        choice->most = total;
        choice->best = seat;
    }
}

Seat blocks_best_seat(const Blocks *layer, const uint8_t *beats, const uint16_t *worth, int noise,
                      Random *random) {
    Choice choice = {worth, noise, random, noise / 2, {layer->count, 0, 0}};
    for (int number = 0; number < layer->count; number++) {
        const Block *block = &layer->blocks[number];
        unsigned beaten = beaten_members(block, beats);
        if (!layer->bilevel) {
            if ((beaten & (beaten + 1)) == 0) {
                Seat seat = {number, __builtin_ctz(~beaten), 0};
                consider(&choice, block, (Span){0, block->size}, seat);
            }
            continue;
        }
        /* A die by itself takes whichever side suits the newcomer. */
        int losers = block->size == 1 ? (int)beaten : block->losers;
        if (__builtin_ctz(~beaten) >= losers) {
            consider(&choice, block, (Span){0, losers}, (Seat){number, block->size, losers});
        }
        if (beaten >> losers == 0) {
            consider(&choice, block, (Span){losers, block->size}, (Seat){number, 0, losers + 1});
        }
    }
    return choice.best;
}

void blocks_add_voters(const Blocks *layer, Voters *voters) {
    voters_add(voters);
    uint16_t *second_end = voters_add(voters) + voters->dice;
    uint16_t *first = voters_order(voters, voters->count - 2);
    for (const Block *block = layer->blocks; block < layer->blocks + layer->count; block++) {
        second_end -= block->size;
        for (int place = 0; place < block->size; place++) {
            int side_ends = block->losers - 1 + (place < block->losers ? 0 : block->size);
            *first++ = block->members[place];
            second_end[layer->bilevel ? side_ends - place : place] = block->members[place];
        }
    }
}

void blocks_mend(const Target *target, uint16_t *lacks, Voters *voters, Random *random) {
    size_t dice = (size_t)target->dice;
    Blocks layer = blocks_new(target->dice, false);
    Voters turns = voters_none(target->dice);
    voters_add_random(&turns, random);
    uint8_t *beats = alloc_zero(dice, 1);
    for (size_t turn = 0; turn < dice; turn++) {
        int die = turns.orders[turn];
        for (int other = 0; other < target->dice; other++) {
            beats[other] = target_beats(target, die, other);
        }
        Seat seat = blocks_best_seat(&layer, beats, lacks + die * dice, 1, random);
        blocks_seat(&layer, die, seat);
        const Block *block = &layer.blocks[seat.block];
        for (int place = 0; place < block->size; place++) {
            size_t other = block->members[place];
            lacks[other * dice + die] = lacks[die * dice + other] -= lacks[die * dice + other] > 0;
        }
    }
    blocks_add_voters(&layer, voters);
    blocks_free(&layer);
    voters_free(&turns);
    free(beats);
}
