#include "roll/repair.h"

/* 1, 2 or 3: the lower of the face and its opposite. */
static unsigned axis(unsigned face) {
    return face < 4 ? face : 7 - face;
}

size_t roll_repair(uint8_t *faces, size_t count) {
    size_t changes = 0;
    for (size_t at = 1; at < count; at++) {
        unsigned before = axis(faces[at - 1]);
        if (axis(faces[at]) == before) {
            unsigned after = at + 1 < count ? axis(faces[at + 1]) : before;
            faces[at] = (uint8_t)(after == before ? before % 3 + 1 : 6 - before - after);
            changes++;
        }
    }
    return changes;
}
