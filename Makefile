# ChipTest's front door. `make help` lists the targets; each part has its rules in a part.mk
# beside its code.
#
# A part adds itself through these variables:
#   PACKAGES, TEST_PACKAGES, TOOL_PACKAGES   Debian packages: to build, to test, for all the rest
#   LIB_DIRS, LIB_OBJECTS, LIB_LIBS          what goes into libchiptest, and what that links
#   PROGRAMS, MISSING_PARTS                  what `make` builds and installs, and what it cannot
#   HELPER_NAMES                             its programs, built or not, for `make uninstall`
#   GENERATED                                files to make before any C is compiled or linted
#   TEST_DIRS, TEST_LIBS, TEST_TARGETS       Criterion suites, and other tests for `make test`
#   LINT_TARGETS, TIDY_FLAGS                 linters for `make lint`, and clang-tidy's includes
#   SIGNOFF_PARTS                            rows for `make signoff`: see tests/signoff/signoff.mk

VERSION := 0.2.0
BUILD ?= build
PREFIX ?= /usr/local

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.SUFFIXES:
MAKEFLAGS += --no-builtin-rules --no-print-directory
ifeq ($(MAKELEVEL),0)
JOBS ?= $(shell nproc 2>/dev/null || echo 1)
MAKEFLAGS += -j$(JOBS)
endif

include sw/make/config.mk csim/chip.mk
include $(sort $(wildcard $(addsuffix /part.mk,csim/* rtl/* sw/* sw/*/* tests/* tests/signoff/* waveforms)))
include sw/host.mk tests/test.mk tests/signoff/signoff.mk tests/lint/lint.mk sw/make/install.mk

.PHONY: all run deps help clean

all: $(LIBRARY) $(SHARED_LIBRARY) $(HEADER) $(PROGRAMS) ## Build build/chiptest, the libraries and the optional parts
	@$(if $(MISSING_PARTS),echo "Left out for want of packages (see 'make deps'): $(MISSING_PARTS)")

run: ## Install what is missing, build, and check the chip against the software generator
	@$(INSTALL_PACKAGES) $(PACKAGES)
	@$(MAKE) $(BUILD)/chiptest
	@sw/cli/demo $(BUILD)/chiptest

deps: ## Install every missing package: to build, test, lint and measure
	@$(INSTALL_PACKAGES) $(PACKAGES) $(TEST_PACKAGES) $(TOOL_PACKAGES)

MAIN_TARGETS := run|all|chip|test|lint|bench|signoff|deps|install|uninstall|dist|clean|help
TARGET_LINES = awk -F ':.*\#\# ' '/^[a-z][a-z0-9-]*:.*\#\# / { printf "  %-22s %s\n", $$1, $$2 }' \
    $(filter-out %.d,$(MAKEFILE_LIST))

help: ## List the targets
	@echo 'Main targets:' && $(TARGET_LINES) | grep -E '^  ($(MAIN_TARGETS)) '
	@printf '\nOthers:\n' && $(TARGET_LINES) | grep -vE '^  ($(MAIN_TARGETS)) ' | sort

clean: ## Remove what was built
	rm -rf $(BUILD)
