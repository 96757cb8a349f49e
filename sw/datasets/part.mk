LIB_DIRS += sw/datasets sw/datasets/line
TEST_DIRS += tests/datasets
TEST_PACKAGES += zstd
