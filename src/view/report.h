/* What `paradice show` prints. */
#ifndef PARADICE_VIEW_REPORT_H
#define PARADICE_VIEW_REPORT_H

#include "view/coalition.h"
#include "view/survey.h"

#include <jansson.h>

typedef struct {
    const char *path;
    const Survey *survey;
    const Coalition *against; /* empty without --against */
    const char *page;         /* the path of --html, or NULL */
    bool all;                 /* list every die and pair */
} Report;

enum { REPORT_LISTED_DICE = 12 };

static inline bool report_lists_all(const Report *report) {
    return report->all || report->survey->set->count <= REPORT_LISTED_DICE;
}

/* For an 80-column terminal. */
void report_print(const Report *report);

json_t *report_json(const Report *report);

#endif
