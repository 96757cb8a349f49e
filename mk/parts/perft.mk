LIB_DIRS += sw/perft
TEST_DIRS += tests/perft
