/* The evaluation unit's sums and stages. */
#include "csim/model/eval.h"

enum { BROADCAST = 1, COUNT = 2, WEIGH = 4, BLEND = 8, FULL_PHASE = 32, SUM_BITS = 18 };

static void forget_men(model_eval *eval) {
    eval->kept = false;
    eval->swept = 0;
    eval->men = eval->reading = (model_sums){0};
}

void ct_model_eval_reset(model_eval *eval) {
    forget_men(eval);
    eval->cleared = 0;
    eval->stages = 0;
    eval->pawns_changed = true;
    eval->scored = false;
}

/* `sign` is 1 to put the man down, -1 to lift it. */
static void read_table(model_eval *eval, struct model_man man, bool black, int sign) {
    static const int phase_of[KINDS] = {[CHIP_KIND_KNIGHT] = 1,
                                        [CHIP_KIND_BISHOP] = 1,
                                        [CHIP_KIND_ROOK] = 3,
                                        [CHIP_KIND_QUEEN] = 6};
    if (man.kind == CHIP_KIND_NONE || man.kind == CHIP_KIND_WALL)
        return;
    const unsigned square = 8 * own_rank(black, man.square / 8) + man.square % 8;
    const model_weight weight = eval->weights[64 * (man.kind - CHIP_KIND_PAWN) + square];
    const int for_white = black ? -sign : sign;
    eval->reading.middlegame += (uint32_t)(for_white * weight.middlegame);
    eval->reading.endgame += (uint32_t)(for_white * weight.endgame);
    eval->reading.phase += (uint32_t)(sign * phase_of[man.kind]);
}

static void keep_men(model_eval *eval, const model_board *board, const model_eval_inputs *inputs) {
    eval->men.middlegame += eval->reading.middlegame;
    eval->men.endgame += eval->reading.endgame;
    eval->men.phase += eval->reading.phase;
    eval->reading = (model_sums){0};

    if (eval->kept && inputs->move) {
        const bool by_black = board->black != inputs->unmake;
        const int forwards = inputs->unmake ? -1 : 1;
        const model_change change = ct_model_change(inputs->move, by_black);
        for (int i = 0; i < 2; i++) {
            read_table(eval, change.lifted[i], by_black, -forwards);
            read_table(eval, change.placed[i], by_black, forwards);
        }
        read_table(eval, change.captured, !by_black, -forwards);
    } else if (!eval->kept && inputs->wanted && eval->cleared == CHIP_WEIGHTS) {
        const uint8_t square = eval->swept;
        read_table(eval, (struct model_man){kind_on(board, square), square},
                   holds(board->ours, square) == board->black, 1);
        eval->swept = (square + 1) % 64;
        eval->kept = square == 63;
    }
}

static void weigh(model_eval *eval) {
    eval->total = eval->men;
    for (int term = 0; term < MODEL_TERMS; term++) {
        const model_weight weight = eval->weights[CHIP_FIRST_TERM_WEIGHT + term];
        eval->total.middlegame += (uint32_t)(eval->leads[term] * weight.middlegame);
        eval->total.endgame += (uint32_t)(eval->leads[term] * weight.endgame);
    }
}

static int for_mover(uint32_t white_sum, bool black) {
    const int sum = (int)bit_field(black ? -white_sum : white_sum, 0, SUM_BITS);
    return sum < 1 << (SUM_BITS - 1) ? sum : sum - (1 << SUM_BITS);
}

static void blend(model_eval *eval, bool black) {
    const int material = (int)bit_field(eval->men.phase, 0, 9);
    const int phase = material < FULL_PHASE ? material : FULL_PHASE;
    const int sum = for_mover(eval->total.middlegame, black) * phase +
                    for_mover(eval->total.endgame, black) * (FULL_PHASE - phase);
    const int score = (sum - (sum & (FULL_PHASE - 1))) / FULL_PHASE; /* rounded down */
    eval->score = (int16_t)(score > INT16_MAX ? INT16_MAX : score < INT16_MIN ? INT16_MIN : score);
    eval->scored = true;
}

/* Any change to the board starts the stages again, so the model can broadcast as it counts. */
static void run_stages(model_eval *eval, const model_geometry *geometry, const model_board *board,
                       bool wanted) {
    if (eval->stages == COUNT) {
        if (eval->pawns_changed)
            ct_model_count_pawn_terms(board, eval->leads);
        ct_model_count_piece_terms(geometry, board, eval->leads);
        eval->pawns_changed = false;
    } else if (eval->stages == WEIGH) {
        weigh(eval);
    } else if (eval->stages == BLEND) {
        blend(eval, board->black);
    }
    if (eval->stages)
        eval->stages = (uint8_t)(eval->stages == BLEND ? 0 : eval->stages << 1);
    else if (wanted && eval->kept && !eval->scored)
        eval->stages = BROADCAST;
}

void ct_model_eval_clock(model_eval *eval, const model_geometry *geometry, const model_board *board,
                         const model_eval_inputs *inputs) {
    const model_move *move = inputs->move;
    run_stages(eval, geometry, board, inputs->wanted);
    keep_men(eval, board, inputs);

    if (eval->cleared < CHIP_WEIGHTS)
        eval->weights[eval->cleared++] = (model_weight){0};
    if (inputs->set)
        eval->weights[bit_field(inputs->data, CHIP_WEIGHT_ADDRESS, 9)] =
            (model_weight){(int16_t)bit_field(inputs->data, CHIP_WEIGHT_MIDDLEGAME, 16),
                           (int16_t)bit_field(inputs->data, CHIP_WEIGHT_ENDGAME, 16)};
    if (inputs->set || inputs->load)
        forget_men(eval);
    if (inputs->load ||
        (move && (move->aggressor == CHIP_KIND_PAWN || move->victim == CHIP_KIND_PAWN)))
        eval->pawns_changed = true;
    if (inputs->set || inputs->load || move) {
        eval->scored = false;
        eval->stages = eval->kept && !inputs->unmake ? BROADCAST : 0;
    }
}
