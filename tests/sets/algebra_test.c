/* Sets made from streams, and from other sets. */
#include "chess/position.h"
#include "chess/random_position.h"
#include "sets/fixtures.h"

enum { POOL = 6000 };

/* How often the pool's position `i` goes into a set. */
typedef uint64_t weight_of(unsigned i);

static uint64_t in_a(unsigned i) {
    return i % 2 ? i : 0;
}
static uint64_t in_b(unsigned i) {
    return i % 3 ? 7 : 0;
}
static uint64_t in_union(unsigned i) {
    return in_a(i) + in_b(i);
}
static uint64_t in_both(unsigned i) {
    return in_b(i) ? in_a(i) : 0;
}
static uint64_t in_a_alone(unsigned i) {
    return in_b(i) ? 0 : in_a(i);
}

/* The pool's positions are distinct, because each has enough men to make a repeat absurd. */
static void next_of_pool(ct_random *random, ct_position *position) {
    do
        ct_random_scattered_position(random, position);
    while (ct_count_squares(ct_occupied(position)) < 6);
}

static void build_from_pool(const char *name, weight_of *weight) {
    ct_set_builder *builder = open_builder(name, false, 0);
    ct_random random = {5};
    for (unsigned i = 0; i < POOL; i++) {
        ct_position position;
        next_of_pool(&random, &position);
        if (weight(i))
            ASSERT_OK(ct_set_builder_add(builder, &position, weight(i), &error));
    }
    finish_builder(builder);
}

Test(sets, a_look_up_gives_each_positions_paths) {
    build_from_pool("a.set", in_a);
    ct_set *set = open_sound_set("a.set");
    ct_random random = {5};
    for (unsigned i = 0; i < POOL; i++) {
        ct_position position;
        next_of_pool(&random, &position);
        if (paths_to(set, &position) != in_a(i))
            cr_assert_fail("position %u", i);
    }
    ct_set_close(set);
}

Test(sets, union_adds_paths_and_the_others_keep_the_first_sets) {
    weight_of *const expected[] = {
        [CT_SET_UNION] = in_union, [CT_SET_INTERSECT] = in_both, [CT_SET_DIFF] = in_a_alone};
    build_from_pool("a.set", in_a);
    build_from_pool("b.set", in_b);
    ct_set *a = open_sound_set("a.set"), *b = open_sound_set("b.set");
    for (ct_set_operation operation = CT_SET_UNION; operation <= CT_SET_DIFF; operation++) {
        ct_set_options options = {
            .path = scratch_path("got.set"), .threads = 1 + operation, .memory = MEGABYTES(1)};
        ct_set_info written, counted;
        ASSERT_OK(ct_set_combine(operation, a, b, &options, &written, &error));
        build_from_pool("expected.set", expected[operation]);
        assert_same_bytes("got.set", "expected.set");
        options.path = NULL;
        ASSERT_OK(ct_set_combine(operation, a, b, &options, &counted, &error));
        cr_assert_eq(counted.positions, written.positions);
    }
    ct_set_close(a);
    ct_set_close(b);
}

enum { MANY = 40, SMALL_POOL = 300 };

/* Every set has a tenth of the pool, and some of the rest. */
static uint64_t in_one_of_many(unsigned set, unsigned i) {
    return i % 10 == 0 || i % (set + 7) == 3 ? set + 1 : 0;
}

Test(sets, many_sets_combine_at_once) {
    static ct_position pool[SMALL_POOL];
    ct_set *sets[MANY];
    ct_random random = {6};
    for (unsigned i = 0; i < SMALL_POOL; i++)
        next_of_pool(&random, &pool[i]);
    for (unsigned set = 0; set < MANY; set++) {
        ct_set_builder *builder = open_builder("one.set", false, 0);
        for (unsigned i = 0; i < SMALL_POOL; i++)
            if (in_one_of_many(set, i))
                ASSERT_OK(ct_set_builder_add(builder, &pool[i], set + 1, &error));
        finish_builder(builder);
        sets[set] = open_sound_set("one.set");
    }
    const ct_set_options options = {.path = scratch_path("got.set"), .threads = 2};
    for (ct_set_operation operation = CT_SET_UNION; operation <= CT_SET_DIFF; operation++) {
        ct_set_info info;
        ASSERT_OK(
            ct_set_combine_many(operation, (const ct_set **)sets, MANY, &options, &info, &error));
        cr_assert_gt(info.positions, 0);
        ct_set *got = open_sound_set("got.set");
        for (unsigned i = 0; i < SMALL_POOL; i++) {
            uint64_t sum = 0, holders = 0;
            for (unsigned set = 0; set < MANY; set++) {
                sum += in_one_of_many(set, i);
                holders += in_one_of_many(set, i) > 0;
            }
            const uint64_t expected[] = {[CT_SET_UNION] = sum,
                                         [CT_SET_INTERSECT] = holders == MANY,
                                         [CT_SET_DIFF] = holders == 1 && in_one_of_many(0, i)};
            if (paths_to(got, &pool[i]) != expected[operation])
                cr_assert_fail("operation %d, position %u", operation, i);
        }
        ct_set_close(got);
    }
    for (unsigned set = 0; set < MANY; set++)
        ct_set_close(sets[set]);
}

Test(sets, a_stream_that_outgrows_the_memory_gives_the_same_bytes) {
    /* The black king has few squares, so its shards are large. */
    const ct_set_info info =
        build_set("once.set", search_of("k7/8/8/8/8/8/8/1NBQKBN1 w - -", 5), (ct_set_options){0});
    ct_set *once = open_sound_set("once.set");
    ct_set_builder *roomy = open_builder("roomy.set", false, 0);
    ct_set_builder *tight = open_builder("tight.set", false, MEGABYTES(2));
    enum { ROUNDS = 4 }; /* enough for more runs than are merged at once */
    for (int round = 0; round < ROUNDS; round++) {
        ASSERT_OK(ct_set_visit(once, add_to_builder, roomy, &error));
        ASSERT_OK(ct_set_visit(once, add_to_builder, tight, &error));
    }
    cr_assert_eq(finish_builder(roomy).paths, ROUNDS * info.paths);
    cr_assert_eq(finish_builder(tight).positions, info.positions);
    assert_same_bytes("tight.set", "roomy.set");
    ct_set_close(once);
}

Test(sets, a_builder_refuses_what_no_set_can_hold_and_goes_on) {
    ct_set_builder *builder = open_builder("one.set", false, 0);
    const ct_position start = position_of(CT_START_FEN), empty = {.en_passant = CT_NO_SQUARE};
    ASSERT_FAILS(ct_set_builder_add(builder, &empty, 1, &error), CT_BAD_INPUT, "0 kings");
    ASSERT_FAILS(ct_set_builder_add(builder, &start, 0, &error), CT_BAD_INPUT, "one path");
    ASSERT_OK(ct_set_builder_add(builder, &start, UINT64_MAX, &error));
    ASSERT_OK(ct_set_builder_add(builder, &start, UINT64_MAX, &error));
    const ct_set_info info = finish_builder(builder);
    cr_assert(info.positions == 1 && info.paths == CT_SET_MAX_PATHS);
}
