# Copies of the RTL and the model that hold the faults in planted.txt.

LIB_DIRS += csim/faults
FAULT_SELECTOR := -Wno-fatal -Wno-lint csim/faults/chiptest_fault.sv
PLANTING := csim/faults/plant-faults csim/faults/planted.txt $(GEN)/chip_probing.h
PLANT := csim/faults/plant-faults $(if $(PINS_ONLY),--model-only) csim/faults/planted.txt
MODEL_SOURCES := $(wildcard csim/model/*.c)
GENERATED += $(GEN)/faults/list.inc

$(GEN)/faults/list.inc: $(PLANTING) $(RTL_SOURCES) $(MODEL_SOURCES)
	$(call say,GEN,$@)
	$(Q)$(PLANT) >$@ || $(PINS_ONLY_HINT)

FAULTY_RTL := $(addprefix $(GEN)/faults/,$(PROBED_SOURCES))
FAULTY_MODEL := $(addprefix $(GEN)/faults/,$(MODEL_SOURCES))
$(FAULTY_RTL) $(FAULTY_MODEL): $(GEN)/faults/%: % $(PLANTING)
	@mkdir -p $(@D)
	$(Q)$(PLANT) $< >$@ || $(PINS_ONLY_HINT)

$(eval $(call verilate,chip_faulty,--trace-fst $(TRACING) --top-module chiptest_compared -I$(GEN) \
    $(FAULT_SELECTOR) $(FAULTY_RTL) rtl/sim/chiptest_compared.v))
$(BUILD)/verilated/Vchip_faulty.h: $(GEN)/chiptest_beside.vh
$(BUILD)/verilated/Vchip_faulty.o: PART_FLAGS += -O1 -g0
$(BUILD)/obj/csim/faults/faulty_rtl.o: $(BUILD)/verilated/Vchip_faulty.h

# The model's copy lives beside the model, so its functions need other names.
$(GEN)/faults/names.h: $(wildcard csim/model/*.[ch])
	$(call say,GEN,$@)
	$(Q)grep -ohE '\<ct_(model_[a-z0-9_]+|chip_open_model)\>' $^ | sort -u | \
	    sed 's/.*/#define & faulty_&/' >$@

FAULTY_MODEL_OBJECTS := $(MODEL_SOURCES:csim/model/%.c=$(BUILD)/obj/faults/faulty_%.o)
$(FAULTY_MODEL_OBJECTS): $(BUILD)/obj/faults/faulty_%.o: $(GEN)/faults/csim/model/%.c \
                         $(GEN)/faults/names.h | $(CHIP_GENERATED)
	$(call say,CC,$<)
	$(Q)$(COMPILE_C) -O1 -w -include faults/names.h -include csim/faults/faults.h -MMD -MP -c -o $@ $<

LIB_OBJECTS += $(BUILD)/verilated/Vchip_faulty.o $(FAULTY_MODEL_OBJECTS)
