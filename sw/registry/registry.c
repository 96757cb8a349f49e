#include "registry/registry.h"

#include "backend/chip.h"
#include "backend/driver.h"
#include "base/spelling.h"
#include "chess/position.h"
#include "csim/pins.h"
#include "design/design.h"
#include "link/pins/link.h"
#include "link/serial/link.h"
#include "link/systemc/link.h"

#include <string.h>

typedef struct {
    const char *name; /* a final ':' means that a path follows */
    ct_status (*open_chip)(bool compact, ct_chip **, ct_error *); /* a simulation in this process */
    ct_status (*open_link)(const ct_backend_spec *, ct_link **, ct_error *); /* a chip elsewhere */
    bool one_thread;
} entry;

static ct_status open_model(bool compact, ct_chip **model, ct_error *error) {
    return ct_chip_open_model(&(ct_chip_config){.compact = compact}, model, error);
}

static ct_status open_rtl(bool compact, ct_chip **rtl, ct_error *error) {
    return compact ? ct_chip_open_compact_rtl(0, rtl, error) : ct_chip_open_fastest_rtl(rtl, error);
}

static ct_status open_lockstep(bool compact, ct_chip **pair, ct_error *error) {
    ct_chip *model, *rtl;
    CT_TRY(open_model(compact, &model, error));
    const ct_status status =
        (compact ? ct_chip_open_compact_rtl : ct_chip_open_rtl)(0, &rtl, error);
    if (status == CT_OK)
        return ct_chip_open_lockstep(model, rtl, pair, error);
    ct_chip_close(model);
    return status;
}

static ct_status open_systemc(const ct_backend_spec *spec, ct_link **link, ct_error *error) {
    (void)spec;
    return ct_systemc_link_open(link, error);
}

static ct_status open_serial(const ct_backend_spec *spec, ct_link **link, ct_error *error) {
    const char *device = strchr(spec->name, ':') + 1;
    if (!*device)
        return CT_FAIL(error, CT_BAD_INPUT, "name the board's device, as in serial:/dev/ttyUSB0");
    return ct_serial_link_open(device, spec->baud, link, error);
}

static const entry entries[] = {
    {.name = "sw"},
    {"model", .open_chip = open_model},
    {"rtl", .open_chip = open_rtl},
    {"lockstep", .open_chip = open_lockstep},
    {"systemc", .open_link = open_systemc},
    {"serial:", .open_link = open_serial, .one_thread = true},
    {.name = CT_DESIGN_PREFIX},
};

static bool takes_a_path(const entry *self) {
    return strchr(self->name, ':');
}

static ct_status find_entry(const ct_backend_spec *spec, const entry **found, ct_error *error) {
    ct_spelling spelling = {.typed = spec->name ? spec->name : "sw"};
    for (size_t i = 0; i < sizeof entries / sizeof *entries; i++) {
        const char *name = entries[i].name;
        if (strncmp(spelling.typed, name, strlen(name) + !takes_a_path(&entries[i])) == 0) {
            *found = &entries[i];
            if (spec->compact && !entries[i].open_chip)
                return CT_FAIL(error, CT_BAD_INPUT,
                               "only the backends model, rtl and lockstep have a choice of core");
            return CT_OK;
        }
        ct_spelling_offer(&spelling, name);
    }
    return CT_FAIL(error, CT_BAD_INPUT, "unknown backend '%.40s'; did you mean '%s'?",
                   spelling.typed, spelling.nearest);
}

bool ct_backend_is_software(const ct_backend_spec *spec) {
    return !spec->compact && (!spec->name || strcmp(spec->name, "sw") == 0);
}

bool ct_backend_is_design(const ct_backend_spec *spec) {
    return !spec->compact && spec->name &&
           !strncmp(spec->name, CT_DESIGN_PREFIX, strlen(CT_DESIGN_PREFIX));
}

ct_status ct_backend_check_threads(const ct_backend_spec *spec, unsigned threads, ct_error *error) {
    const entry *found;
    CT_TRY(find_entry(spec, &found, error));
    if (threads > 1 && found->one_thread)
        return CT_FAIL(error, CT_BAD_INPUT, "the backend %s runs on one thread only", spec->name);
    return CT_OK;
}

ct_status ct_backend_check_trusted(const ct_backend_spec *spec, unsigned threads, ct_error *error) {
    if (ct_backend_is_design(spec))
        return CT_FAIL(error, CT_BAD_INPUT,
                       "a design is a backend for moves, perft and compare only");
    return ct_backend_check_threads(spec, threads, error);
}

ct_status ct_link_open(const ct_backend_spec *spec, ct_link **link, ct_error *error) {
    const entry *found;
    CT_TRY(find_entry(spec, &found, error));
    if (found->open_link)
        return found->open_link(spec, link, error);
    if (!found->open_chip)
        return CT_FAIL(error, CT_BAD_INPUT, "the backend %s is not a chip",
                       spec->name ? spec->name : found->name);
    ct_chip *chip;
    CT_TRY(found->open_chip(spec->compact, &chip, error));
    return ct_pins_link_open(chip, link, error);
}

static ct_status open_without_position(const ct_backend_spec *spec, ct_backend **backend,
                                       ct_error *error) {
    if (ct_backend_is_software(spec))
        return ct_software_backend_open(backend, error);
    if (ct_backend_is_design(spec))
        return ct_design_backend_open(spec->name + strlen(CT_DESIGN_PREFIX), backend, error);
    ct_link *link = NULL;
    CT_TRY(ct_link_open(spec, &link, error));
    return ct_chip_backend_open(link, backend, error);
}

ct_status ct_backend_open(const ct_backend_spec *spec, ct_backend **backend, ct_error *error) {
    *backend = NULL;
    CT_TRY(open_without_position(spec, backend, error));
    ct_position start;
    ct_start_position(&start);
    const ct_status status = ct_backend_load(*backend, &start, error);
    if (status != CT_OK) {
        ct_backend_close(*backend);
        *backend = NULL;
    }
    return status;
}
