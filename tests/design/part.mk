# Someone's own Verilog. The suites share one built design, whose fault is chosen when it starts.

TEST_DIRS += tests/design
TEST_TARGETS += test-adapt
LINT_TARGETS += lint-design

.PHONY: test-adapt lint-design

FAULTY_DESIGN := $(BUILD)/faulty/design
unit: $(FAULTY_DESIGN)/simulator
$(FAULTY_DESIGN)/simulator: tests/design/faulty_adapter.sv $(EXAMPLE_DESIGN) $(wildcard sw/design/harness/*) | $(BUILD)/chiptest
	$(call say,ADAPT,$(@D))
	$(Q)VERILATOR='$(VERILATOR)' $(BUILD)/chiptest adapt $(filter %.v %.sv,$^) --top faulty_adapter \
	    --pseudo-legal --out $(@D) --force >/dev/null

test-adapt: sims-prefix $(FAULTY_DESIGN)/simulator ## Build and check the example design with an installed copy
	$(Q)VERILATOR='$(VERILATOR)' tests/design/installed $(SIMS)/prefix $(FAULTY_DESIGN)

lint-design:
	$(Q)$(LINT_VERILOG) --top-module chiptest_adapter $(EXAMPLE_DESIGN)
