# libchiptest and the chiptest program.

PACKAGES += gcc g++ make libc6-dev pkg-config libpopt-dev libjansson-dev zlib1g-dev libicu-dev
LIB_DIRS += sw/base sw/chess sw/backend
LIB_OBJECTS += $(call objects_of,$(call sources_in,$(LIB_DIRS)))
LIB_LIBS += -licuuc -lz -lm -pthread
PROGRAMS += $(BUILD)/chiptest
GENERATED += $(GEN)/edwards_words.inc $(GEN)/commands.inc

COMMAND_SOURCES := $(sort $(wildcard sw/cli/commands/*.c))
COMMAND_NAMES := sed -n 's/^const cli_command cli_cmd_\([a-z0-9_]*\) =.*/\1/p' $(COMMAND_SOURCES)
CLI_SOURCES := $(filter-out sw/cli/main.c,$(wildcard sw/cli/*.c))

$(BUILD)/obj/%.o: %.c | $(GENERATED)
	$(call say,CC,$<)
	$(Q)$(COMPILE_C) -MMD -MP -c -o $@ $<

$(BUILD)/obj/%.o: %.cpp | $(GENERATED)
	$(call say,CXX,$<)
	$(Q)$(COMPILE_CXX) -MMD -MP -c -o $@ $<

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

$(GEN)/edwards_words.inc: sw/chess/generate/edwards_words.c sw/chess/edwards.h
	$(call say,GEN,$@)
	$(Q)$(HOST_CC) -O2 -Isw -Isw/include -Icsim/include -o $(GEN)/edwards_words $< && $(GEN)/edwards_words >$@

$(GEN)/commands.inc: always
	$(call write_if_changed,$(COMMAND_NAMES) | LC_ALL=C sort | xargs printf 'COMMAND(%s)\n')

$(BUILD)/obj/sw/base/version.o: Makefile

# One set of objects serves the static and the shared library. Nothing in them can be interposed,
# and the compiler is told so, which keeps the programs as fast as without -fPIC.
PIC_FLAGS := -fPIC -fno-semantic-interposition
$(LIB_OBJECTS): private PART_FLAGS += $(PIC_FLAGS)
$(VERILATED_CHIPS): private PART_FLAGS += -fvisibility=hidden
$(LIB_OBJECTS): $(GEN)/pic-flags

$(GEN)/pic-flags: always
	$(call write_if_changed,echo $(PIC_FLAGS))

$(LIBRARY): $(LIB_OBJECTS)
	$(archive)

# Only what the public functions need is taken from the archive, and only they are exported.
$(BUILD)/libchiptest.ld: sw/make/public-functions $(HEADER) $(LIBRARY)
	$(call say,GEN,$@)
	$(Q)names=$$(CC='$(CC)' $^) && { printf 'EXTERN(%s)\n' $$names; \
	    echo 'VERSION { { global:'; printf '%s;\n' $$names; echo 'local: *; }; }'; } >$@

SHARED_FLAGS = -shared -Wl,-soname,$(SONAME),-Bsymbolic,--no-undefined,--as-needed

$(BUILD)/libchiptest.so.$(VERSION): $(BUILD)/libchiptest.ld $(LIBRARY)
	$(call say,LINK,$@)
	$(Q)$(LINK) $(SHARED_FLAGS) -o $@ $^ $(LIB_LIBS)

$(SHARED_LIBRARY): $(BUILD)/libchiptest.so.$(VERSION)
	$(Q)ln -sf $(<F) $(BUILD)/$(SONAME) && ln -sf $(SONAME) $@

$(CLI_LIBRARY): $(call objects_of,$(CLI_SOURCES))
	$(archive)

$(BUILD)/chiptest: $(call objects_of,sw/cli/main.c $(COMMAND_SOURCES)) $(CLI_LIBRARY) $(LIBRARY)
	$(call link,$(CLI_LIBS))

$(HEADER): sw/make/join-header $(wildcard csim/include/chiptest/*.h sw/include/chiptest/*.h) $(GEN)/chiptest/chip_defs.h
	$(call say,GEN,$@)
	$(Q)sw/make/join-header $(filter %.h,$^) >$@
