#include "engine/table.h"

#include "base/error.h"
#include "engine/pages.h"

#include <string.h>

enum { SAMPLED_PAIRS = 500 };

ct_status ct_table_open(ct_table *table, unsigned megabytes, ct_error *error) {
    if (megabytes < 1 || megabytes > CT_MAX_HASH_MEGABYTES)
        return CT_FAIL(error, CT_BAD_INPUT, "the hash table takes 1 to %d MB, not %u",
                       CT_MAX_HASH_MEGABYTES, megabytes);
    const size_t size = (size_t)megabytes << 20;
    void *memory = ct_map_pages(size);
    if (!memory)
        return CT_FAIL(error, CT_FAILED, "no memory for a hash table of %u MB", megabytes);

    *table = (ct_table){.pairs = memory, .count = size / sizeof *table->pairs};
    return CT_OK;
}

void ct_table_close(ct_table *table) {
    if (table->pairs)
        ct_unmap_pages(table->pairs, table->count * sizeof *table->pairs);
}

void ct_table_clear(ct_table *table) {
    memset(table->pairs, 0, table->count * sizeof *table->pairs);
    table->age = 0;
}

unsigned ct_table_permille(const ct_table *table) {
    unsigned used = 0;
    for (size_t i = 0; i < SAMPLED_PAIRS; i++)
        for (int way = 0; way < 2; way++)
            used += table->pairs[i][way].bound && table->pairs[i][way].age == table->age;
    return used;
}
