# Compilers, flags and the rules that every part shares.
#   V=1          shows the commands
#   SANITIZE=1   adds ASan and UBSan; give it a BUILD of its own
#   WERROR=1     makes warnings errors, as CI does

CFLAGS ?= -O2 -g1
CXXFLAGS ?= -O2 -g1
HOST_CC ?= cc
GEN := $(BUILD)/gen
SIGNOFF := $(BUILD)/signoff
LIBRARY := $(BUILD)/libchiptest.a
# Structs may grow with each minor version, so that is part of the soname: see docs/library.md.
SHARED_LIBRARY := $(BUILD)/libchiptest.so
SONAME := libchiptest.so.$(basename $(VERSION))
HEADER := $(BUILD)/include/chiptest.h
CLI_LIBRARY := $(BUILD)/libchiptest-cli.a
INSTALL_PACKAGES := sw/make/install-packages
CLI_LIBS := -lpopt -ljansson

SANITIZERS := $(if $(SANITIZE),-fsanitize=address -fsanitize=undefined -fno-sanitize-recover=all)
WARNINGS := -Wall -Wextra -Wshadow $(if $(WERROR),-Werror)
INCLUDES = -D_GNU_SOURCE -DCT_VERSION='"$(VERSION)"' -Icsim/include -Isw/include -Isw -I. -I$(GEN) $(CPPFLAGS)

# A part sets PART_FLAGS on its own objects.
COMPILE_C = $(CC) -std=c11 $(WARNINGS) $(INCLUDES) $(CFLAGS) $(SANITIZERS) $(PART_FLAGS)
COMPILE_CXX = $(CXX) -std=c++17 $(WARNINGS) $(INCLUDES) $(VERILATED_INCLUDES) $(CXXFLAGS) \
              $(SANITIZERS) $(PART_FLAGS)
LINK = $(CC) $(SANITIZERS) $(LDFLAGS)

Q := $(if $(V),,@)
say = @printf '  %-9s %s\n' '$(1)' '$(2)'; mkdir -p $(@D)
objects_of = $(patsubst %,$(BUILD)/obj/%.o,$(basename $(1)))
sources_in = $(sort $(wildcard $(addsuffix /*.c,$(1)) $(addsuffix /*.cpp,$(1))))
have_libraries = $(shell pkg-config --exists $(1) 2>/dev/null && echo yes)

define archive
$(call say,AR,$@)
$(Q)rm -f $@ && $(AR) rcs $@ $(filter %.o,$^)
endef

# $(call link,LIBRARIES)
define link
$(call say,LINK,$@)
$(Q)$(LINK) -o $@ $(filter %.o,$^) $(filter %.a,$^) $(1) $(LIB_LIBS)
endef

.PHONY: always
# $(call write_if_changed,COMMAND) keeps the target's time stamp while its text stays the same.
write_if_changed = @mkdir -p $(@D); $(1) >$@.new; cmp -s $@.new $@ && rm $@.new || mv $@.new $@

# Python tools come from PyPI. A rule that needs those in NAME.requirements.txt depends on
# $(VENV)/NAME.installed.
VENV ?= .venv
TOOL_PACKAGES += python3 python3-venv

$(VENV)/bin/pip:
	python3 -m venv $(VENV)

vpath %.requirements.txt rtl/flow tests tests/bus tests/lint waveforms/draw
$(VENV)/%.installed: %.requirements.txt | $(VENV)/bin/pip
	$(call say,PIP,$<)
	$(Q)flock $(VENV) $(VENV)/bin/pip install --quiet --disable-pip-version-check -r $<
	@touch $@
