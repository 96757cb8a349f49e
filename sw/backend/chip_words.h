/* A position as the chip's five words, in the order of the LOAD commands. Only a change of form:
 * no rule of chess is applied. */
#ifndef CT_BACKEND_CHIP_WORDS_H
#define CT_BACKEND_CHIP_WORDS_H

#include "chiptest/chess.h"
#include "chiptest/chip.h"

void ct_position_to_words(const ct_position *position, uint64_t words[CHIP_READ_WORDS]);
void ct_position_from_words(const uint64_t words[CHIP_READ_WORDS], ct_position *position);

#endif
