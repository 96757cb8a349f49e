TEST_DIRS += tests/sims
