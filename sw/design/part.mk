# Someone's own Verilog as a backend. The library holds the harness's sources as bytes, so that an
# installed program needs no other file to build a design.

LIB_DIRS += sw/design
HARNESS_BYTES := $(patsubst %,$(GEN)/design/%.inc,harness.cpp protocol.h simulator.mk)
GENERATED += $(HARNESS_BYTES)

$(HARNESS_BYTES): $(GEN)/design/%.inc: sw/design/harness/%
	$(call say,GEN,$@)
	$(Q)od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' >$@

EXAMPLE_DESIGN := $(wildcard docs/examples/design/*.v)

# Only clang-tidy uses this, to read the harness.
$(eval $(call verilate,design,--trace --top-module chiptest_adapter $(EXAMPLE_DESIGN)))
