#include "regress/coverage.h"

#include "base/error.h"
#include "base/output.h"
#include "chess/notation.h"
#include "csim/harness/describe.h"

#include <inttypes.h>
#include <stdlib.h>
#include <zlib.h>

/* The names come from `words`, or else from `name`; with neither, they are numbers. */
typedef struct {
    int size;
    const char *const *words;
    const char *(*name)(int);
} axis;

#define WORDS(...)                                                                                 \
    {                                                                                              \
        sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *),                                    \
            (const char *const[]){__VA_ARGS__}, NULL                                               \
    }

static const char *command_name(int op) {
    return ct_opcodes[op].name ? ct_opcodes[op].name : "meaningless";
}

static const char *code_name(int code) {
    return ct_chip_code_name((unsigned)code);
}

static const axis none = WORDS(""), square = {64, NULL, ct_square_name},
                  colour = {2, NULL, ct_colour_name}, depth = {32, NULL, NULL},
                  command = {CT_OPCODES, NULL, command_name}, code = {8, NULL, code_name};
static const axis man = WORDS("pawn", "knight", "bishop", "rook", "queen", "king");
static const axis victim = WORDS("pawn", "knight", "bishop", "rook", "queen", "nothing");
static const axis direction = WORDS("N", "S", "E", "W", "NE", "NW", "SE", "SW", "NNE", "NNW", "SSE",
                                    "SSW", "ENE", "WNW", "ESE", "WSW");
static const axis file = WORDS("a", "b", "c", "d", "e", "f", "g", "h");
static const axis change = WORDS("MAKE", "UNMAKE"), wing = WORDS("long", "short");
static const axis flank = WORDS("from the west", "from the east");
static const axis manner = WORDS("step", "capture"), counting = WORDS("bulk", "played");
static const axis situation =
    WORDS("double check", "triple check", "mate", "stalemate", "one move", "over 255 moves");
static const axis en_passant_case =
    WORDS("two capturers", "takes the checker", "blocks a check", "along a pin", "ignores a check",
          "capturer is pinned", "clears a rank", "clears a diagonal");
static const axis refusal = WORDS("blocked", "in check", "path attacked", "rook is a shield");
static const axis score = WORDS("saturated low", "negative", "positive", "saturated high");
static const axis step = WORDS("plain", "promotion", "double step", "allows en passant", "no move");
static const axis slot = {4, NULL, NULL}, walk_end = WORDS("finished", "stopped");
static const axis ending =
    WORDS("mate", "beta below any mate", "stalemate", "stands pat", "no capture to try",
          "stands pat by a margin", "the table", "a pass", "fails low", "within the window",
          "fails high", "gives mate", "is mated later", "the limit on nodes");
static const axis options = WORDS("plain", "hints", "prunes", "hints and prunes");
static const axis depths = WORDS("0", "1", "2", "3", "4-5", "6-7", "8-31");
static const axis window = WORDS("wide", "narrow");
static const axis draw = WORDS("stalemate", "fifty moves", "repeats 4 plies back", "6-10 back",
                               "12-18 back", "20-64 back", "over 64 back");
static const axis stack = WORDS("0", "1-7", "8-31", "32-62", "63");
static const axis nonsense =
    WORDS("no king", "several kings", "they have no king or several", "wall", "back-rank pawn",
          "empty square marked ours", "wrong right, or their king attacked",
          "list after an illegal move", "undo word that MAKE did not give");
static const axis walk_depths = WORDS("0-3", "4", "5", "6", "7", "8-15", "16-30", "31");
static const axis stall = WORDS("16-63", "64-255", "256-1023", "1024 or more");
static const axis disturbance = WORDS("reset", "back-pressure", "stop");

/* ---- The bins that the rules allow ---- */

static bool moves_that_way(int kind, int way) {
    if (way >= CT_FIRST_HOP || kind == CT_KNIGHT)
        return way >= CT_FIRST_HOP && kind == CT_KNIGHT;
    return kind >= CT_QUEEN || (kind == CT_ROOK) == (way < CT_FIRST_DIAGONAL);
}

static bool can_move(int kind, int prey, int way) {
    return kind == CT_PAWN && prey == CT_KING ? way < 2 : moves_that_way(kind, way);
}

static bool on_back_rank(int place) {
    return place < 8 || place >= 56;
}

static bool can_stand(int kind, int place, int unused) {
    return !unused && (kind != CT_PAWN || !on_back_rank(place));
}

static bool can_pin(int pinned, int pinner, int way) {
    return pinned != CT_KING && pinner >= CT_BISHOP && pinner <= CT_QUEEN &&
           moves_that_way(pinner, way);
}

static bool can_check(int kind, int way, int unused) {
    return !unused && kind != CT_KING && moves_that_way(kind, way);
}

static bool can_take_in_passing(int side, int place, int from_east) {
    (void)side;
    return place != (from_east ? 7 : 0);
}

static bool can_castle(int side, int king, int rook) {
    (void)side;
    return king != rook;
}

static bool can_promote(int place, int kind, int captures) {
    (void)captures;
    return on_back_rank(place) && kind != CT_PAWN && kind != CT_KING;
}

static bool is_below_the_root(int ply, int unused, int also_unused) {
    return ply && !unused && !also_unused;
}

static bool can_end(int how, int bits, int unused) {
    enum { HINTS = 1, PRUNES = 2 };
    const int needed = how == CT_ENDS_BY_THE_TABLE                              ? HINTS | PRUNES
                       : how == CT_ENDS_BY_A_MARGIN || how == CT_ENDS_BY_A_PASS ? PRUNES
                                                                                : 0;
    return !unused && (bits & needed) == needed;
}

static bool can_disturb_a_search(int by, int unused, int also_unused) {
    return by != CT_BY_STALL && !unused && !also_unused;
}

static bool can_answer(int op, int answer, int unused) {
    return !unused && (ct_opcodes[op].name ? ct_opcodes[op].codes >> answer & 1
                                           : answer == CHIP_RSP_UNSUPPORTED);
}

static const struct group {
    const char *name;
    const axis *axes[3];
    bool (*possible)(int, int, int); /* NULL: every bin is */
} groups[CT_COVER_GROUPS] = {
    {"aggressor x victim x direction", {&man, &victim, &direction}, can_move},
    {"aggressor x source square", {&man, &square, &none}, can_stand},
    {"victim x target square", {&victim, &square, &none}, can_stand},
    {"make and unmake x aggressor x victim", {&change, &man, &victim}, NULL},
    {"pinned man x pinner x direction", {&man, &man, &direction}, can_pin},
    {"checker x direction", {&man, &direction, &none}, can_check},
    {"situations", {&colour, &situation, &none}, NULL},
    {"en passant played", {&colour, &file, &flank}, can_take_in_passing},
    {"en passant cases", {&colour, &en_passant_case, &none}, NULL},
    {"castling played: king x rook", {&colour, &file, &file}, can_castle},
    {"castling refused", {&colour, &wing, &refusal}, NULL},
    {"promotions played", {&square, &man, &manner}, can_promote},
    {"perft depths", {&depth, &counting, &none}, NULL},
    {"scores", {&colour, &score, &none}, NULL},
    {"lean scores", {&colour, &score, &none}, NULL},
    {"keys with en passant", {&colour, &file, &none}, NULL},
    {"walk: step x place in the word", {&step, &slot, &none}, NULL},
    {"walk: plies", {&depth, &none, &none}, is_below_the_root},
    {"walk: steps in the last word", {&slot, &walk_end, &none}, NULL},
    {"search: what decides the root x options", {&ending, &options, &none}, can_end},
    {"search: depth finished x window x options", {&depths, &window, &options}, NULL},
    {"search: the best move draws", {&colour, &draw, &none}, NULL},
    {"search: out of stack at ply", {&stack, &none, &none}, NULL},
    {"search: disturbed in the tree", {&disturbance, &none, &none}, can_disturb_a_search},
    {"input that makes no sense", {&nonsense, &none, &none}, NULL},
    {"command x refereed response", {&command, &code, &none}, can_answer},
    {"command x next command", {&command, &command, &none}, NULL},
    {"running command x offered command", {&command, &command, &none}, NULL},
    {"command x disturbance", {&command, &disturbance, &none}, NULL},
    {"perft: depth finished", {&walk_depths, &counting, &none}, NULL},
    {"walk: depth finished", {&walk_depths, &none, &none}, NULL},
    {"cycles for which a response waited", {&stall, &none, &none}, NULL},
};

/* ---- Tallies ---- */

void ct_coverage_merge(ct_coverage *into, const ct_coverage *from) {
    for (int bin = 0; bin < CT_COVER_BINS; bin++) {
        if (from->hits[bin] &&
            (!into->hits[bin] || from->first_episode[bin] < into->first_episode[bin]))
            into->first_episode[bin] = from->first_episode[bin];
        into->hits[bin] += from->hits[bin];
    }
}

void ct_cover(ct_coverage *coverage, ct_cover_group group, int first, int second, int third) {
    const axis *const *axes = groups[group].axes;
    const int bin =
        (int)group * CT_GROUP_ROOM + (first * axes[1]->size + second) * axes[2]->size + third;
    if (coverage && !coverage->hits[bin]++)
        coverage->first_episode[bin] = coverage->episode;
}

/* Whether the plan has this bin, and its place on each axis. */
static bool is_planned(int bin, int places[3]) {
    const struct group *group = &groups[bin / CT_GROUP_ROOM];
    int rest = bin % CT_GROUP_ROOM;
    for (int i = 2; i >= 0; i--) {
        places[i] = rest % group->axes[i]->size;
        rest /= group->axes[i]->size;
        if (group->axes[i] == &command && ct_cover_command((unsigned)places[i]) != places[i])
            return false;
    }
    return !rest && (!group->possible || group->possible(places[0], places[1], places[2]));
}

void ct_coverage_count(const ct_coverage *coverage, uint64_t last_episode, unsigned *bins,
                       unsigned *bins_hit) {
    *bins = *bins_hit = 0;
    for (int bin = 0, places[3]; bin < CT_COVER_BINS; bin++)
        if (is_planned(bin, places)) {
            ++*bins;
            *bins_hit += coverage->hits[bin] && coverage->first_episode[bin] <= last_episode;
        }
}

static void write_bin(FILE *out, const struct group *group, const int places[3], uint64_t hits) {
    fputs(group->name, out);
    for (int i = 0; i < 3 && group->axes[i] != &none; i++) {
        const axis *names = group->axes[i];
        fputs(i ? ", " : "\t", out);
        if (names->words || names->name)
            fputs(names->words ? names->words[places[i]] : names->name(places[i]), out);
        else
            fprintf(out, "%d", places[i]);
    }
    fprintf(out, "\t%" PRIu64 "\n", hits);
}

ct_status ct_coverage_write(const ct_coverage *coverage, const char *path, bool force,
                            ct_error *error) {
    char *bins = NULL, mark[CT_TEXT_MARK_SIZE];
    size_t size = 0;
    FILE *text = open_memstream(&bins, &size);
    if (!text)
        return CT_OUT_OF_MEMORY(error);
    for (int bin = 0, places[3]; bin < CT_COVER_BINS; bin++)
        if (is_planned(bin, places))
            write_bin(text, &groups[bin / CT_GROUP_ROOM], places, coverage->hits[bin]);
    const bool whole = !ferror(text);
    ct_output output;
    ct_status status = fclose(text) == 0 && whole
                           ? ct_output_open_as(&output, path, CT_FORMAT_COVERAGE, force, error)
                           : CT_OUT_OF_MEMORY(error);
    if (status == CT_OK) {
        fprintf(output.file, "%s crc32 %08lx\n%s", (char *)ct_stored_mark(CT_FORMAT_COVERAGE, mark),
                crc32_z(0, (const Bytef *)bins, size), bins);
        status = ct_output_commit(&output, error);
    }
    free(bins);
    return status;
}
