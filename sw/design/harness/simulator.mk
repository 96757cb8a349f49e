# Compiles a design's simulator, in the folder that Verilator wrote. Verilator's own makefile
# refuses a folder with a space in its path; this one uses only relative names.

include Vdesign_classes.mk

VERILATOR ?= verilator
KIT := $(shell "$(VERILATOR)" --getenv VERILATOR_ROOT)/include
COMPILE = $(CXX) -std=c++17 -w -isystem "$(KIT)" -isystem "$(KIT)/vltstd" -c -o $@

# Verilator's run-time library takes the longest, so it is kept for as long as the tools stay.
RUNTIME := runtime-$(firstword $(shell { "$(VERILATOR)" --version; $(CXX) --version; } | cksum))
RUNTIME_OBJECTS := $(patsubst %,$(RUNTIME)/%.o,$(VM_GLOBAL_FAST) $(VM_GLOBAL_SLOW))

.DELETE_ON_ERROR:

../simulator: $(RUNTIME_OBJECTS) Vdesign-fast.o Vdesign-slow.o
	$(CXX) -o $@ $^ -pthread -latomic

$(RUNTIME)/%.o:
	mkdir -p $(RUNTIME)
	$(COMPILE) -O0 "$(KIT)/$*.cpp"

Vdesign-fast.o:
	printf '#include "%s.cpp"\n' harness $(VM_CLASSES_FAST) >$(@:.o=.cpp)
	$(COMPILE) -O1 $(@:.o=.cpp)

Vdesign-slow.o:
	printf '#include "%s.cpp"\n' $(VM_CLASSES_SLOW) $(VM_SUPPORT_FAST) $(VM_SUPPORT_SLOW) >$(@:.o=.cpp)
	$(COMPILE) -O0 $(@:.o=.cpp)
