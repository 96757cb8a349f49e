# Random regressions, and the builds of the chip that they need: traced, and with planted faults.

LIB_DIRS += csim/trace

TRACED := --timescale 1ns/1ns --top-module chiptest_probed
$(eval $(call verilate,chip_fst,--trace-fst $(TRACED) $(PROBED_SOURCES)))
$(eval $(call verilate,chip_vcd,--trace $(TRACED) $(PROBED_SOURCES)))
TRACED_OBJECTS := $(patsubst %,$(BUILD)/verilated/V%.o,chip_fst chip_vcd)
$(TRACED_OBJECTS): PART_FLAGS += -O1 -g0
LIB_OBJECTS += $(TRACED_OBJECTS) $(patsubst %,$(BUILD)/verilated/runtime/verilated_%_c.o,fst vcd)
$(BUILD)/obj/csim/trace/traced_rtl.o: $(patsubst %,$(BUILD)/verilated/V%.h,chip_fst chip_vcd)

# Later Verilators no longer bring LZ4 with them.
LIB_LIBS += $(if $(wildcard $(VERILATOR_ROOT_DIR)/include/gtkwave/lz4.c),,-llz4)
