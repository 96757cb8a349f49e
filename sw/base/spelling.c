#include "base/spelling.h"

#include <string.h>
#include <sys/param.h>

enum { LONGEST = 32 };

/* Insertions, deletions, changes and swaps of neighbours. */
static unsigned edit_distance(const char *a, const char *b) {
    const unsigned rows = (unsigned)strnlen(a, LONGEST);
    const unsigned columns = (unsigned)strnlen(b, LONGEST);
    unsigned cost[LONGEST + 1][LONGEST + 1] = {{0}};
    for (unsigned i = 0; i <= rows; i++)
        for (unsigned j = 0; j <= columns; j++) {
            if (!i || !j) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = MIN(MIN(cost[i - 1][j], cost[i][j - 1]) + 1,
                             cost[i - 1][j - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    return cost[rows][columns];
}

void ct_spelling_offer(ct_spelling *spelling, const char *word) {
    const unsigned distance = edit_distance(spelling->typed, word);
    if (!spelling->nearest || distance < spelling->distance) {
        spelling->nearest = word;
        spelling->distance = distance;
    }
}
