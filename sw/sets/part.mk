LIB_DIRS += sw/sets sw/sets/build
TEST_DIRS += tests/sets

.PHONY: test-sets-deep

test-sets-deep: $(BUILD)/chiptest ## Check the sets' published counts to ply 7, and ply 5 in lock-step
	$(Q)tests/sets/deep $<

bench: $(BUILD)/time-find

$(BUILD)/time-find: $(call objects_of,tests/sets/timing/time_find.c) $(LIBRARY)
	$(call link)

# Timed code is built as the library is, not as the tests are.
$(call objects_of,tests/sets/timing/time_find.c): PART_FLAGS += $(CFLAGS)
