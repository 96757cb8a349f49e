LIB_DIRS += sw/perft
