/* What the tests of sets share. Sets are named by files in the scratch folder. */
#ifndef CT_TESTS_SETS_FIXTURES_H
#define CT_TESTS_SETS_FIXTURES_H

#include "chiptest/sets.h"
#include "support/support.h"

#define MEGABYTES(count) ((uint64_t)(count) << 20)

ct_set_search search_of(const char *fen, unsigned depth);
ct_set_info build_set(const char *name, ct_set_search search, ct_set_options options);

/* A set of `count` seeded positions, each with one path. */
ct_set_info build_random_set(const char *name, uint64_t seed, unsigned count);

ct_set_builder *open_builder(const char *name, bool symmetry, uint64_t memory);
ct_set_info finish_builder(ct_set_builder *builder);

/* A ct_set_visitor. */
ct_status add_to_builder(void *builder, const ct_position *position, uint64_t paths,
                         ct_error *error);

/* Opens the set, and asserts that it passes the full check. */
ct_set *open_sound_set(const char *name);
uint64_t paths_to(const ct_set *set, const ct_position *position);

/* Changes every `stride`th byte of the set in turn. Each time the full check must fail, and a
 * look-up of any of its positions must either fail or be right. */
void assert_changed_bytes_are_seen(const char *name, size_t stride);

void assert_same_bytes(const char *name, const char *other);

#endif
