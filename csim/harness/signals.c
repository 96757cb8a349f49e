#include "csim/harness/signals.h"

#include "csim/compact/chip.h"
#include "csim/harness/describe.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

ct_signals ct_signals_of(const uint64_t *probes, const ct_chip_outputs *outputs) {
    ct_signals signals = {{[CHIP_PROBES] = outputs->cmd_ready,
                           outputs->rsp_valid,
                           outputs->rsp_last,
                           outputs->rsp_code,
                           outputs->rsp_data,
                           outputs->nodes}};
    if (probes)
        memcpy(signals.words, probes, CHIP_PROBES * sizeof *probes);
    return signals;
}

/* ---- Fields ---- */

/* It ends with the outputs, in their order. */
static const struct {
    const char *signal, *fields;
} described[] = {
#include "chip_signal_fields.inc"
};

enum { DESCRIBED = sizeof described / sizeof *described };

/* Copies up to a blank or a comma, and passes over one blank. */
static void take_word(const char **rest, char word[CT_SIGNAL_TEXT_SIZE]) {
    const size_t length = strcspn(*rest, " ,");
    snprintf(word, CT_SIGNAL_TEXT_SIZE, "%.*s", (int)length, *rest);
    *rest += length + ((*rest)[length] == ' ');
}

bool ct_next_field(ct_field *field) {
    if (!*field->rest)
        return false;
    char own[CT_SIGNAL_TEXT_SIZE], width[CT_SIGNAL_TEXT_SIZE];
    take_word(&field->rest, own);
    take_word(&field->rest, width);
    take_word(&field->rest, field->form);
    field->rest += strspn(field->rest, ", ");
    field->low += field->width;
    field->width = (unsigned)strtoul(width, NULL, 10);
    const bool whole = !strcmp(own, field->signal);
    snprintf(field->name, sizeof field->name, "%s%s%s", field->signal, whole ? "" : "_",
             whole ? "" : own);
    return true;
}

ct_field ct_first_field(const ct_chip *model, unsigned signal) {
    const char *capitals = signal < CHIP_PROBES ? ct_compact_probe_name(model, signal)
                                                : described[DESCRIBED - CT_SIGNALS + signal].signal;
    if (!capitals)
        capitals = ct_chip_probe_name(signal);
    ct_field field = {.is_plane = !strncmp(capitals, "PLANE", strlen("PLANE")), .rest = ""};
    snprintf(field.signal, sizeof field.signal, "%s", strchr(capitals, '_') + 1);
    for (char *letter = field.signal; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    for (size_t i = 0; i < DESCRIBED; i++)
        if (!strcmp(described[i].signal, capitals))
            field.rest = described[i].fields;
    if (!ct_next_field(&field)) {
        memcpy(field.name, field.signal, sizeof field.signal);
        memcpy(field.form, "hex", sizeof "hex");
        field.width = 64;
    }
    return field;
}

/* ---- Values ---- */

/* NULL if the family has no such constant. */
static const char *name_in(const char *family, uint64_t value) {
    static const struct {
        const char *name;
        unsigned value;
    } constants[] = {
#include "chip_constant_names.inc"
    };
    const size_t length = strlen(family);
    for (size_t i = 0; i < sizeof constants / sizeof *constants; i++)
        if (constants[i].value == value && !strncmp(constants[i].name, family, length) &&
            constants[i].name[length] == '_')
            return constants[i].name + length + 1;
    return strcmp(family, "VICTIM") ? NULL : name_in("KIND", value);
}

void ct_describe_field(FILE *out, const ct_field *field, uint64_t word) {
    const uint64_t value = ct_field_bits(field, word), sign = UINT64_C(1) << (field->width - 1);
    const char *name = name_in(field->form, value);
    if (name)
        fputs(name, out);
    else if (!strcmp(field->form, "square"))
        ct_describe_square(out, value);
    else if (!strcmp(field->form, "move") && value)
        ct_describe_move(out, (uint16_t)value);
    else if (!strcmp(field->form, "right"))
        fprintf(out, "%s, file %c", value & sign ? "holds" : "lost", 'a' + (int)(value & 7));
    else if (!strcmp(field->form, "signed"))
        fprintf(out, "%" PRId64, (int64_t)((value ^ sign) - sign));
    else if (!strcmp(field->form, "hex"))
        fprintf(out, "0x%" PRIx64, value);
    else
        fprintf(out, "%" PRIu64, value);
}
