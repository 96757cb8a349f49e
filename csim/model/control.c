/* Takes one command at a time, runs it, and holds each response until it is taken. A command that
 * changes the board does so in the cycle that it responds. */
#include "csim/model/core.h"

static void respond(model_core *core, uint8_t code, uint64_t data, bool last) {
    model_control *control = &core->control;
    /* The chip adds its cores' answers, so only the first gives more than its share of the nodes.
     */
    const bool speaks = core->index == 0 || control->state == CHIP_CONTROL_PERFT ||
                        (control->state == CHIP_CONTROL_SEARCH && last);
    control->response.valid = true;
    control->response.code = code;
    control->response.data = speaks ? data : 0;
    control->response.last = last;
    if (last)
        control->state = CHIP_CONTROL_IDLE;
}

static void finish(model_core *core, uint64_t data) {
    respond(core, CHIP_RSP_OK, data, true);
}

static void refuse(model_core *core, uint8_t code) {
    respond(core, code, 0, true);
}

static uint64_t info_word(const ct_chip_config *config) {
    return (uint64_t)(!config->no_count << CHIP_INFO_COUNT | !config->no_perft << CHIP_INFO_PERFT |
                      !config->no_chess960 << CHIP_INFO_CHESS960 |
                      !config->no_eval << CHIP_INFO_EVAL | !config->no_search << CHIP_INFO_SEARCH |
                      CHIP_INTERFACE_VERSION << CHIP_INFO_VERSION) |
           config->cores << CHIP_INFO_CORES;
}

static void read_back(model_core *core) {
    const model_board *board = &core->board;
    const unsigned word = core->control.word;
    if (word < CHIP_READ_WORDS - 1) {
        respond(core, CHIP_RSP_OK, word < 3 ? board->kind_bits[word] : board->ours, false);
        core->control.word++;
    } else if (core->rules.phase == CHIP_PHASE_READY) {
        /* An en passant right is read back only if it has a legal capture. */
        const uint32_t hidden = core->rules.targets.en_passant ? 0 : 15 << CHIP_STATE_EN_PASSANT;
        finish(core, board->state & ~hidden);
    }
}

static void pass(model_core *core, model_request *request) {
    if (core->rules.threats.checkers || !core->rules.threats.playable) {
        refuse(core, CHIP_RSP_ILLEGAL);
        return;
    }
    *request = (model_request){.change = CHANGE_MAKE, .rescan = true};
    finish(core, undo_word(&request->move, core->board.state));
}

static void set_weight(model_core *core, model_request *request) {
    if (bit_field(core->control.data, CHIP_WEIGHT_ADDRESS, 9) >= CHIP_WEIGHTS) {
        refuse(core, CHIP_RSP_ILLEGAL);
        return;
    }
    request->change = CHANGE_WEIGHT;
    finish(core, 0);
}

/* Hands the command to the order or another sequencer, if it is one of theirs. */
static bool hand_over(model_core *core) {
    model_control *control = &core->control;
    const bool lists = control->op == CHIP_OP_NEXT || control->op == CHIP_OP_LIST;
    if (lists || control->op == CHIP_OP_LEGAL || control->op == CHIP_OP_MAKE) {
        ct_model_order_start(&core->order, &core->board, bit_field(control->data, 0, 16));
        control->state = lists ? CHIP_CONTROL_STREAM : CHIP_CONTROL_PROBE;
    } else if (control->op == CHIP_OP_PERFT && !core->config->no_perft) {
        ct_model_perft_start(core);
        control->state = CHIP_CONTROL_PERFT;
    } else if (control->op == CHIP_OP_WALK && !core->config->no_search) {
        ct_model_walk_start(core);
        control->state = CHIP_CONTROL_WALK;
    } else if (control->op == CHIP_OP_SEARCH && !core->config->no_search &&
               ct_model_search_start(core)) {
        control->state = CHIP_CONTROL_SEARCH;
    }
    return control->state != CHIP_CONTROL_EXECUTE;
}

/* The other commands answer as soon as what they need is there. */
static void execute(model_core *core, model_request *request) {
    const uint8_t op = core->control.op;
    const bool ready = core->rules.phase == CHIP_PHASE_READY;
    const bool has_search = !core->config->no_search;
    if (op == CHIP_OP_INFO) {
        finish(core, info_word(core->config));
    } else if (op == CHIP_OP_STATUS) {
        if (ready)
            finish(core, status_word(&core->rules));
    } else if (op == CHIP_OP_COUNT && !core->config->no_count) {
        if (is_counted(&core->rules))
            finish(core, core->rules.count);
    } else if (op == CHIP_OP_PASS) {
        if (ready)
            pass(core, request);
    } else if (op == CHIP_OP_READ) {
        read_back(core);
    } else if (op == CHIP_OP_SET_WEIGHT && (core->has_eval || has_search)) {
        if (core->sums.cleared == CHIP_WEIGHTS)
            set_weight(core, request);
    } else if (op == CHIP_OP_EVALUATE && core->has_eval) {
        if (core->eval.scored)
            finish(core, (uint16_t)core->eval.score);
    } else if (op == CHIP_OP_KEY && has_search) {
        if (ready && is_summed(&core->sums))
            finish(core, ct_model_key(&core->sums, core->geometry, &core->board,
                                      core->rules.targets.en_passant));
    } else if (op == CHIP_OP_ESTIMATE && has_search) {
        if (is_summed(&core->sums))
            finish(core, (uint16_t)ct_model_lean_score(&core->sums, &core->board));
    } else if (op == CHIP_OP_REMEMBER && has_search) {
        const bool fits = ct_model_remember(&core->search, core->control.data);
        respond(core, fits ? CHIP_RSP_OK : CHIP_RSP_ILLEGAL, 0, true);
    } else if (op == CHIP_OP_LIMIT && has_search) {
        core->search.limit = core->control.data;
        finish(core, 0);
    } else if (op == CHIP_OP_SEARCH && has_search) {
        refuse(core, CHIP_RSP_ILLEGAL);
    } else if (op == CHIP_OP_UNMAKE) {
        *request = (model_request){CHANGE_UNMAKE, .rescan = true};
        finish(core, 0);
    } else if (op >= CHIP_OP_LOAD_KIND0 && op <= CHIP_OP_LOAD_STATE) {
        *request = (model_request){CHANGE_LOAD, .rescan = true};
        finish(core, 0);
    } else {
        refuse(core, CHIP_RSP_UNSUPPORTED);
    }
}

static model_step step_order(model_core *core, bool captures_only) {
    return ct_model_order_step(&core->order, core->geometry, &core->board, &core->rules.targets,
                               captures_only ? CHIP_KIND_PAWN : CHIP_KIND_NONE);
}

static void stream(model_core *core) {
    const model_step step =
        step_order(core, bit_field(core->control.data, CHIP_LIST_CAPTURES_ONLY, 1));
    if (step.found)
        respond(core, CHIP_RSP_OK, move_word(&core->order.last),
                step.final || core->control.op == CHIP_OP_NEXT);
    else if (step.final)
        refuse(core, CHIP_RSP_NO_MOVE);
}

static void give_verdict(model_core *core, model_request *request) {
    if (!ct_model_last_is_legal(&core->order, &core->board)) {
        refuse(core, CHIP_RSP_ILLEGAL);
        return;
    }
    if (core->control.op == CHIP_OP_MAKE)
        *request = (model_request){CHANGE_MAKE, .move = core->order.last, .rescan = true};
    finish(core, undo_word(&core->order.last, core->board.state));
}

static void report_steps(model_core *core) {
    model_walk *walk = &core->walk;
    if (walk->filled == 4) {
        respond(core, CHIP_RSP_OK, walk->steps, false);
        walk->steps = walk->filled = 0;
    } else if (walk->state == CHIP_WALKING_OFF) {
        respond(core, walk->stopped ? CHIP_RSP_STOPPED : CHIP_RSP_OK, walk->steps, true);
    }
}

static void report_search(model_core *core) {
    const bool last = core->control.word;
    respond(core, core->search.gave_up ? CHIP_RSP_STOPPED : CHIP_RSP_OK,
            last ? core->nodes : finding_word(&core->search), last);
    core->control.word = 1;
}

void ct_model_control_clock(model_core *core, const ct_chip_inputs *inputs,
                            model_request *request) {
    model_control *control = &core->control;
    control->response.valid &= !inputs->rsp_ready;
    const bool has_room = !control->response.valid;
    const bool ready = core->rules.phase == CHIP_PHASE_READY;

    if (control->state == CHIP_CONTROL_PERFT) {
        if (has_room && core->perft.state == CHIP_COUNTING_OFF)
            respond(core, core->perft.stopped ? CHIP_RSP_STOPPED : CHIP_RSP_OK, core->nodes, true);
    } else if (control->state == CHIP_CONTROL_SEARCH) {
        if (has_room && core->search.state == CHIP_SEARCHING_OFF)
            report_search(core);
    } else if (control->state == CHIP_CONTROL_WALK) {
        if (has_room)
            report_steps(core);
    } else if (control->state == CHIP_CONTROL_IDLE) {
        if (inputs->cmd_valid) {
            control->state = CHIP_CONTROL_EXECUTE;
            control->op = (uint8_t)bit_field(inputs->cmd_op, 0, 5);
            control->data = inputs->cmd_data;
            control->word = 0;
        }
    } else if (control->state == CHIP_CONTROL_EXECUTE) {
        if (!hand_over(core) && has_room)
            execute(core, request);
    } else if (control->state == CHIP_CONTROL_STREAM) {
        if (ready && has_room)
            stream(core);
    } else if (control->state == CHIP_CONTROL_PROBE) {
        if (ready) {
            step_order(core, false);
            control->state = CHIP_CONTROL_VERDICT;
        }
    } else if (has_room) {
        give_verdict(core, request);
    }
}
