# Other simulators: Icarus on the RTL and the netlist, DPI-C, and the newest Verilator.

TEST_DIRS += tests/sims
TEST_PACKAGES += iverilog
TOOL_PACKAGES += yosys liblz4-dev
TEST_TARGETS += test-icarus test-dpi
LINT_TARGETS += lint-dpi
SIGNOFF_PARTS += icarus netlist dpi newest-verilator

SIMS := $(BUILD)/sims
DPI_SOURCES := csim/dpi/chiptest_dpi.sv csim/dpi/chiptest_model.sv

.PHONY: test-icarus test-netlist test-dpi test-newest-verilator lint-dpi install-sims sims-prefix

# ---- Icarus ----

$(SIMS)/rtl.vvp: tests/sims/vectors_tb.sv $(RTL_SOURCES) $(RTL_HEADERS)
	$(call say,IVERILOG,$@)
	$(Q)iverilog -g2012 -Wall -Irtl -s vectors_tb -o $@ $(filter-out %.vh,$^)

$(SIMS)/netlist.v: tests/sims/netlist.ys $(RTL_SOURCES) $(RTL_HEADERS)
	$(call say,YOSYS,$@)
	$(Q)yosys -q -l $(SIMS)/netlist.log \
	    -p 'read_verilog -defer -sv -Irtl $(RTL_SOURCES); script $<; write_verilog -noattr $@'

$(SIMS)/netlist.vvp: tests/sims/vectors_tb.sv $(SIMS)/netlist.v
	$(call say,IVERILOG,$@)
	$(Q)iverilog -g2012 -s vectors_tb -o $@ $^

# $(call play_vectors,CYCLES,SEEDS)
play_vectors = tests/sims/play-vectors $(BUILD)/chiptest $< $(1) $(2)

test-icarus: $(SIMS)/rtl.vvp $(BUILD)/chiptest ## Run the RTL under Icarus, with four states; CYCLES=4000 SEEDS='1 2 3'
	$(Q)$(call play_vectors,$(or $(CYCLES),4000),$(or $(SEEDS),1 2 3))

test-netlist: $(SIMS)/netlist.vvp $(BUILD)/chiptest ## The same for the synthesised gates; CYCLES=2000 SEEDS=1
	$(Q)$(call play_vectors,$(or $(CYCLES),2000),$(or $(SEEDS),1))

# Every seed is another power-up, with every register and memory unknown.
$(SIGNOFF)/icarus.rows: $(SIMS)/rtl.vvp $(BUILD)/chiptest
	$(call signoff_row,Icarus: the RTL with four states,$(call play_vectors,10000,$$(seq 20)))

$(SIGNOFF)/netlist.rows: $(SIMS)/netlist.vvp $(BUILD)/chiptest
	$(call signoff_row,Icarus: the synthesised netlist,$(call play_vectors,6000,2 3))

# ---- What users' testbenches need, and the examples against an installed copy ----

install: install-sims
install-sims:
	install -D -m 644 -t "$(DEST)/share/chiptest/dpi" $(DPI_SOURCES)
	install -D -m 644 -t "$(DEST)/share/chiptest/systemc" $(wildcard csim/systemc/*.h)
	install -D -m 644 -t "$(DEST)/share/chiptest/rtl/bus/driver" sw/eval/weights.inc

# With `always` taken as old, this make rewrites nothing that another may be writing.
sims-prefix: $(BUILD)/chiptest $(SHARED_LIBRARY) $(HEADER) $(BUILD)/chiptest.pc $(BUILD)/chiptest-shared.pc
	$(Q)$(MAKE) --old-file=always install PROGRAMS=$< DESTDIR= PREFIX=$(abspath $(SIMS)/prefix) >/dev/null

RUN_EXAMPLE = VERILATOR='$(VERILATOR)' tests/sims/run-example $(SIMS)

test-dpi: sims-prefix ## Build and run the DPI-C example against an installed copy
	$(Q)$(RUN_EXAMPLE) dpi

$(SIGNOFF)/dpi.rows: sims-prefix
	$(call signoff_row,The model through DPI-C,$(RUN_EXAMPLE) dpi)

lint-dpi:
	$(Q)$(LINT_VERILOG) --timing --top-module testbench $(DPI_SOURCES) $(RTL_SOURCES) \
	    docs/examples/dpi/testbench.sv

# ---- The newest Verilator ----

CHECK_NEWEST = MAKE='$(MAKE)' tests/sims/newest-verilator $(BUILD)/newest $(NEWEST_VERILATOR)

test-newest-verilator: ## Build and test with conda-forge's Verilator, or NEWEST_VERILATOR=PATH
	@$(INSTALL_PACKAGES) liblz4-dev
	+$(Q)$(CHECK_NEWEST)

$(SIGNOFF)/newest-verilator.rows:
	+$(call signoff_row,The newest Verilator,$(CHECK_NEWEST))
