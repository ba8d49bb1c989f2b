/* One self-contained HTML page. Its parts are the files in page/; this fills in the data. */
#ifndef PARADICE_VIEW_PAGE_H
#define PARADICE_VIEW_PAGE_H

#include "view/report.h"

/* Refuses a set that a browser could not hold. */
bool page_check_size(const DiceSet *set, Error *error);

/* To report->page, which is then either whole or as it was. */
bool page_write(const Report *report, Error *error);

#endif
