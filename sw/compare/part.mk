# Comparison with other move generators.

LIB_DIRS += sw/compare sw/compare/diagnosis sw/compare/positions sw/compare/sides
TEST_DIRS += tests/compare

unit: $(BUILD)/faulty-engine

$(BUILD)/faulty-engine: $(call objects_of,$(call sources_in,tests/compare/faulty))
	$(call say,LINK,$@)
	$(Q)$(LINK) -o $@ $^
