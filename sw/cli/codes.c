#include "cli/codes.h"

#include "chess/epd.h"

#include <inttypes.h>
#include <sys/param.h>

typedef struct {
    uint64_t positions, bits;
    unsigned max_bits;
} totals;

ct_status cli_scheme(const cli_args *args, ct_scheme *scheme, ct_error *error) {
    static const char *const names[] = {[CT_SCHEME_HUFFMAN] = "huffman",
                                        [CT_SCHEME_LIST] = "list",
                                        [CT_SCHEME_COMPACT] = "compact",
                                        NULL};
    unsigned chosen = 0;
    CT_TRY(cli_require(args, "scheme", error));
    CT_TRY(cli_choice(args, "scheme", names, &chosen, error));
    *scheme = (ct_scheme)chosen;
    return CT_OK;
}

ct_status cli_encode(cli_coded *coded, ct_scheme scheme, ct_error *error) {
    CT_TRY(ct_encode(&coded->position, scheme, &coded->code, error));
    char *out = coded->hex;
    for (size_t i = 0; i < ct_code_size(&coded->code); i++)
        for (int shift = 4; shift >= 0; shift -= 4)
            *out++ = "0123456789abcdef"[coded->code.bytes[i] >> shift & 15];
    *out = '\0';
    ct_fen_write(&coded->position, coded->fen);
    return CT_OK;
}

ct_status cli_print_coded(const cli_args *args, const cli_coded *coded, const char *text,
                          ct_error *error) {
    if (cli_given(args, "json"))
        return cli_print_json(json_pack("{ss si ss}", "hex", coded->hex, "bits",
                                        (int)coded->code.bits, "fen", coded->fen),
                              error);
    puts(text);
    return CT_OK;
}

static ct_status print_totals(const totals *sum, bool json, ct_error *error) {
    const double mean = (double)sum->bits / (double)sum->positions;
    if (json)
        return cli_print_json(json_pack("{so sf si}", "positions", cli_json_count(sum->positions),
                                        "mean_bits", mean, "max_bits", (int)sum->max_bits),
                              error);
    fflush(stdout);
    fprintf(stderr, "positions: %" PRIu64 ", mean bits: %.2f, max bits: %u\n", sum->positions, mean,
            sum->max_bits);
    return CT_OK;
}

ct_status cli_convert_file(const cli_args *args, ct_scheme scheme, cli_line_parser *parse,
                           bool to_hex, ct_error *error) {
    const bool json = cli_given(args, "json");
    totals sum = {0};
    ct_lines lines;
    CT_TRY(ct_lines_open(&lines, cli_text(args, "from"), error));
    ct_status status;
    while ((status = ct_epd_next_line(&lines, error)) == CT_OK && lines.text && !ferror(stdout)) {
        cli_coded coded;
        if (parse(&lines, scheme, &coded.position, error) != CT_OK ||
            cli_encode(&coded, scheme, error) != CT_OK) {
            status = ct_lines_blame(&lines, error);
            break;
        }
        sum.positions++;
        sum.bits += coded.code.bits;
        sum.max_bits = MAX(sum.max_bits, coded.code.bits);
        if (!json)
            puts(to_hex ? coded.hex : coded.fen);
    }
    if (status == CT_OK && !sum.positions)
        status = CT_FAIL(error, CT_BAD_INPUT, "%s holds no positions", lines.name);
    ct_lines_close(&lines);
    return status == CT_OK ? print_totals(&sum, json, error) : status;
}
