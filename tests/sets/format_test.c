/* The file's bytes, sound and damaged. */
#include "chess/random_position.h"
#include "sets/block.h"
#include "sets/fixtures.h"

#include <fcntl.h>
#include <unistd.h>
#include <zlib.h>

enum { SEED = 9, POSITIONS = 60 };

static unsigned long checksum_of(const char *name) {
    size_t size;
    const char *bytes = file_content(scratch_path(name), &size);
    return adler32(1, (const uint8_t *)bytes, (unsigned)size);
}

Test(sets, the_format_is_pinned) {
    build_set("start.set", search_of(CT_START_FEN, 4), (ct_set_options){0});
    ct_set_search ending = search_of("8/p1p3p1/3p4/KP5r/1R3p1k/8/P3P1P1/8 w - -", 4);
    ending.symmetry = ending.cumulative = true;
    build_set("ending.set", ending, (ct_set_options){0});
    build_random_set("random.set", SEED, POSITIONS);
    cr_expect_eq(checksum_of("random.set"), 0x1becfcf8, "%lx", checksum_of("random.set"));
    cr_expect_eq(checksum_of("start.set"), 0xe988155f, "%lx", checksum_of("start.set"));
    cr_expect_eq(checksum_of("ending.set"), 0x64035435, "%lx", checksum_of("ending.set"));
}

Test(sets, a_ply_takes_under_six_bytes_a_position) {
    const ct_set_info info =
        build_set("start.set", search_of(CT_START_FEN, 4), (ct_set_options){0});
    cr_assert_lt(info.bytes, 6 * info.positions);
}

static ct_position crowded_board(int kind) {
    ct_position position = position_of("k7/8/8/8/8/8/8/7K w - -");
    for (int square = 0; square < 64; square++)
        if (!(ct_occupied(&position) >> square & 1))
            ct_toggle_man(&position, square >= 32, kind, square);
    return position;
}

Test(sets, a_record_turns_any_entry_into_any_other) {
    ct_random random = {4};
    ct_position position = crowded_board(CT_KNIGHT), next = crowded_board(CT_BISHOP);
    ct_entry from = ct_entry_of(&position, false, 1);
    for (unsigned round = 0; round < 20000; round++) {
        const uint64_t paths = (ct_random_bits(&random) >> 1 | ct_bit(62)) >> round % 63;
        const ct_entry to = ct_entry_of(&next, false, round % 5 == 4 ? from.paths : paths);
        uint8_t bytes[CT_MAX_RECORD_SIZE];
        ct_bit_writer writer = {bytes, sizeof bytes, 0};
        ct_put_position(&writer, &from, &to);
        ct_put_paths(&writer, from.paths, to.paths);
        ct_bit_reader reader = {bytes, sizeof bytes, 0};
        ct_get_record(&reader, &from);
        position = ct_entry_position(&from);
        if (!ct_position_equal(&position, &next) || from.paths != to.paths ||
            reader.taken != writer.length || ct_bits_overrun(&reader))
            cr_assert_fail("round %u", round);

        /* A few plies of play for the short forms, or a leap for the long one. */
        if (round % 8 == 0)
            ct_random_position(&random, &next);
        for (unsigned plies = ct_random_below(&random, 7); plies--;) {
            ct_move_list list;
            ct_legal_moves(&next, &list);
            if (list.count)
                ct_play(&next, list.moves[ct_random_below(&random, list.count)]);
        }
    }
}

Test(sets, any_changed_byte_is_found_and_misleads_no_look_up) {
    build_random_set("damaged.set", SEED, POSITIONS);
    assert_changed_bytes_are_seen("damaged.set", 1);
}

/* The white king has one square, so there is one shard. */
static ct_set_info build_one_shard(const char *name) {
    ct_set_builder *builder = open_builder(name, false, 0);
    for (int squares = 0; squares < 32 * 32 * 32; squares++) {
        ct_position position = position_of("7k/8/8/8/8/8/8/K7 w - -");
        for (int knight = 0; knight < 3; knight++)
            ct_toggle_man(&position, CT_BLACK, knight ? CT_KNIGHT + knight : CT_KNIGHT,
                          24 + (squares >> 5 * knight & 31));
        if (ct_position_validate(&position, NULL) == CT_OK)
            ASSERT_OK(ct_set_builder_add(builder, &position, 1 + squares, &error));
    }
    return finish_builder(builder);
}

static ct_status look_up_again(void *set, const ct_position *position, uint64_t paths,
                               ct_error *error) {
    uint64_t found;
    CT_TRY(ct_set_find(set, position, &found, error));
    return found == paths ? CT_OK : CT_DIFFERENCE;
}

Test(sets, an_upper_level_of_the_index_is_used_but_not_trusted) {
    const ct_set_info info = build_one_shard("deep.set");
    cr_assert_eq(ct_level_listings(info.positions, 1), 2);
    ct_set *set = open_sound_set("deep.set");
    ASSERT_OK(ct_set_visit(set, look_up_again, set, &error));
    ct_set_close(set);

    /* The file ends with that level. Its last listing gets the least entry, then the greatest. */
    const int file = open(scratch_path("deep.set"), O_WRONLY);
    for (int fill = 0; fill <= 255; fill += 255) {
        uint8_t listing[CT_LISTING_SIZE];
        memset(listing, fill, sizeof listing);
        cr_assert_gt(pwrite(file, listing, sizeof listing, (off_t)(info.bytes - sizeof listing)),
                     0);
        ASSERT_OK(ct_set_open(scratch_path("deep.set"), &set, &error));
        ASSERT_FAILS(ct_set_visit(set, look_up_again, set, &error), CT_BAD_INPUT, "index is wrong");
        ASSERT_FAILS(ct_set_check(set, (ct_progress){0}, &error), CT_BAD_INPUT, "damaged");
        ct_set_close(set);
    }
    close(file);
}

Test(sets, zeros_are_not_taken_for_a_block) {
    const ct_set_info info =
        build_set("zeros.set", search_of(CT_START_FEN, 0), (ct_set_options){0});
    const char *path = scratch_path("zeros.set");
    cr_assert(!truncate(path, CT_SET_PAGE) && !truncate(path, (off_t)info.bytes));
    ct_set *set;
    const ct_position start = position_of(CT_START_FEN);
    ASSERT_OK(ct_set_open(path, &set, &error));
    ASSERT_FAILS(look_up_again(set, &start, 1, &error), CT_BAD_INPUT, "damaged");
    ct_set_close(set);
}

Test(sets, a_file_of_the_wrong_length_does_not_open) {
    const ct_set_info info = build_random_set("cut.set", SEED, POSITIONS);
    const char *path = scratch_path("cut.set");
    const struct {
        uint64_t size;
        const char *cause;
    } cuts[] = {{info.bytes + 1, "damaged"},
                {info.bytes - 1, "truncated"},
                {CT_SET_PAGE, "truncated"},
                {100, "truncated"},
                {0, "not a position set"}};
    for (unsigned i = 0; i < COUNT_OF(cuts); i++) {
        ct_set *set;
        cr_assert(!truncate(path, (off_t)cuts[i].size));
        ASSERT_FAILS(ct_set_open(path, &set, &error), CT_BAD_INPUT, cuts[i].cause);
    }
}

static ct_status require_valid(void *set, const ct_position *position, uint64_t paths,
                               ct_error *error) {
    look_up_again(set, position, paths, NULL);
    return ct_position_validate(position, error) == CT_OK ? CT_OK : CT_FAILED;
}

/* Changes a bit of a shard's first block, and gives the block a listing to match. */
static void forge(uint8_t *bytes, const ct_set *set, unsigned shard, ct_random *random) {
    const ct_extent *extent = &set->header.extents[shard];
    ct_block block;
    ASSERT_OK(ct_block_locate(set, shard, 0, bytes + extent->levels[0], &block, &error));
    block.bytes = bytes + extent->offset;
    bytes[extent->offset + ct_random_below(random, (uint32_t)block.size)] ^=
        (uint8_t)(1 << ct_random_below(random, 8));
    ct_block_list(&block, bytes + extent->levels[0]);
}

Test(sets, forged_records_with_sound_checksums_are_read_safely) {
    const ct_set_info info = build_set("sound.set", search_of(KIWIPETE, 2), (ct_set_options){0});
    ct_set *sound = open_sound_set("sound.set");
    const char *path = scratch_path("forged.set");
    uint8_t *bytes = malloc(info.bytes);
    ct_random random = {2};
    unsigned forged = 0, found = 0;
    for (unsigned round = 0; forged < 150; round++) {
        const unsigned shard = round % CT_SHARDS;
        if (!sound->header.extents[shard].positions)
            continue;
        memcpy(bytes, sound->map, info.bytes);
        forge(bytes, sound, shard, &random);
        FILE *file = fopen(path, "wb");
        cr_assert(fwrite(bytes, info.bytes, 1, file) && !fclose(file));
        ct_set *set;
        ASSERT_OK(ct_set_open(path, &set, &error));
        cr_assert_neq(ct_set_visit(set, require_valid, set, NULL), CT_FAILED);
        found += ct_set_check(set, (ct_progress){0}, NULL) == CT_BAD_INPUT;
        forged++;
        ct_set_close(set);
    }
    /* A few changes give the sound file of another set. */
    cr_assert_gt(found, forged * 3 / 4);
    free(bytes);
    ct_set_close(sound);
}
