#include "regress/response_check.h"

#include "base/error.h"
#include "csim/harness/describe.h"

#include <inttypes.h>

/* To a command whose time is bounded, or that has been stopped. */
enum { MOST_RESPONSES = 1024 };

void ct_describe_response(FILE *out, const char *label, unsigned op, ct_response response) {
    fprintf(out, "\n  %-8s %s ", label, ct_chip_code_name(response.code));
    if (response.code == CHIP_RSP_OK || response.code == CHIP_RSP_STOPPED)
        ct_describe_answer(out, op, response.last, response.data);
    else
        fprintf(out, "0x%" PRIx64, response.data);
    fputs(response.last ? ", the last" : ", with more to follow", out);
}

FILE *ct_begin_report(ct_error *report) {
    *report = (ct_error){""};
    return fmemopen(report->message, sizeof report->message - 1, "w");
}

void ct_report_responses(const ct_exchange *exchange, const char *label, ct_response other,
                         const char *other_label, ct_error *report) {
    FILE *out = ct_begin_report(report);
    if (!out)
        return;
    fprintf(out, "mismatch in response %" PRIu64 " to ", exchange->index + 1);
    ct_describe_command(out, exchange->command.op, exchange->command.data);
    ct_describe_response(out, label, exchange->command.op, exchange->given);
    ct_describe_response(out, other_label, exchange->command.op, other);
    fclose(out);
}

/* What holds on any board. NULL if the response keeps to it. */
static const char *broken_rule(const ct_reference *reference, const ct_exchange *exchange) {
    const ct_opcode *opcode = &ct_opcodes[exchange->command.op];
    const ct_response *given = &exchange->given;
    if (!(opcode->codes >> given->code & 1))
        return "has a code that its definition does not list";
    const bool limited =
        exchange->command.op == CHIP_OP_SEARCH && reference->search.limit & CT_LIMIT_NODES;
    if (given->code == CHIP_RSP_STOPPED && !exchange->stopped && !limited)
        return "says STOPPED, though stop_i stayed low";
    if (opcode->responses && given->code == CHIP_RSP_OK &&
        given->last != (exchange->index + 1 == opcode->responses))
        return "ends the command before or after its defined number of responses";
    if (opcode->unbounded && !exchange->stopped)
        return NULL;
    return exchange->index - exchange->stopped_at < MOST_RESPONSES
               ? NULL
               : "is one of those that never end";
}

static void report_rule(const ct_exchange *exchange, const char *rule, ct_error *report) {
    const ct_opcode *opcode = &ct_opcodes[exchange->command.op];
    FILE *out = ct_begin_report(report);
    if (!out)
        return;
    fprintf(out, "response %" PRIu64 " to ", exchange->index + 1);
    ct_describe_command(out, exchange->command.op, exchange->command.data);
    fprintf(out, " %s", rule);
    ct_describe_response(out, "given", exchange->command.op, exchange->given);
    fprintf(out, "\n  defined ");
    for (unsigned code = 0; opcode->codes >> code; code++)
        if (opcode->codes >> code & 1)
            fprintf(out, " %s,", ct_chip_code_name(code));
    if (opcode->responses)
        fprintf(out, " %u in all", opcode->responses);
    else
        fprintf(out, " up to %d%s", MOST_RESPONSES, opcode->unbounded ? " after stop_i" : "");
    fclose(out);
}

ct_status ct_check_response(ct_reference *reference, ct_exchange *exchange, ct_response given,
                            ct_error *error) {
    const unsigned op = exchange->command.op;
    exchange->given = given;
    ct_response expected;
    const bool has_opinion = ct_reference_expects(reference, exchange, &expected);
    if (has_opinion && !ct_same_response(given, expected)) {
        ct_report_responses(exchange, "given", expected, "expected", error);
        return CT_DIFFERENCE;
    }
    const char *rule =
        has_opinion && given.code == CHIP_RSP_UNSUPPORTED ? NULL : broken_rule(reference, exchange);
    if (rule) {
        report_rule(exchange, rule, error);
        return CT_DIFFERENCE;
    }
    if (has_opinion || !ct_reference_knows(op))
        ct_cover(reference->coverage, CT_COVER_RESPONSE, ct_cover_command(op), given.code, 0);
    exchange->index++;
    return CT_OK;
}
