# The host's side of the serial link.

LIB_DIRS += sw/link/serial
TEST_DIRS += tests/serial
GENERATED += $(GEN)/link_defs.h $(GEN)/default_board.h

$(GEN)/link_defs.h: rtl/link/chiptest_link_defs.vh csim/verilog-constants
	$(call say,GEN,$@)
	$(Q)sed '1,/^$$/d' $< | csim/verilog-constants CT_LINK_DEFS_H 'The wire protocol' >$@

# The default board's clock: that of the simulated board, and of the figures of a chip with no line.
# It is what the PLL makes of the 25F's MHZ in rtl/boards/ulx3s/board.toml.
DEFAULT_BOARD_HZ = 40000000

$(GEN)/default_board.h: sw/link/serial/part.mk
	$(call say,GEN,$@)
	$(Q)echo '#define CT_DEFAULT_CLOCK_HZ $(DEFAULT_BOARD_HZ)' >$@
