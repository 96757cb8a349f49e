# The proofs. Any rtl/**/formal/*.toml declares some: see docs/formal.md.

TEST_PACKAGES += python3 yosys cadical
TEST_TARGETS += formal-quick
SIGNOFF_PARTS += formal
PROVE = PYTHONPATH=tests/signoff python3 -B -m formal --cache $(BUILD)/formal-cache

.PHONY: formal formal-quick formal-faults

formal: ## Prove the chip against the rules of chess; ONLY=theorem picks proofs
	@$(INSTALL_PACKAGES) python3 yosys cadical
	$(Q)$(PROVE) --out $(BUILD)/formal $(ONLY)

formal-quick:
	$(Q)PYTHONPATH=tests/signoff python3 -B -m unittest --quiet formal.tool_test
	$(Q)$(PROVE) --out $(BUILD)/formal --quick

formal-faults: ## Plant faults in a copy of the RTL, and see the proofs fail
	@$(INSTALL_PACKAGES) python3 yosys cadical
	$(Q)$(PROVE) --out $(BUILD)/formal --faults $(ONLY)

# The rows carry the verdicts, so a failure must not delete them.
$(SIGNOFF)/formal.rows:
	-$(Q)$(PROVE) --out $(SIGNOFF)/formal --rows $@
