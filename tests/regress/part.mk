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
	$(Q)$$(COMPILE_CXX) -O1 -DVARIANT=Vchip_$(1) -DVARIANT_HEADER='"Vchip_$(1).h"' $(3) -c -o $$@ $$<

$(BUILD)/variants/$(1): $(BUILD)/variants/$(1).o $(BUILD)/verilated/Vchip_$(1).o \
        $(call objects_of,tests/regress/variant/main.c sw/cli/commands/regress.c) $(CLI_LIBRARY) $(LIBRARY)
	$$(call link,$(CLI_LIBS))
endef

$(eval $(call variant,cores3,-GCORES=3 $(PROBED_SOURCES),-DCORES=3))
$(eval $(call variant,small,$(SMALL_CHIP) $(PROBED_SOURCES),-DSMALL))

SIGNOFF_PARTS += regress
SOAK_CYCLES ?= 1000000000
.PHONY: soak

$(SIGNOFF)/regress.rows: $(BUILD)/chiptest $(BUILD)/variants/cores3 $(BUILD)/variants/small
	$(call say,REGRESS,$@)
	$(Q)tests/signoff/regress-rows $(BUILD) $(SIGNOFF)/regress >$@

soak: $(BUILD)/chiptest ## Run one long regression; SOAK_CYCLES=1000000000
	$< regress --cycles $(SOAK_CYCLES) --threads $(or $(JOBS),1) --out $(BUILD)/soak
