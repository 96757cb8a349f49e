#include "csim/model/geometry.h"

#include <stdlib.h>
#include <string.h>

static void connect(model_wires *wires, int from, int to) {
    const int files = to % 8 - from % 8, ranks = to / 8 - from / 8;
    const plane end = square_plane((unsigned)to);
    plane *lines = to > from ? wires->rising : wires->falling;
    if (files == 0)
        lines[AXIS_FILE] |= end;
    if (ranks == 0)
        lines[AXIS_RANK] |= end;
    if (files == ranks)
        lines[AXIS_DIAG] |= end;
    if (files == -ranks)
        lines[AXIS_ANTI] |= end;
    if (abs(files * ranks) == 2)
        wires->knight |= end;
    if (abs(files) <= 1 && abs(ranks) <= 1)
        wires->king |= end;
}

/* Bit N of Edwards' stream is the parity of N's prime factors, so the opposite of the bit of N over
 * any one of them. */
static void write_key_words(uint64_t *words) {
    enum { BITS = 64 * MODEL_KEY_WORDS };
    uint8_t parity[BITS];
    memset(parity, 1, BITS);
    parity[0] = parity[1] = 0;
    /* A round settles the numbers that have at most one factor over its prime. */
    for (unsigned prime = 2; prime * prime < BITS; prime++) {
        unsigned factor = 2;
        while (factor * factor <= prime && prime % factor)
            factor++;
        if (factor * factor > prime)
            for (unsigned rest = 2, multiple = 2 * prime; multiple < BITS; multiple += prime)
                parity[multiple] = parity[rest++] ^ 1;
    }
    for (unsigned word = 0; word < MODEL_KEY_WORDS; word++) {
        uint64_t bits = 0;
#pragma GCC unroll 64
        for (unsigned bit = 0; bit < 64; bit++)
            bits = 2 * bits + parity[64 * word + bit];
        words[word] = bits;
    }
}

void ct_model_wire_up(model_geometry *geometry) {
    write_key_words(geometry->key_words);
    for (int from = 0; from < 64; from++) {
        geometry->from[from] = (model_wires){0};
        for (int to = 0; to < 64; to++)
            if (to != from)
                connect(&geometry->from[from], from, to);
    }
}
