# The chip: its RTL under Verilator, the C model, and the lock-step harness.

VERILATOR ?= verilator
PACKAGES += verilator
RTL_SOURCES := $(sort $(wildcard rtl/*.v))
RTL_HEADERS := $(wildcard rtl/*.vh rtl/sim/*.vh rtl/sim/fast/*.vh)
PROBED_SOURCES := $(RTL_SOURCES) rtl/sim/chiptest_probed.v
PROBED_TOP := --top-module chiptest_probed
TRACING := --timescale 1ns/1ns --no-trace-params
TRACED_TOP := $(TRACING) $(PROBED_TOP)
VERILATOR_ROOT_DIR = $(eval VERILATOR_ROOT_DIR := \
    $(shell $(VERILATOR) --getenv VERILATOR_ROOT 2>/dev/null))$(VERILATOR_ROOT_DIR)
VERILATED_INCLUDES = -isystem $(VERILATOR_ROOT_DIR)/include \
    -isystem $(VERILATOR_ROOT_DIR)/include/vltstd -isystem $(BUILD)/verilated
# Every module is inlined, since the rule below compiles only the top one.
VERILATOR_FLAGS = $(INCLUDED_FIRST) --cc -O3 --inline-mult 0 --output-split 0 --output-split-cfuncs 0 \
    --x-assign fast --no-timing -Irtl -Irtl/sim $(if $(PINS_ONLY),-DCHIPTEST_PINS_ONLY -Wno-fatal)
COMPILE_VERILATED = $(CXX) -std=c++17 -w $(CXXFLAGS) $(SANITIZERS) $(VERILATED_INCLUDES)
TIDY_FLAGS += $(VERILATED_INCLUDES)

# `make PINS_ONLY=1` builds RTL whose inside has changed: without the probes and the planted faults.
$(GEN)/chip_probing.h: always
	$(call write_if_changed,echo '#define CT_CHIP_HAS_PROBES $(if $(PINS_ONLY),0,1)')
PINS_ONLY_HINT := $(if $(PINS_ONLY),false,{ echo "If you changed the RTL's inside, 'make PINS_ONLY=1' leaves out \
    what looks into it: see docs/verification.md." >&2; false; })

# $(eval $(call verilate,NAME,FLAGS AND FILES)) makes the class VNAME, in VNAME.h. Its object is
# $(BUILD)/verilated/VNAME.o, and what includes its header depends on $(BUILD)/verilated/VNAME.h.
define verilate
VERILATED_HEADERS += $(BUILD)/verilated/V$(1).h
$(BUILD)/verilated/V$(1).h: $(filter %.v %.sv %.vlt,$(2)) $(RTL_HEADERS) $(GEN)/chip_probing.h
	$$(call say,VERILATOR,V$(1))
	$(Q)rm -f $$@ $$(@D)/V$(1)__*
	$(Q)$(VERILATOR) $$(VERILATOR_FLAGS) --Mdir $$(@D) --prefix V$(1) $(2) >/dev/null \
	    $(if $(findstring chiptest_probed.v,$(2)),|| $$(PINS_ONLY_HINT))
	$(Q)$$(if $$(STATES),csim/harness/localise-wires $$(@D)/V$(1))
	$(Q)csim/harness/localise-temporaries $$(@D)/V$(1)
	$(Q)$$(if $$(STATES),csim/harness/specialise-states $$(@D)/V$(1) $$(STATES) rtl/chiptest_defs.vh)
	$(Q)$(if $(findstring --coverage,$(2)),python3 tests/signoff/coverage_report/quicken.py $$(@D)/V$(1))

$(BUILD)/verilated/V$(1).o: $(BUILD)/verilated/V$(1).h
	$$(call say,CXX,V$(1))
	$(Q)cd $$(@D) && printf '#include "%s"\n' V$(1).cpp V$(1)__*.cpp >V$(1)-all.cpp
	$(Q)$$(COMPILE_VERILATED) $$(PART_FLAGS) -c -o $$@ $$(@D)/V$(1)-all.cpp
endef

# Verilator's run-time library, by name: $(BUILD)/verilated/runtime/verilated_fst_c.o, say.
$(BUILD)/verilated/runtime/%.o:
	$(call say,CXX,$*.cpp)
	$(Q)$(COMPILE_VERILATED) -O1 -g0 $(PART_FLAGS) -c -o $@ $(VERILATOR_ROOT_DIR)/include/$*.cpp

TICKED_TOP := --top-module chiptest_ticked -fno-reloop
TICKED := $(TICKED_TOP) $(PROBED_SOURCES) rtl/sim/chiptest_ticked.v
$(eval $(call verilate,chip,$(TICKED)))
$(eval $(call verilate,chip_unprobed,-GPROBED=0 $(TICKED)))
VERILATED_CHIPS := $(BUILD)/verilated/Vchip.o $(BUILD)/verilated/Vchip_unprobed.o
$(VERILATED_CHIPS:.o=.h): INCLUDED_FIRST := -Irtl/sim/fast
$(VERILATED_CHIPS:.o=.h): STATES := rtl/sim/common_states.txt
$(VERILATED_CHIPS:.o=.h): rtl/sim/common_states.txt csim/harness/localise-wires csim/harness/specialise-states
$(VERILATED_CHIPS): csim/harness/fast_bits.h
$(VERILATED_CHIPS): PART_FLAGS += -include csim/harness/fast_bits.h
$(BUILD)/verilated/Vchip_unprobed.o: PART_FLAGS += -DCT_ONLY_WITH_BMI2

COMPACT_SOURCES := $(RTL_SOURCES) rtl/sim/compact/chiptest_probed.v
COMPACT_TICKED := $(TICKED_TOP) $(COMPACT_SOURCES) rtl/sim/chiptest_ticked.v
$(eval $(call verilate,compact,$(COMPACT_TICKED)))
VERILATED_CHIPS += $(BUILD)/verilated/Vcompact.o

CHIP_SOURCES := $(call sources_in,csim csim/model csim/compact csim/harness)
CHIP_OBJECTS := $(call objects_of,$(CHIP_SOURCES)) $(VERILATED_CHIPS) \
    $(addprefix $(BUILD)/verilated/runtime/,verilated.o verilated_threads.o)
LIB_OBJECTS += $(CHIP_OBJECTS)
LIB_LIBS += -lstdc++ -latomic

# These are compiled apart from the host: they see none of its headers, and wait for none.
CHIP_GENERATED := $(addprefix $(GEN)/,chiptest/chip_defs.h chip_internals.h chip_opcodes.inc chip_probes.inc \
    chip_compact.h chip_compact_probes.inc chip_probing.h chip_signal_fields.inc chip_constant_names.inc)
GENERATED += $(CHIP_GENERATED)

$(call objects_of,$(filter %.c,$(CHIP_SOURCES))): $(BUILD)/obj/%.o: %.c | $(CHIP_GENERATED)
	$(call say,CC,$<)
	$(Q)$(filter-out -Isw%,$(COMPILE_C)) -MMD -MP -c -o $@ $<

$(call objects_of,$(filter %.cpp,$(CHIP_SOURCES))): $(BUILD)/obj/%.o: %.cpp | $(CHIP_GENERATED)
	$(call say,CXX,$<)
	$(Q)$(filter-out -Isw%,$(COMPILE_CXX)) -MMD -MP -c -o $@ $<

$(BUILD)/obj/csim/harness/rtl.o: $(VERILATED_CHIPS:.o=.h)

# Profile-guided: the objects that a simulated cycle runs through are built to count, trained on
# every command, and built again. GCC finds each profile beside its object.
HOT_OBJECTS := $(VERILATED_CHIPS) $(call objects_of,$(call sources_in,csim/model csim/harness))
PROFILE_FLAGS_generate := -fprofile-generate
PROFILE_FLAGS_use := -fprofile-use -fprofile-partial-training -Wno-missing-profile
$(HOT_OBJECTS): PART_FLAGS += $(PROFILE_FLAGS_$(PROFILE))

.PHONY: profile-guided
profile-guided: ## Rebuild the simulated chip from a profile of its own running (GCC)
	$(Q)rm -f $(HOT_OBJECTS) $(HOT_OBJECTS:.o=.gcda)
	@$(MAKE) $(BUILD)/chiptest PROFILE=generate LDFLAGS='$(LDFLAGS) -fprofile-generate'
	$(Q)$(BUILD)/chiptest perft --depth 5 --backend lockstep >/dev/null
	$(Q)$(BUILD)/chiptest perft --depth 5 --backend rtl >/dev/null
	$(Q)$(BUILD)/chiptest search --depth 8 --backend rtl >/dev/null
	$(Q)$(BUILD)/chiptest regress --seed 1 --cycles 500000 --out $(BUILD) >/dev/null
	$(Q)rm -f $(HOT_OBJECTS)
	@$(MAKE) $(BUILD)/chiptest PROFILE=use

# The C copies of the Verilog constants: those at the ports are public, the rest are not.
$(GEN)/chiptest/chip_defs.h: rtl/chiptest_defs.vh csim/verilog-constants
	$(call say,GEN,$@)
	$(Q)sed -e '1,/^$$/d' -e '/Not at the ports/,$$d' $< | \
	    csim/verilog-constants CHIPTEST_CHIP_DEFS_H "The chip's codes and fields" >$@

$(GEN)/chip_internals.h: rtl/chiptest_defs.vh rtl/sim/chiptest_probes.vh csim/verilog-constants
	$(call say,GEN,$@)
	$(Q)sed -n '/Not at the ports/,$$p' $(filter %.vh,$^) | \
	    csim/verilog-constants CT_CHIP_INTERNALS_H 'Inside the chip' chiptest/chip_defs.h >$@

$(GEN)/chip_compact.h: rtl/chiptest_compact.vh rtl/sim/chiptest_compact_probes.vh csim/verilog-constants
	$(call say,GEN,$@)
	$(Q)cat $(filter %.vh,$^) | \
	    csim/verilog-constants CT_CHIP_COMPACT_H 'Inside the compact core' chiptest/chip_defs.h >$@

$(GEN)/chip_probes.inc $(GEN)/chip_compact_probes.inc: $(GEN)/chip_%.inc: rtl/sim/chiptest_%.vh
	$(call say,GEN,$@)
	$(Q)sed -n -E 's/^localparam ((PLANE|VALUE)_[A-Z0-9_]+) =.*/[CHIP_\1] = "\1",/p' $< >$@

READ_SIGNALS := csim/harness/read-signals rtl/sim/signal_fields.txt rtl/chiptest_defs.vh
$(GEN)/chip_signal_fields.inc: SIGNALS_AS := fields
$(GEN)/chip_constant_names.inc: SIGNALS_AS := names
$(GEN)/chip_constant_names.inc: rtl/chiptest_compact.vh
$(GEN)/chiptest_beside.vh: SIGNALS_AS := verilog
$(GEN)/chiptest_beside.vh: rtl/sim/chiptest_probes.vh

$(addprefix $(GEN)/,chip_signal_fields.inc chip_constant_names.inc chiptest_beside.vh): $(READ_SIGNALS)
	$(call say,GEN,$@)
	$(Q)$< $(SIGNALS_AS) $(filter-out $<,$^) >$@

READ_OPCODES := csim/read-opcodes rtl/chiptest_defs.vh
opcodes_as = csim/read-opcodes $(1) rtl/chiptest_defs.vh

$(GEN)/chip_opcodes.inc: $(READ_OPCODES)
	$(call say,GEN,$@)
	$(Q)$(call opcodes_as,c) >$@

# The page with its table of commands made anew.
$(GEN)/chip.md: docs/chip.md $(READ_OPCODES)
	$(call say,GEN,$@)
	$(Q){ sed '/^| Op |/,$$d' $< && $(call opcodes_as,table) && \
	    sed '1,/^| Op |/d' $< | sed -n '/^$$/,$$p'; } >$@

.PHONY: opcodes lint-opcodes
LINT_TARGETS += lint-opcodes

opcodes: $(GEN)/chip.md bus-registers ## Remake the committed copies of the commands' definitions
	$(Q)cp $< docs/chip.md

lint-opcodes: $(GEN)/chip.md
	$(Q)diff docs/chip.md $< || { echo "docs/chip.md is out of date: run 'make opcodes'."; exit 1; }

.PHONY: lint-rtl
LINT_TARGETS += lint-rtl
LINT_VERILOG = $(VERILATOR) --lint-only -Wall -Irtl -Irtl/sim

lint-rtl: $(GEN)/chiptest_beside.vh
	$(Q)$(LINT_VERILOG) -I$(GEN) --top-module chiptest_compared $(PROBED_SOURCES) rtl/sim/chiptest_compared.v
	$(Q)$(LINT_VERILOG) $(TICKED)
	$(Q)$(LINT_VERILOG) -GPROBED=0 $(TICKED)
	$(Q)$(LINT_VERILOG) $(COMPACT_TICKED)
	$(Q)$(LINT_VERILOG) $(PROBED_TOP) -GCOUNT=0 -GPERFT=0 -GCHESS960=0 $(COMPACT_SOURCES)
	$(Q)$(LINT_VERILOG) --top-module chiptest -GCORES=3 $(RTL_SOURCES)
	$(Q)$(LINT_VERILOG) --top-module chiptest -GCOUNT=0 -GPERFT=0 -GCHESS960=0 -GEVAL=0 \
	    $(RTL_SOURCES)

TEST_DIRS += tests/chip

# The chip without the host: the calls of "The chip at its pins" in chiptest.h.
.PHONY: chip
chip: $(BUILD)/pins-example ## Build only the chip (a C and C++ compiler and Verilator will do), and run it
	$(Q)$<

$(BUILD)/libchiptest-chip.a: $(CHIP_OBJECTS)
	$(archive)

CHIP_HEADER := $(BUILD)/chip/chiptest.h
$(CHIP_HEADER): sw/make/join-header $(wildcard csim/include/chiptest/*.h) $(GEN)/chiptest/chip_defs.h
	$(call say,GEN,$@)
	$(Q)$^ >$@

$(BUILD)/pins-example: docs/examples/pins.c $(BUILD)/libchiptest-chip.a $(CHIP_HEADER)
	$(call say,CC,$<)
	$(Q)$(COMPILE_C) -I$(dir $(CHIP_HEADER)) $(LDFLAGS) -o $@ $(filter-out %.h,$^) -lstdc++ -latomic -lm -pthread
