# The serial link: its host side, and the simulated board.

LINK_SOURCES := $(sort $(wildcard rtl/link/*.v))
LINK_HEADERS := $(wildcard rtl/link/*.vh)
LIB_DIRS += sw/serial
TEST_DIRS += tests/serial
PROGRAMS += $(BUILD)/chiptest-board
HELPER_NAMES += chiptest-board
GENERATED += $(GEN)/link_defs.h

$(GEN)/link_defs.h: rtl/link/chiptest_link_defs.vh tools/verilog-constants
	$(call say,GEN,$@)
	$(Q)sed '1,/^$$/d' $< | tools/verilog-constants CT_LINK_DEFS_H 'The wire protocol' >$@

$(eval $(call verilate,board,--top-module chiptest_ulx3s -Irtl/link \
    rtl/boards/chiptest_ulx3s.v $(LINK_SOURCES) $(RTL_SOURCES)))
$(BUILD)/verilated/Vboard.h: $(LINK_HEADERS)
$(BUILD)/obj/csim/board/board.o: $(BUILD)/verilated/Vboard.h

$(BUILD)/chiptest-board: $(call objects_of,$(call sources_in,csim/board)) \
    $(BUILD)/verilated/Vboard.o $(CLI_LIBRARY) $(LIBRARY)
	$(call link,$(CLI_LIBS))
