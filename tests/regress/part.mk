# The regression's tests, and the other builds of the RTL that the sign-off regresses.

TEST_DIRS += tests/regress tests/waves
TEST_PACKAGES += python3 gtkwave
SMALL_CHIP := -GCOUNT=0 -GPERFT=0 -GCHESS960=0 -GEVAL=0 -GSEARCH=0

# $(eval $(call variant,NAME,VERILATOR'S FLAGS AND FILES,C++ FLAGS)) makes the program
# $(BUILD)/variants/NAME: `chiptest regress` for that build of the RTL.
define variant
$(call verilate,chip_$(1),$(PROBED_TOP) $(2))
VERILATED_HEADERS := $$(filter-out %/Vchip_$(1).h,$$(VERILATED_HEADERS))
$(BUILD)/verilated/Vchip_$(1).o: PART_FLAGS += -O1 -g0

$(BUILD)/variants/$(1).o: tests/regress/variant/rtl_build.cpp $(BUILD)/verilated/Vchip_$(1).h \
        $(wildcard csim/harness/*.h csim/faults/*.h) sw/regress/rtl_build.h $(CHIP_GENERATED)
	$$(call say,CXX,$$< ($(1)))
	$(Q)$$(COMPILE_CXX) -O1 -DVARIANT=Vchip_$(1) -DVARIANT_HEADER='"Vchip_$(1).h"' \
	    $(patsubst -G%,-DWITH_%,$(filter -G%,$(2))) $(3) -c -o $$@ $$<

$(BUILD)/variants/$(1): $(BUILD)/variants/$(1).o $(BUILD)/verilated/Vchip_$(1).o \
        $(call objects_of,tests/regress/variant/main.c sw/cli/commands/regress.c) $(CLI_LIBRARY) $(LIBRARY)
	$$(call link,$(CLI_LIBS))
endef

# The same, with line and toggle counters. Its functions are split, or they take minutes to compile.
define covered_variant
$(call variant,$(1),--coverage-line --coverage-toggle --output-split-cfuncs 5000 $(2),-DCOVERAGE -DVM_COVERAGE=1 $(3))
$(BUILD)/verilated/Vchip_$(1).o: PART_FLAGS += -Og -DVM_COVERAGE=1
$(BUILD)/variants/$(1): $(BUILD)/verilated/runtime/verilated_cov.o
endef

$(eval $(call variant,cores3,-GCORES=3 $(PROBED_SOURCES)))
$(eval $(call variant,small,$(SMALL_CHIP) $(PROBED_SOURCES)))

# The boards' parameters, as words such as CORES-2_EVAL-0
BOARD_SETTINGS := $(shell tests/signoff/board-settings chips)
FAST_SETTINGS := $(foreach each,$(BOARD_SETTINGS),$(if $(findstring COMPACT,$(each)),,$(each)))
flags_of_setting = $(addprefix -G,$(subst -,=,$(filter-out COMPACT-1,$(subst _, ,$(1)))))
name_of_setting = $(subst -,,$(1))
define board_variant
$(call variant,$(call name_of_setting,$(1)),$(call flags_of_setting,$(1)) \
    $(if $(filter $(1),$(FAST_SETTINGS)),$(PROBED_SOURCES),$(COMPACT_SOURCES)),$(if $(findstring COMPACT,$(1)),-DWITH_COMPACT=1))
endef
$(foreach each,$(BOARD_SETTINGS),$(eval $(call board_variant,$(each))))

SIGNOFF_PARTS += regress long
SOAK_CYCLES ?= 1000000000
.PHONY: soak

$(SIGNOFF)/regress.rows: $(BUILD)/chiptest $(BUILD)/variants/cores3 $(BUILD)/variants/small \
        $(addprefix $(BUILD)/variants/,$(call name_of_setting,$(BOARD_SETTINGS)))
	$(call say,REGRESS,$@)
	$(Q)tests/signoff/regress-rows $(BUILD) $(SIGNOFF)/regress $(BOARD_SETTINGS) >$@

$(SIGNOFF)/long.rows: $(BUILD)/chiptest
	$(call say,REGRESS,$@)
	$(Q)tests/signoff/long/rows $< $(SIGNOFF)/long >$@

SIGNOFF_PARTS += reworked
$(SIGNOFF)/reworked.rows: $(BUILD)/chiptest
	$(call signoff_row,Regression at the pins: RTL without its probes,tests/signoff/check-reworked $(SIGNOFF)/reworked)

soak: $(BUILD)/chiptest ## Run one long regression; SOAK_CYCLES=1000000000
	$< regress --cycles $(SOAK_CYCLES) --threads $(or $(JOBS),1) --out $(BUILD)/soak
