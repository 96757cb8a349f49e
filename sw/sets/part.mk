LIB_DIRS += sw/sets sw/sets/build
TEST_DIRS += tests/sets

.PHONY: test-sets-deep

test-sets-deep: $(BUILD)/chiptest ## Check the sets' published counts to ply 7, and ply 5 in lock-step
	$(Q)tests/sets/deep $<
