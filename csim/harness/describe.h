/* The chip's words as text. They describe whatever the bits say, a broken board too. */
#ifndef CT_HARNESS_DESCRIBE_H
#define CT_HARNESS_DESCRIBE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Such as "ILLEGAL". */
const char *ct_chip_code_name(unsigned code);

/* Such as "PLANE_VICTIM_MASK". */
const char *ct_chip_probe_name(unsigned probe);

void ct_describe_square(FILE *out, uint64_t square);

/* Such as "e7e8q". */
void ct_describe_move(FILE *out, uint16_t move);

/* Such as "MAKE e2e4". */
void ct_describe_command(FILE *out, unsigned op, uint64_t data);

/* A response's data and what it means, such as "0x14, count 20". */
void ct_describe_answer(FILE *out, unsigned op, bool last, uint64_t data);

/* A FEN, from the five words in the order of the LOAD commands. A wall is W or w. */
void ct_describe_board(FILE *out, const uint64_t *words);

#endif
