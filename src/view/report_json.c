#include "view/report.h"

/* Counts of face pairs stay below 2^53: a file has at most 10^8 faces. */
static json_t *pair_json(const Survey *survey, Pair pair) {
    Fraction chance = winning_chance(pair.odds, survey->rule);
    return json_pack("{si si sb sI sI sI so?}", "die", pair.die, "opponent", pair.opponent, "beats",
                     odds_beat(pair.odds, survey->rule), "wins", (json_int_t)pair.odds.wins, "ties",
                     (json_int_t)pair.odds.ties, "losses", (json_int_t)pair.odds.losses, "chance",
                     chance.denominator ? json_string(fraction_text(chance).text) : NULL);
}

static json_t *number_list(const int *numbers, int count) {
    json_t *list = json_array();
    for (int index = 0; index < count; index++) {
        json_array_append_new(list, json_integer(numbers[index]));
    }
    return list;
}

static void add_listing(json_t *object, const Survey *survey) {
    const DiceSet *set = survey->set;
    json_t *values = json_array(), *pairs = json_array();
    for (int die = 0; die < set->count; die++) {
        json_t *faces = json_array();
        for (size_t face = set->first[die]; face < set->first[die + 1]; face++) {
            NumberText scratch;
            json_array_append_new(faces,
                                  json_string(dice_face_text(set, set->faces[face], &scratch)));
        }
        json_array_append_new(values, faces);
        for (int other = die + 1; other < set->count; other++) {
            json_array_append_new(pairs, pair_json(survey, survey_pair(survey, die, other)));
        }
    }
    json_object_set_new(object, "values", values);
    json_object_set_new(object, "pairs", pairs);
}

json_t *report_json(const Report *report) {
    const Survey *survey = report->survey;
    const DiceSet *set = survey->set;
    json_t *labels = set->labels ? json_array() : NULL;
    for (int die = 0; labels && die < set->count; die++) {
        json_array_append_new(labels, json_string(set->labels[die]));
    }
    json_t *object = json_pack(
        "{si sI sI so? ss ss ss sI sI sI so? so? so?}", "dice", set->count, "faces",
        (json_int_t)dice_most_sides(set), "fewest_faces", (json_int_t)dice_fewest_sides(set),
        "labels", labels, "reading", set->reading, "sha256", set->sha256, "ties",
        tie_rule_name(survey->rule), "edges", (json_int_t)survey->edges, "tied_pairs",
        (json_int_t)survey->tied, "rule_dependent_pairs", (json_int_t)survey->rule_dependent,
        "weakest", survey->edges ? pair_json(survey, survey->weakest) : NULL, "strongest",
        survey->edges ? pair_json(survey, survey->strongest) : NULL, "cycle",
        survey->cycle_length ? number_list(survey->cycle, survey->cycle_length) : NULL);
    CHECK(object);
    if (report->against->count) {
        json_t *beaters = json_array();
        for (int die = 0; die < set->count; die++) {
            if (coalition_beaten_by(report->against, &survey->matrix, die)) {
                json_array_append_new(beaters, json_integer(die));
            }
        }
        json_object_set_new(object, "against",
                            number_list(report->against->dice, report->against->count));
        json_object_set_new(object, "beaters", beaters);
    }
    if (report_lists_all(report)) {
        add_listing(object, survey);
    }
    return object;
}
