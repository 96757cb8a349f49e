// What a sequencer asks of the board, the rules and the order in one cycle, as two words.
// One runs at a time and the others ask for nothing, so the core joins their words with an OR.
// verilator lint_off UNUSEDPARAM

// The plan says what would be done. Long paths start from it, so it comes early in the cycle.
localparam PLAN_AFTER = 0;           // 16 bits: the move that START goes on from, or zero
localparam PLAN_LEAST_VICTIM = 16;   // 3 bits: the order ends there. Steady from its start
localparam PLAN_ORDERING = 19;       // a step may come; else the order's outputs are undefined
localparam PLAN_BACK = 20;           // APPLY takes a move back, and does not make the order's last
localparam PLAN_PASS = 21;           // APPLY moves nobody
localparam PLAN_STACKED = 22;        // the undo word is the stack's, not the host's
localparam PLAN_SCORED = 23;         // the sums and the key follow APPLY, and look its men up in case
localparam PLAN_BULK = 24;           // COUNT adds the adder's count, and not 1

// The actions do it, at the next edge. They only enable registers, so they may come late.
localparam ACT_START = 0;            // the order
localparam ACT_STEP = 1;
localparam ACT_APPLY = 2;            // the board
localparam ACT_RESCAN = 3;           // the rules
localparam ACT_KEEP = 4;             // REACH keeps the parent's targets: this child is a leaf
localparam ACT_CLEAR = 5;            // the counter of nodes
localparam ACT_COUNT = 6;
localparam ACT_PUSH = 7;             // the stack. Apart from APPLY, to keep a late unmake off its RAM
localparam ACT_PEEK = 8;             // the rules see the order's last move made, and the board stays

// verilator lint_on UNUSEDPARAM
