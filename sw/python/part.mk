# The Python package. Only pip, through wheel_hook.py, and the tests build it.

TEST_PACKAGES += python3 python3-venv python3-dev iverilog
TEST_TARGETS += test-python
PYTHON_BUILD := $(BUILD)/python
PYTHON_TOOLS := $(VENV)/python.installed $(VENV)/chess.installed $(VENV)/cocotb.installed
vpath %.requirements.txt tests/python

ifneq ($(origin PYTHON),command line)
PYTHON := $(VENV)/bin/python
$(PYTHON_BUILD)/module.c: $(VENV)/python.installed
endif
PYTHON_HEADERS = $$('$(PYTHON)' -c 'import sysconfig; print(sysconfig.get_path("include"))')

.PHONY: python-package test-python python-missing-packages

$(PYTHON_BUILD)/module.c: sw/python/native/module.h sw/python/native/write_module.py | $(GEN)/chiptest/chip_defs.h
	$(call say,GEN,$@)
	$(Q)$(CC) -std=c11 $(INCLUDES) -E -MMD -MP -MT $@ -MF $(@:.c=.d) -o $(@:.c=.i) $<
	$(Q)'$(PYTHON)' -B sw/python/native/write_module.py $(@:.c=.i) $@ && touch $@

-include $(PYTHON_BUILD)/module.d

# It holds its own copy of the library and hides it, so a simulator's Verilator never meets ours.
$(PYTHON_BUILD)/chiptest/_native.so: $(PYTHON_BUILD)/module.c $(wildcard sw/python/native/*.c) $(BUILD)/libchiptest.a
	$(call say,CC,$@)
	$(Q)$(COMPILE_C) -Wno-missing-field-initializers -fPIC -fvisibility=hidden -isystem "$(PYTHON_HEADERS)" \
	    $(LDFLAGS) -shared -Wl,--exclude-libs,ALL,--as-needed -o $@ $^ $(LIB_LIBS)

python-missing-packages:
	@NO_INSTALL=1 $(INSTALL_PACKAGES) $(filter-out libpopt-dev,$(PACKAGES)) \
	    $$([ -e "$(PYTHON_HEADERS)/Python.h" ] || echo python3-dev)

# The package for PYTHONPATH=$(PYTHON_BUILD), with links to its sources.
python-package: $(PYTHON_BUILD)/chiptest/_native.so
	$(Q)ln -sfr $(wildcard sw/python/chiptest/*.py) $(<D)

bench: python-package

test-python: python-package $(PYTHON_TOOLS) ## Test the Python package; FILTER='sets' picks tests
	$(Q)PYTHONPATH='$(abspath $(PYTHON_BUILD))' PATH='$(abspath $(BUILD))':"$$PATH" \
	    '$(PYTHON)' -B -m pytest --quiet -p no:cacheprovider tests/python $(if $(FILTER),-k '$(FILTER)')

# The tests compare the package with the command line, and use the optional backends.
test-python: $(BUILD)/chiptest $(BUILD)/chiptest-board $(BUILD)/faulty/design/simulator \
    $(filter %/chiptest-systemc,$(PROGRAMS))

lint-python: $(PYTHON_TOOLS)
