# Comparison with other move generators.

LIB_DIRS += sw/compare
TEST_DIRS += tests/compare
