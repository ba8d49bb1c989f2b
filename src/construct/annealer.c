#include "construct/annealer.h"

#include "construct/blocks.h"
#include "construct/sweep.h"

#include <math.h>
#include <string.h>

enum { RIM_RARITY = 3000, RIM_SAMPLE = 10 * RIM_RARITY };

bool annealer_has_symmetry(const Target *target, int symmetry) {
    return symmetry == 1 || (target_is_paley(target) && (target->dice - 1) / 2 % symmetry == 0);
}

static size_t stride_for(int dice) {
    return ((size_t)dice + 31) / 32 * 32;
}

/* Label `power * rows + row` goes to root^power * primitive^row, and root = primitive^rows. */
static void label_dice(Annealer *annealer) {
    int rows = annealer->rows, symmetry = annealer->symmetry;
    for (int label = 0; label < annealer->ring; label++) {
        annealer->die_of[label] = symmetry == 1 ? label : annealer->target->field.power[label];
        int back = (symmetry - label / rows) % symmetry * rows;
        annealer->mirror[label] = (uint32_t)(label % rows * annealer->stride + back);
    }
    if (annealer->ring < annealer->dice) {
        /* The fixed die has no row; a spare one takes the writes. */
        annealer->mirror[annealer->ring] = (uint32_t)(rows * annealer->stride);
    }
}

static uint16_t *labels_by_die(const Annealer *annealer) {
    uint16_t *label_of = alloc_zero((size_t)annealer->dice, sizeof *label_of);
    for (int label = 0; label < annealer->dice; label++) {
        label_of[annealer->die_of[label]] = (uint16_t)label;
    }
    return label_of;
}

static int turn_label(const Annealer *annealer, int label, int turns) {
    int turned = label + turns * annealer->rows;
    return label == annealer->ring ? label
                                   : turned - (turned < annealer->ring ? 0 : annealer->ring);
}

static void place_voters(Annealer *annealer, const Voters *voters) {
    uint16_t *label_of = labels_by_die(annealer);
    for (int voter = 0; voter < voters->count; voter++) {
        size_t start = (size_t)voter * annealer->stride;
        for (int place = 0; place < annealer->dice; place++) {
            uint16_t label = label_of[voters_order(voters, voter)[place]];
            annealer->orders[start + place] = label;
            annealer->places[start + label] = (uint16_t)place;
        }
    }
    free(label_of);
}

static void count_slack(Annealer *annealer) {
    Voters all = annealer_voters(annealer, true);
    uint16_t *places = voters_places(&all);
    size_t faces = (size_t)all.count, wrong_ends = 0;
    for (int row = 0; row < annealer->rows; row++) {
        int die = annealer->die_of[row];
        for (int label = 0; label < annealer->dice; label++) {
            int other = annealer->die_of[label];
            if (other == die) {
                continue;
            }
            bool wins = target_beats(annealer->target, die, other);
            int votes = places_votes(places + die * faces, places + other * faces, all.count);
            int slack = (wins ? votes : all.count - votes) - (all.count + 1) / 2;
            annealer->slack[row * annealer->stride + label] = (int16_t)slack;
            annealer->weights[row * annealer->stride + label] = wins ? 1 : -1;
            wrong_ends += slack < 0;
        }
    }
    annealer->cursor.wrong = (wrong_ends + 1) / 2;
    free(places);
    voters_free(&all);
}

Annealer *annealer_new(const Target *target, const Voters *voters, int symmetry) {
    CHECK(annealer_has_symmetry(target, symmetry) && voters->count * symmetry % 2 == 1);
    int dice = target->dice, ring = symmetry == 1 ? dice : dice - 1, rows = ring / symmetry;
    size_t stride = stride_for(dice), cells = (size_t)voters->count * stride;
    Annealer *annealer = alloc_zero(1, sizeof *annealer);
    *annealer = (Annealer){
        .target = target,
        .dice = dice,
        .symmetry = symmetry,
        .rows = rows,
        .ring = ring,
        .voters = voters->count,
        .stride = stride,
        .path = cpu_path(),
        .cursor = {.reach = ((uint64_t)dice + CHUNK - 1) / CHUNK},
        .die_of = alloc_zero(stride, sizeof(uint16_t)),
        .mirror = alloc_zero(stride, sizeof(uint32_t)),
        .orders = (uint16_t *)alloc_aligned(cells + 2 * (size_t)CHUNK, sizeof(uint16_t)) + CHUNK,
        .places = alloc_aligned(cells, sizeof(uint16_t)),
        .slack = alloc_aligned(((size_t)rows + 1) * stride, sizeof(int16_t)),
        .weights = alloc_aligned((size_t)rows * stride, sizeof(float)),
        .prices = alloc_aligned(3 * price_row_size(dice), 1),
        .gumbel = alloc_aligned(NOISE_COUNT + CHUNK, sizeof(float)),
        .noise = alloc_aligned(NOISE_COUNT + CHUNK, sizeof(int16_t)),
    };
    /* The least of cost + temperature * draw falls on each place with its heat-bath probability.
     * The table is the same for all runs; a move reads it from a random offset. */
    Random draws = random_seeded(0, 0);
    for (int draw = 0; draw < NOISE_COUNT + CHUNK; draw++) {
        annealer->gumbel[draw] = (float)log(-log(random_unit(&draws)));
    }
    label_dice(annealer);
    place_voters(annealer, voters);
    count_slack(annealer);
    return annealer;
}

void annealer_free(Annealer *annealer) {
    if (!annealer) {
        return;
    }
    free(annealer->die_of);
    free(annealer->mirror);
    free(annealer->orders - CHUNK);
    free(annealer->places);
    free(annealer->slack);
    free(annealer->weights);
    free(annealer->prices);
    free(annealer->gumbel);
    free(annealer->noise);
    free(annealer);
}

Voters annealer_voters(const Annealer *annealer, bool images) {
    Voters voters = voters_none(annealer->dice);
    for (int turns = 0; turns < (images ? annealer->symmetry : 1); turns++) {
        for (int voter = 0; voter < annealer->voters; voter++) {
            const uint16_t *labels = annealer->orders + voter * annealer->stride;
            uint16_t *order = voters_add(&voters);
            for (int place = 0; place < annealer->dice; place++) {
                order[place] = annealer->die_of[turn_label(annealer, labels[place], turns)];
            }
        }
    }
    return voters;
}

/* Where the arc between two labels is kept. */
static size_t arc_of(const Annealer *annealer, int label, int other) {
    if (label == annealer->ring) {
        label = other;
        other = annealer->ring;
    }
    int turns = label / annealer->rows;
    return (size_t)(label - turns * annealer->rows) * annealer->stride +
           (size_t)turn_label(annealer, other, (annealer->symmetry - turns) % annealer->symmetry);
}

/* Calls `copy` for each ordered pair of dice. */
static inline void each_arc(const Annealer *annealer, void *context,
                            void (*copy)(void *context, int die, int other, const Annealer *from,
                                         size_t arc)) {
    for (int label = 0; label < annealer->dice; label++) {
        for (int other = 0; other < annealer->dice; other++) {
            if (other != label) {
                copy(context, annealer->die_of[label], annealer->die_of[other], annealer,
                     arc_of(annealer, label, other));
            }
        }
    }
}

static void copy_lack(void *lacks, int die, int other, const Annealer *from, size_t arc) {
    int lack = -from->slack[arc];
    ((uint16_t *)lacks)[(size_t)die * (size_t)from->dice + (size_t)other] = lack > 0 ? lack : 0;
}

static void copy_weight(void *annealer, int die, int other, const Annealer *from, size_t arc) {
    Annealer *plain = annealer;
    plain->weights[die * plain->stride + other] *= fabsf(from->weights[arc]);
}

Annealer *annealer_unfold(const Annealer *annealer, int pairs, Random *random) {
    Voters voters = annealer_voters(annealer, true);
    uint16_t *lacks = alloc_zero((size_t)annealer->dice * (size_t)annealer->dice, sizeof *lacks);
    each_arc(annealer, lacks, copy_lack);
    for (int pair = 0; pair < pairs; pair++) {
        blocks_mend(annealer->target, lacks, &voters, random);
    }
    free(lacks);
    Annealer *plain = annealer_new(annealer->target, &voters, 1);
    voters_free(&voters);
    each_arc(annealer, plain, copy_weight);
    plain->cursor.reach = annealer->cursor.reach;
    return plain;
}

void annealer_set_climate(Annealer *annealer, const Climate *climate) {
    annealer->climate = *climate;
    float scale = climate->temperature * climate->ticks * NOISE_TICKS;
    for (int draw = 0; draw < NOISE_COUNT + CHUNK; draw++) {
        /* Adding a constant to all draws changes nothing, and makes the cast round evenly. */
        annealer->noise[draw] = (int16_t)((annealer->gumbel[draw] + 16) * scale);
    }
}

/* Long moves are rare but do most of the work on the coarse structure, so the window narrows only
 * once hardly any move ends near its rim. */
static void adjust_reach(Annealer *annealer) {
    AnnealerCursor *cursor = &annealer->cursor;
    uint64_t whole = ((uint64_t)annealer->dice + CHUNK - 1) / CHUNK, step = 1 + cursor->reach / 8;
    if (cursor->moves < RIM_SAMPLE) {
        return;
    }
    if (cursor->far_moves * RIM_RARITY > cursor->moves) {
        cursor->reach = cursor->reach + step < whole ? cursor->reach + step : whole;
    } else if (cursor->far_moves * RIM_RARITY * 2 < cursor->moves && cursor->reach > 1) {
        cursor->reach -= step;
    }
    cursor->far_moves = cursor->moves = 0;
}

bool annealer_advance(Annealer *annealer, int rows, Random *random) {
    AnnealerCursor *cursor = &annealer->cursor;
    SweepKernel kernel = sweep_kernel(annealer->path, annealer->dice);
    for (; rows > 0 && cursor->next_row < (uint64_t)annealer->rows; rows--) {
        kernel.visit(annealer, (int)cursor->next_row++, random);
        cursor->moves += (uint64_t)annealer_faces(annealer);
        adjust_reach(annealer);
    }
    if (cursor->next_row < (uint64_t)annealer->rows) {
        return false;
    }
    cursor->next_row = 0;
    /* Most arcs are in two rows, but those of the fixed die in only one. */
    cursor->wrong = (kernel.reweigh(annealer) + 1) / 2;
    return true;
}
