/* The results as a Markdown table, and as docs/performance.md's. */
#ifndef BENCH_TABLE_H
#define BENCH_TABLE_H

#include "race.h"

#include <stdio.h>

/* It prints each line as it comes, and keeps them for the page. */
typedef struct table {
    FILE *lines, *bars;
    char *text, *chart; /* what those two hold; the second is for chart.lua */
    size_t text_size, chart_size;
    const group *heading; /* the last that was printed */
    int targets, met;
} table;

void table_open(table *results);
void table_add(table *results, const group *within, const row *entry, const outcome *result);
/* Replaces the part of the page that lies between its markers, and draws its chart. */
void table_write_page(table *results, int rounds);
void table_close(table *results);

#endif
