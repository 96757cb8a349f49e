/* The backends, by name. */
#include "backend/driver.h"
#include "backend/link.h"
#include "base/error.h"
#include "base/spelling.h"
#include "chess/position.h"
#include "csim/pins.h"
#include "serial/link.h"
#include "systemc/link.h"

#include <string.h>

typedef struct {
    const char *name; /* a final ':' means that an argument follows */
    ct_status (*open)(const ct_backend_spec *, ct_backend **, ct_error *);
    bool one_for_each_thread;
} entry;

static ct_status open_model(const ct_backend_spec *spec, ct_backend **backend, ct_error *error) {
    (void)spec;
    ct_chip *model;
    CT_TRY(ct_chip_open_model(NULL, &model, error));
    return ct_pins_backend_open(model, backend, error);
}

static ct_status open_rtl(const ct_backend_spec *spec, ct_backend **backend, ct_error *error) {
    (void)spec;
    ct_chip *rtl;
    CT_TRY(ct_chip_open_fastest_rtl(&rtl, error));
    return ct_pins_backend_open(rtl, backend, error);
}

static ct_status open_lockstep(const ct_backend_spec *spec, ct_backend **backend, ct_error *error) {
    (void)spec;
    ct_chip *model, *rtl, *pair;
    CT_TRY(ct_chip_open_model(NULL, &model, error));
    const ct_status status = ct_chip_open_rtl(0, &rtl, error);
    if (status != CT_OK) {
        ct_chip_close(model);
        return status;
    }
    CT_TRY(ct_chip_open_lockstep(model, rtl, &pair, error));
    return ct_pins_backend_open(pair, backend, error);
}

static const entry entries[] = {
    {"sw", ct_software_backend_open, true},
    {"model", open_model, true},
    {"rtl", open_rtl, true},
    {"lockstep", open_lockstep, true},
    {"systemc", ct_systemc_backend_open, true},
    {"serial:", ct_serial_backend_open, false},
};

static ct_status find_entry(const ct_backend_spec *spec, const entry **found, ct_error *error) {
    ct_spelling spelling = {.typed = spec->name ? spec->name : "sw"};
    for (size_t i = 0; i < sizeof entries / sizeof *entries; i++) {
        const char *name = entries[i].name;
        const size_t length = strlen(name);
        if (strncmp(spelling.typed, name, name[length - 1] == ':' ? length : length + 1) == 0) {
            *found = &entries[i];
            return CT_OK;
        }
        ct_spelling_offer(&spelling, name);
    }
    return CT_FAIL(error, CT_BAD_INPUT, "unknown backend '%.40s'; did you mean '%s'?",
                   spelling.typed, spelling.nearest);
}

bool ct_backend_is_software(const ct_backend_spec *spec) {
    return !spec->name || strcmp(spec->name, "sw") == 0;
}

ct_status ct_backend_check_threads(const ct_backend_spec *spec, unsigned threads, ct_error *error) {
    const entry *found;
    CT_TRY(find_entry(spec, &found, error));
    if (threads > 1 && !found->one_for_each_thread)
        return CT_FAIL(error, CT_BAD_INPUT, "the backend %s runs on one thread only", spec->name);
    return CT_OK;
}

ct_status ct_backend_open(const ct_backend_spec *spec, ct_backend **backend, ct_error *error) {
    *backend = NULL;
    const entry *found;
    CT_TRY(find_entry(spec, &found, error));
    CT_TRY(found->open(spec, backend, error));
    ct_position start;
    ct_start_position(&start);
    const ct_status status = ct_backend_load(*backend, &start, error);
    if (status != CT_OK) {
        ct_backend_close(*backend);
        *backend = NULL;
    }
    return status;
}
