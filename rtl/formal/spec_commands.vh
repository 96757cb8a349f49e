// The commands and the response codes, taken from docs/chip.md.
localparam [4:0] INFO = 0, STATUS = 1, COUNT = 2, NEXT = 3, LIST = 4, LEGAL = 5, MAKE = 6;
localparam [4:0] UNMAKE = 7, PASS = 8, PERFT = 9, READ = 10, SET_WEIGHT = 11, EVALUATE = 12;
localparam [4:0] KEY = 13, WALK = 14, SEARCH = 15, LOAD_KIND0 = 16, LOAD_KIND1 = 17;
localparam [4:0] LOAD_KIND2 = 18, LOAD_OURS = 19, LOAD_STATE = 20, ESTIMATE = 21, REMEMBER = 22;
localparam [4:0] LIMIT = 23;
localparam [2:0] OK = 0, NO_MOVE = 1, ILLEGAL = 2, UNSUPPORTED = 3, STOPPED = 4;
