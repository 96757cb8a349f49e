# The bus wrappers and the link under benches of their own, with their coverage and mutation.

SIGNOFF_PARTS += interfaces interfaces-coverage interfaces-mutation
TEST_TARGETS += test-interfaces
INTERFACES := $(BUILD)/interfaces
INTERFACE_RTL := $(sort $(wildcard rtl/bus/*.v rtl/link/*.v))
INTERFACE_HEADERS := $(wildcard rtl/bus/*.vh rtl/link/*.vh)
INTERFACE_BENCHES := $(wildcard tests/signoff/interfaces/*.cpp)
BOARD_MHZ := $(shell tests/signoff/board-settings clocks | sed "s/^/32'd/" | paste -sd,)

# $(eval $(call interface_bench,NAME,VERILATOR'S FLAGS AND FILES,C++ FLAGS)) makes $(INTERFACES)/NAME.
define interface_bench
$(call verilate,$(1),--top-module chiptest_interfaces -Irtl/bus -Irtl/link -Wno-fatal -Wno-lint \
    $(2) tests/signoff/interfaces/chiptest_interfaces.sv)
$(BUILD)/verilated/V$(1).h: $(INTERFACE_HEADERS) $(wildcard rtl/boards/*/board.toml)
$(BUILD)/verilated/V$(1).h: INCLUDED_FIRST := "-DBOARD_MHZ=$$(BOARD_MHZ)"
$(BUILD)/verilated/V$(1).o: PART_FLAGS += -O1 -g0 $(3)

$(INTERFACES)/$(1).o: $(INTERFACE_BENCHES) $(wildcard tests/signoff/interfaces/*.h) \
        $(BUILD)/verilated/V$(1).h $(GEN)/link_defs.h | $(CHIP_GENERATED)
	$$(call say,CXX,$$@)
	$(Q)$$(COMPILE_CXX) -O1 -g0 -DVARIANT=V$(1) -DVARIANT_HEADER='"V$(1).h"' $(3) \
	    $(addprefix -include ,$(INTERFACE_BENCHES)) -c -o $$@ -x c++ /dev/null

$(INTERFACES)/$(1): $(INTERFACES)/$(1).o $(BUILD)/verilated/V$(1).o $(call objects_of,sw/link/serial/frame.c) \
        $(addprefix $(BUILD)/verilated/runtime/,verilated.o verilated_threads.o)
	$$(call link,)
endef

$(eval $(call interface_bench,interfaces,$(INTERFACE_RTL)))

.PHONY: test-interfaces signoff-interfaces
test-interfaces: $(INTERFACES)/interfaces
	$(Q)$<

signoff-interfaces: ## Run the bus wrappers' and the link's benches, coverage and mutation
	@$(MAKE) signoff SIGNOFF_PARTS='$(filter interfaces%,$(SIGNOFF_PARTS))'

$(SIGNOFF)/interfaces.rows: $(INTERFACES)/interfaces
	$(call signoff_row,Buses and link: against their references,$<)

# ---- Coverage and mutation. The rows carry the verdicts, so a failure must not delete them. ----

$(eval $(call interface_bench,interfaces_covered,--coverage-line --coverage-toggle $(INTERFACE_RTL),-DVM_COVERAGE=1))
$(INTERFACES)/interfaces_covered: $(BUILD)/verilated/runtime/verilated_cov.o

$(INTERFACES)/run.dat: $(INTERFACES)/interfaces_covered
	$(Q)CHIPTEST_COVERAGE=$@ $<

$(SIGNOFF)/interfaces-coverage.rows: $(INTERFACES)/run.dat
	-$(Q)PYTHONPATH=tests/signoff python3 -B -m coverage_report --label 'Buses and link' --no-bins \
	    --waivers tests/signoff/interfaces/waivers.toml --out $(INTERFACES)/coverage.html --rows $@ $^

MUTATE_INTERFACES = PYTHONPATH=tests/signoff python3 -B -m mutation.interfaces $(INTERFACES)

$(INTERFACES)/mutants.v: $(INTERFACE_RTL) $(INTERFACE_HEADERS) $(wildcard tests/signoff/mutation/*.py)
	$(call say,MUTATE,$@)
	$(Q)$(MUTATE_INTERFACES)

$(eval $(call interface_bench,interfaces_mutants,$(FAULT_SELECTOR) $(INTERFACES)/mutants.v))
VERILATED_HEADERS := $(filter-out %/Vinterfaces_covered.h %/Vinterfaces_mutants.h,$(VERILATED_HEADERS))

$(SIGNOFF)/interfaces-mutation.rows: $(INTERFACES)/interfaces_mutants
	-$(Q)$(MUTATE_INTERFACES) --program $< --rows $@
