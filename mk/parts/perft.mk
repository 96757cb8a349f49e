# Perft, suites, comparison with other generators, and the perftree wrapper.

LIB_DIRS += sw/perft
TEST_DIRS += tests/perft
PROGRAMS += $(BUILD)/chiptest-perftree
HELPER_NAMES += chiptest-perftree

$(BUILD)/chiptest-perftree: sw/perft/chiptest-perftree
	$(call say,COPY,$@)
	$(Q)install $< $@
