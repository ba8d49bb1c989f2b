/* Moves the state of a search between ranks, and to and from the disk. */
#include "construct/session.h"

#include <inttypes.h>
#include <openssl/evp.h>
#include <string.h>

/* Of the state and the arrays; docs/constructing.md describes them. */
enum { LAYOUT_VERSION = 1 };

static json_t *tournament_digest(const WinMatrix *wins) {
    unsigned char digest[EVP_MAX_MD_SIZE];
    unsigned size = 0;
    size_t bytes = (size_t)wins->dice * wins->words * sizeof *wins->bits;
    CHECK(EVP_Digest(wins->bits, bytes, digest, &size, EVP_sha256(), NULL));
    char text[2 * EVP_MAX_MD_SIZE + 1] = "";
    for (size_t byte = 0; byte < size; byte++) {
        snprintf(text + 2 * byte, 3, "%02x", digest[byte]);
    }
    return json_string(text);
}

json_t *session_job(const Request *request) {
    const Target *target = request->target;
    json_t *job =
        json_pack("{ss ss so}", "command", "construct", "method", method_name(request->method),
                  "seed", json_sprintf("%" PRIu64, request->seed));
    if (target_is_paley(target)) {
        json_object_set_new(job, "paley", json_integer(target->dice));
    } else {
        json_object_set_new(job, "tournament", tournament_digest(&target->wins));
    }
    if (request->faces) {
        json_object_set_new(job, "faces", json_integer(request->faces));
    }
    return job;
}

static bool slot_restore(Slot *slot, const Brief *brief, const Snapshot *snapshot) {
    slot->engine->clear(slot->state);
    return !snapshot->number_count || slot->engine->restore(slot->state, brief, snapshot);
}

static void *share_array(const Session *session, void *items, uint64_t *count, size_t width) {
    cluster_broadcast(session->cluster, count, sizeof *count, session->leader);
    if (session->cluster->rank != session->leader) {
        items = alloc_zero(*count, width);
    }
    cluster_broadcast(session->cluster, items, *count * width, session->leader);
    return items;
}

/* The leader's snapshot goes into the empty ones of the other ranks. */
static void share_snapshot(const Session *session, Snapshot *state) {
    state->numbers = share_array(session, state->numbers, &state->number_count, sizeof(uint64_t));
    state->orders = share_array(session, state->orders, &state->order_count, sizeof(uint16_t));
    state->weights = share_array(session, state->weights, &state->weight_count, sizeof(float));
}

void session_share(Session *session, Slot *slot, bool adopt) {
    Snapshot snapshot = {0};
    if (session->cluster->rank == session->leader) {
        snapshot = slot->engine->save(slot->state);
    }
    share_snapshot(session, &snapshot);
    if (adopt) {
        CHECK(slot_restore(slot, &session->brief, &snapshot));
    }
    snapshot_free(&snapshot);
}

static ShortText array_name(const Slot *slot, const char *part) {
    ShortText name;
    snprintf(name.text, sizeof name.text, "%s_%s", slot->engine->name, part);
    return name;
}

static void append(ShardWriter *writer, const char *name, const void *items, size_t count,
                   size_t width) {
    if (count) {
        shard_append(writer, name, items, count, width);
    }
}

static void write_arrays(Session *session, ShardWriter *writer) {
    const Voters *best = &session->best;
    uint64_t counters[] = {session->random.state, session->steps, session->brief.least_score};
    append(writer, "counters", counters, 3, sizeof *counters);
    append(writer, "best", best->orders, (size_t)best->count * best->dice, sizeof(uint16_t));
    for (const Slot *slot = session->slots; slot < session->slots + ENGINE_COUNT; slot++) {
        Snapshot state = slot->engine->save(slot->state);
        append(writer, array_name(slot, "numbers").text, state.numbers, state.number_count, 8);
        append(writer, array_name(slot, "orders").text, state.orders, state.order_count, 2);
        append(writer, array_name(slot, "weights").text, state.weights, state.weight_count, 4);
        snapshot_free(&state);
    }
}

bool session_save(Session *session, double progress, Error *error) {
    ShardWriter *writer = run_save_begin(session->run);
    if (session->cluster->rank == session->leader) {
        write_arrays(session, writer);
    }
    const Outcome *outcome = &session->outcome;
    json_t *state = json_pack("{si si si ss si sb sf}", "layout", LAYOUT_VERSION, "leader",
                              session->leader, "faces", session->best.count, "method",
                              method_name(outcome->method), "impossible", outcome->impossible,
                              "by_solver", outcome->by_solver, "seconds", session->brief.spent);
    return run_save_commit(session->run, state, progress, error);
}

/* Returns the whole array, and does nothing more once `*ok` is false. */
static void *read_array(ShardReader *reader, const char *name, uint64_t *count, size_t width,
                        bool *ok, Error *error) {
    *count = *ok ? shard_length(reader, name) : 0;
    void *items = alloc_zero(*count, width);
    *ok = *ok && (!*count || shard_read(reader, name, 0, *count, width, items, error));
    return items;
}

static bool senseless(const Session *session, Error *error) {
    return fail(error, STATUS_SYSTEM, "the checkpoint in %s does not describe a search",
                session->request->run.directory);
}

static bool read_arrays(Session *session, ShardReader *reader, int faces, Error *error) {
    uint64_t counters[3] = {0}, count = 0;
    bool ok = shard_read(reader, "counters", 0, 3, sizeof *counters, counters, error);
    int rank = session->cluster->rank;
    session->random = rank ? random_seeded(counters[0], (uint64_t)rank) : (Random){counters[0]};
    session->steps = counters[1];
    session->brief.least_score = counters[2];

    Voters *best = &session->best;
    best->orders = read_array(reader, "best", &count, sizeof(uint16_t), &ok, error);
    best->capacity = count / (size_t)best->dice;
    best->count = (int)best->capacity;
    ok = ok && ((best->count == faces && voters_valid(best)) || senseless(session, error));

    for (Slot *slot = session->slots; ok && slot < session->slots + ENGINE_COUNT; slot++) {
        Snapshot state;
        state.numbers = read_array(reader, array_name(slot, "numbers").text, &state.number_count, 8,
                                   &ok, error);
        state.orders =
            read_array(reader, array_name(slot, "orders").text, &state.order_count, 2, &ok, error);
        state.weights = read_array(reader, array_name(slot, "weights").text, &state.weight_count, 4,
                                   &ok, error);
        ok = ok && (slot_restore(slot, &session->brief, &state) || senseless(session, error));
        snapshot_free(&state);
    }
    return ok;
}

bool session_resume(Session *session, Error *error) {
    json_t *state = (json_t *)run_state(session->run);
    Outcome *outcome = &session->outcome;
    int leader = 0, faces = 0, by_solver = 0;
    const char *method = "";
    if (json_integer_value(json_object_get(state, "layout")) > LAYOUT_VERSION) {
        return fail(error, STATUS_USAGE, "the checkpoint in %s needs a later release of Paradice",
                    session->request->run.directory);
    }
    if (json_unpack(state, "{si si ss si sb sF}", "leader", &leader, "faces", &faces, "method",
                    &method, "impossible", &outcome->impossible, "by_solver", &by_solver, "seconds",
                    &session->brief.spent) != 0 ||
        leader < 0 || leader >= run_shard_count(session->run)) {
        return senseless(session, error);
    }
    outcome->by_solver = by_solver;
    for (Method known = METHOD_AUTO; known < METHOD_COUNT; known++) {
        if (strcmp(method, method_name(known)) == 0) {
            outcome->method = known;
        }
    }
    ShardReader *reader = run_open_shard(session->run, leader, error);
    bool ok = reader && read_arrays(session, reader, faces, error);
    if (reader) {
        shard_close(reader);
    }
    return cluster_agree(session->cluster, ok, error);
}
