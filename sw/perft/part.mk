# Perft, suites, and the perftree wrapper.

PACKAGES += libcsv-dev
LIB_DIRS += sw/perft sw/perft/suite
LIB_LIBS += -lcsv -ljansson
TEST_DIRS += tests/perft
PROGRAMS += $(BUILD)/chiptest-perftree
HELPER_NAMES += chiptest-perftree

$(BUILD)/chiptest-perftree: sw/perft/chiptest-perftree
	$(call say,COPY,$@)
	$(Q)install $< $@

.PHONY: check-perft

check-perft: $(BUILD)/chiptest ## Check the known counts and the public suites; BACKEND=sw MAX_NODES=200000000
	$(Q)tests/perft/check-public-counts $< $(or $(BACKEND),sw) $(or $(MAX_NODES),200000000)

bench: $(BUILD)/time-lookup

$(BUILD)/time-lookup: $(call objects_of,tests/perft/lookup/time_lookup.c) $(LIBRARY)
	$(call link)

# Timed code is built as the library is, not as the tests are.
$(call objects_of,tests/perft/lookup/time_lookup.c): PART_FLAGS += $(CFLAGS)
