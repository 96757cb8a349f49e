/* Runs `compare` on the small generator in faulty/. */
#ifndef CT_TESTS_COMPARE_FAULTY_ENGINE_H
#define CT_TESTS_COMPARE_FAULTY_ENGINE_H

#include "support/support.h"

/* The JSON of a comparison that must find a difference. */
static inline json_t *difference_of(const char *arguments) {
    return run_json("chiptest compare --json %s; test $? = 1", arguments);
}

static inline json_t *difference_in(const char *faults, const char *options) {
    return difference_of(formatted("--engine 'faulty-engine %s' %s", faults, options));
}

static inline const char *first_move(const json_t *object, const char *list) {
    const char *move = json_string_value(json_array_get(json_object_get(object, list), 0));
    return move ? move : "";
}

#endif
