/* Positions made to reach each rule's corners. A test has Stockfish confirm every count. */
#include "perft/suite_read.h"

// clang-format off
const char *const ct_built_in_suite[] = {
    /* Openings and middle games */
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - ;D1 20 ;D2 400 ;D3 8902 ;D4 197281",
    "r3k2r/pbpnqp1p/1p1b1np1/3Pp3/1P2P1B1/2N1BN2/P1Q2PPP/R3K2R b KQkq - ;D1 34 ;D2 1699 ;D3 57262",
    "2kr3r/1pq2pb1/p1n1b1pp/2pNp3/P1P1P1n1/1Q2BN2/1P2BPPP/3R1RK1 w - - ;D1 43 ;D2 1632 ;D3 69878",
    /* En passant: a cleared rank, pins, a checking pawn, two capturers */
    "8/1p6/8/K1P3r1/8/6k1/5p2/8 b - - ;D1 22 ;D2 88 ;D3 2091 ;D4 12020 ;D5 310146",
    "8/6b1/8/3pP3/8/2K5/8/6k1 w - d6 ;D1 7 ;D2 76 ;D3 557 ;D4 6791 ;D5 43978 ;D6 572444",
    "1b4k1/8/8/3pP3/8/6K1/8/8 w - d6 ;D1 9 ;D2 88 ;D3 626 ;D4 7222 ;D5 48977 ;D6 611859",
    "8/8/8/2k5/2pPp3/8/8/3RK3 b - d3 ;D1 8 ;D2 75 ;D3 582 ;D4 7544 ;D5 58554 ;D6 847937",
    "4k3/pppppppp/8/P1P1P1P1/1p1p1p1p/8/PPPPPPPP/4K3 w - - ;D1 18 ;D2 337 ;D3 6227 ;D4 115365",
    /* Castling: attacked paths, lost rooks, a check by castling */
    "r3k2r/8/1n4B1/8/8/1b4N1/8/R3K2R b KQkq - ;D1 5 ;D2 191 ;D3 6565 ;D4 229040",
    "r3k2r/1P4P1/8/8/8/8/1p4p1/R3K2R w KQkq - ;D1 39 ;D2 1007 ;D3 28659 ;D4 764007",
    "3k4/8/8/8/8/7b/8/R3K2R w KQ - ;D1 19 ;D2 194 ;D3 4845 ;D4 55248 ;D5 1475533",
    /* Chess960: king or rook stays, they swap, the rook is a shield */
    "1r4kr/8/8/8/8/8/8/1R4KR w HBhb - ;D1 24 ;D2 479 ;D3 10954 ;D4 237166",
    "2rk1r2/1p4p1/8/8/8/8/1P4P1/3RKR2 b FDfc - ;D1 3 ;D2 76 ;D3 1690 ;D4 40741 ;D5 962717",
    "4k3/8/8/8/8/8/8/qRK3R1 w GB - ;D1 16 ;D2 263 ;D3 5005 ;D4 103642",
    "rk3r2/8/8/8/8/8/8/2R2KR1 w GCfa - ;D1 3 ;D2 63 ;D3 1324 ;D4 29235 ;D5 669235",
    "nrkbbqrn/pppppppp/8/8/8/8/PPPPPPPP/NRKBBQRN w GBgb - ;D1 18 ;D2 324 ;D3 6682 ;D4 137243",
    /* Promotion: with capture, when pinned, out of check */
    "1n1r3k/2P3pP/8/8/8/8/1p2p3/R2N2K1 w - - ;D1 29 ;D2 775 ;D3 17124 ;D4 438766",
    "2b3k1/1P6/K7/8/8/8/6p1/5N1R w - - ;D1 20 ;D2 303 ;D3 5944 ;D4 94017",
    "K2r4/2P1P3/8/8/8/8/3p4/5k2 w - - ;D1 14 ;D2 190 ;D3 2699 ;D4 40303 ;D5 716710",
    /* Pins on every line, double check, mates and stalemates */
    "3r3k/q5b1/1B1RP3/8/r1NKP2r/2P1Q3/3B4/b2q2b1 w - - ;D1 3 ;D2 171 ;D3 3906 ;D4 212289",
    "4r1k1/8/8/8/1b6/8/3N1n2/R3K2R w KQ - ;D1 2 ;D2 52 ;D3 1487 ;D4 35476 ;D5 991318",
    "7k/5K2/8/6Q1/8/8/8/8 w - - ;D1 29 ;D2 22 ;D3 608 ;D4 1093 ;D5 30119 ;D6 65571",
    "6rk/6pp/7N/8/8/8/1q3PPP/3R2K1 w - - ;D1 24 ;D2 637 ;D3 13185 ;D4 379465",
    /* Material that no game reaches */
    "k7/8/8/4r3/1b6/5n2/8/4K2R w K - ;D1 3 ;D2 99 ;D3 1201 ;D4 34860 ;D5 475881",
    "nnnnknnn/8/8/2n2n2/2N2N2/8/8/NNNNKNNN w - - ;D1 41 ;D2 1639 ;D3 63290",
    "kb6/pp4QQ/2Q5/Q4Q2/3Q3Q/1Q4Q1/Q3Q3/2Q2Q1K w - - ;D1 204 ;D2 1310 ;D3 244171",
    NULL,
};
// clang-format on
