# Mutation: hundreds of small faults in one copy of the RTL, and how many the regression catches.

TOOL_PACKAGES += python3 yosys
SIGNOFF_PARTS += mutation
MUTANTS ?= 400
MUTANT_SEED ?= 1
# The compact core is not in these builds.
MUTANT_FILES ?= ^(?!chiptest_compact)
MUTATED := $(BUILD)/mutants
MUTATE = PYTHONPATH=tests/signoff python3 -B -m mutation --folder $(MUTATED) --count $(MUTANTS) \
    --seed $(MUTANT_SEED) --files '$(MUTANT_FILES)'

$(MUTATED)/choice: always
	$(call write_if_changed,echo $(MUTANTS) $(MUTANT_SEED) '$(MUTANT_FILES)')

$(MUTATED)/chip.v: $(RTL_SOURCES) $(RTL_HEADERS) tests/signoff/mutation/mutants.py $(MUTATED)/choice
	$(call say,MUTATE,$@)
	$(Q)$(MUTATE) write

$(eval $(call variant,mutants,$(FAULT_SELECTOR) $(MUTATED)/chip.v rtl/sim/chiptest_probed.v,-DMUTANTS))

$(MUTATED)/left.v: $(BUILD)/variants/mutants
	$(call say,MUTATE,$@)
	$(Q)$(MUTATE) sift $<

MUTANTS_LEFT := $(FAULT_SELECTOR) $(MUTATED)/left.v rtl/sim/chiptest_probed.v
$(eval $(call variant,left_cores3,-GCORES=3 $(MUTANTS_LEFT),-DMUTANTS))
$(eval $(call variant,left_small,$(SMALL_CHIP) $(MUTANTS_LEFT),-DMUTANTS))
$(foreach each,$(FAST_SETTINGS),$(eval $(call variant,left_$(call name_of_setting,$(each)),\
    $(call flags_of_setting,$(each)) $(MUTANTS_LEFT),-DMUTANTS)))
MUTANT_PROGRAMS := $(addprefix $(BUILD)/variants/,mutants \
    $(addprefix left_,$(call name_of_setting,$(FAST_SETTINGS)) cores3 small))

.PHONY: mutate
mutate: $(MUTANT_PROGRAMS) ## See how many faults in the RTL regress catches; MUTANTS=400 MUTANT_SEED=1
	@$(INSTALL_PACKAGES) python3 yosys
	$(Q)$(MUTATE) classify $^

# The rows carry the verdicts, so a failure must not delete them.
$(SIGNOFF)/mutation.rows: $(MUTANT_PROGRAMS)
	-$(Q)$(MUTATE) classify $^ --rows $@
