# Line, toggle and functional coverage of the regression, as one report.

TOOL_PACKAGES += python3 yosys
SIGNOFF_PARTS += coverage
COVERAGE := $(BUILD)/coverage
COVERAGE_SEEDS ?= 1 2
COVERAGE_CYCLES ?= 3000000
COVERAGE_RUNS := $(COVERAGE_SEEDS:%=$(COVERAGE)/run-%.dat)
LARGEST_SETTING := $(lastword $(filter CORES-%,$(FAST_SETTINGS)))
FURTHER_RUNS := $(foreach run,run underpromotions,$(LARGEST_SETTING:%=$(COVERAGE)/%/$(run).dat)) \
    $(COVERAGE)/high_counts.dat $(COVERAGE)/underpromotions.dat $(COVERAGE)/plain.bins

$(eval $(call covered_variant,covered,$(PROBED_SOURCES)))

$(COVERAGE)/run-%.dat: $(BUILD)/variants/covered
	$(call say,REGRESS,$@)
	$(Q)CHIPTEST_COVERAGE=$@ $< regress --seed $* --cycles $(COVERAGE_CYCLES) --no-shrink \
	    --coverage $(@:.dat=.bins) >$(@:.dat=.log) || { cat $(@:.dat=.log); exit 1; }

# The board with the most cores has every point that any board has. It counts only in the files that
# its parameters reach, since the rest are the same logic.
$(COVERAGE)/board.vlt: $(RTL_SOURCES)
	$(call say,GEN,$@)
	$(Q){ echo '`verilator_config' && grep -LwE 'CORES|EVAL|LEAD|OFFER_MADE' $^ $(wildcard rtl/*.vh) | \
	    sed 's/.*/coverage_off -file "&"/'; } >$@

$(eval $(call covered_variant,covered_board,$(call flags_of_setting,$(LARGEST_SETTING)) \
    $(COVERAGE)/board.vlt $(PROBED_SOURCES)))
$(BUILD)/verilated/Vchip_covered_board.h: $(wildcard rtl/boards/*/board.toml)

# The report takes the parameters from the folder's name.
$(COVERAGE)/$(LARGEST_SETTING)/run.dat: $(BUILD)/variants/covered_board
	$(call say,REGRESS,$@)
	$(Q)CHIPTEST_COVERAGE=$@ $< regress --seed 1 --cycles $(COVERAGE_CYCLES) --no-shrink >/dev/null

$(COVERAGE)/%.dat: tests/signoff/coverage_report/%.replay $(BUILD)/variants/covered
	$(call say,REGRESS,$@)
	$(Q)CHIPTEST_COVERAGE=$@ $(lastword $^) regress --replay $< >/dev/null

$(COVERAGE)/$(LARGEST_SETTING)/%.dat: tests/signoff/coverage_report/%.replay $(BUILD)/variants/covered_board
	$(call say,REGRESS,$@)
	$(Q)CHIPTEST_COVERAGE=$@ $(lastword $^) regress --replay $< >/dev/null

# The counters slow the RTL many times, so the rarest functional bins get a plain run too.
$(COVERAGE)/plain.bins: $(BUILD)/chiptest
	$(call say,REGRESS,$@)
	$(Q)$< regress --seed 1 --cycles 40000000 --out $(COVERAGE) --coverage $@

REPORT_COVERAGE = PYTHONPATH=tests/signoff python3 -B -m coverage_report --out $(COVERAGE)/index.html \
    $(COVERAGE_RUNS) $(COVERAGE_RUNS:.dat=.bins) $(FURTHER_RUNS)

.PHONY: coverage
coverage: $(COVERAGE_RUNS) $(FURTHER_RUNS) ## Measure the regression's coverage, into build/coverage/index.html
	@$(INSTALL_PACKAGES) python3 yosys
	$(Q)$(REPORT_COVERAGE) --rows $(COVERAGE)/rows

# The rows carry the verdicts, so a failure must not delete them.
$(SIGNOFF)/coverage.rows: $(COVERAGE_RUNS) $(FURTHER_RUNS)
	-$(Q)$(REPORT_COVERAGE) --rows $@
