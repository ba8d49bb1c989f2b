#include "dice/read.h"

#include "base/text.h"
#include "dice/source.h"

#include <errno.h>
#include <string.h>

/* Whole numbers between spaces, one die a line. */
static bool parse(const Source *source, DiceSet *set, Error *error) {
    size_t capacity = 0, faces = 0;
    set->first = alloc_zero(DICE_MAX + 1, sizeof *set->first);
    for (Span line = {0}; source_next_line(source, &line);) {
        for (const char *at = line.start; (at += strspn(at, " \t")) < line.end;) {
            char *end;
            errno = 0;
            set->faces = alloc_reserve(set->faces, &capacity, faces + 1, sizeof *set->faces);
            set->faces[faces++] = strtoll(at, &end, 10);
            if (errno || end == at || !strchr(" \t\n", *end)) {
                return source_fail(source, at, error, "a face must be a whole number");
            }
            at = end;
        }
        if (faces > set->first[set->count]) {
            if (set->count == DICE_MAX) {
                return source_fail(source, line.start, error, "past the limit of 32,767 dice");
            }
            set->first[++set->count] = faces;
        }
    }
    return set->count || source_fail(source, NULL, error, "there are no dice in the file");
}

bool dice_read(const char *path, Layout layout, DiceSet *set, Error *error) {
    Source source;
    *set = (DiceSet){0};
    if (layout == LAYOUT_COLUMNS) {
        return fail(error, STATUS_USAGE, "dice in columns cannot be read");
    }
    if (!source_load(&source, path, error)) {
        return false;
    }
    bool read = parse(&source, set, error);
    if (read) {
        dice_sort(set);
        memcpy(set->sha256, source.sha256, sizeof set->sha256);
        set->reading = text_format("%d dice, one a line", set->count);
    } else {
        dice_free(set);
    }
    source_free(&source);
    return read;
}
