/* A position and its labels, as a line of FEN, EPD or CSV. */
#ifndef CT_DATASETS_LABELS_H
#define CT_DATASETS_LABELS_H

#include "base/buffer.h"
#include "datasets/line/search.h"
#include "datasets/scorer.h"

/* Use each from one thread. */
typedef struct {
    const ct_set_labels *labels;
    ct_scorer scorer;
    ct_line_finder *finder;
} ct_labeller;

/* Close it even if this fails. */
ct_status ct_labeller_open(ct_labeller *labeller, const ct_set_labels *labels, ct_error *error);
void ct_labeller_close(ct_labeller *labeller);
uint64_t ct_labeller_bytes(const ct_set_labels *labels);

/* Only CSV has one. */
void ct_write_heading(const ct_set_labels *labels, ct_buffer *text);

ct_status ct_write_labelled(ct_labeller *labeller, const ct_position *position, uint64_t paths,
                            ct_buffer *text, ct_error *error);

#endif
