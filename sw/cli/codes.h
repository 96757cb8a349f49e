/* What `encode` and `decode` share. */
#ifndef CT_CLI_CODES_H
#define CT_CLI_CODES_H

#include "base/lines.h"
#include "chiptest/codes.h"
#include "cli/cli.h"

// clang-format off
#define CLI_SCHEME_OPTION {"scheme", "S", "huffman, list or compact"}
// clang-format on

enum { CLI_HEX_SIZE = 2 * CT_MAX_CODE_SIZE + 1 };

typedef struct {
    ct_position position;
    ct_code code;
    char hex[CLI_HEX_SIZE];
    char fen[CT_FEN_SIZE];
} cli_coded;

ct_status cli_scheme(const cli_args *args, ct_scheme *scheme, ct_error *error);

/* Fills in the rest of `coded` from its position. */
ct_status cli_encode(cli_coded *coded, ct_scheme scheme, ct_error *error);

/* Prints `text`, or all of `coded` for --json. */
ct_status cli_print_coded(const cli_args *args, const cli_coded *coded, const char *text,
                          ct_error *error);

/* Reads the position on the line that `lines` holds. */
typedef ct_status cli_line_parser(const ct_lines *lines, ct_scheme scheme, ct_position *position,
                                  ct_error *error);

/* Does --from: a code or a FEN for each line, and the totals; for --json the totals alone. */
ct_status cli_convert_file(const cli_args *args, ct_scheme scheme, cli_line_parser *parse,
                           bool to_hex, ct_error *error);

#endif
