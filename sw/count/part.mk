# The software generator's counting: its vector paths, and the hash table.

LIB_DIRS += sw/count

# One source gives every vector path. No other object may be built with these flags.
KERNEL_MACHINE := $(shell $(CC) -dumpmachine 2>/dev/null || echo $$(uname -m)-)
KERNELS := portable $(if $(filter x86_64%,$(KERNEL_MACHINE)),avx2 avx512) \
           $(if $(filter aarch64-%,$(KERNEL_MACHINE)),neon)
KERNEL_FLAGS_neon := -DCT_USE_NEON
KERNEL_FLAGS_avx2 := -mavx2 -mbmi -mbmi2 -mpopcnt
KERNEL_FLAGS_avx512 := $(KERNEL_FLAGS_avx2) -mavx512f -mavx512bw -mavx512dq
KERNEL_FLAGS_emulated := -DCT_EMULATE_AVX512 -Wno-psabi
kernel_objects = $(patsubst %,$(BUILD)/obj/sw/count/kernel/%.o,$(1))
LIB_OBJECTS += $(call kernel_objects,$(KERNELS))

$(call kernel_objects,$(KERNELS) emulated): $(call kernel_objects,%): sw/count/kernel/kernel.c
	$(call say,CC,$< ($*))
	$(Q)$(COMPILE_C) $(KERNEL_FLAGS_$*) -DCT_KERNEL=ct_count_$* -MMD -MP -c -o $@ $<

# The tests run the 8-lane path on any processor, and the whole generator on an emulated Arm.
TEST_PACKAGES += libsimde-dev $(if $(filter avx2,$(KERNELS)),gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user)
TEST_TARGETS += $(if $(filter avx2,$(KERNELS)),test-other-cpus)
$(BUILD)/unit-tests: $(call kernel_objects,emulated)

.PHONY: test-other-cpus

# The linker drops the parts of sw/chess that read files, and with them their need of libraries.
CROSS_SOURCES := tests/perft/cross/count.c sw/count/count.c sw/perft/suite/built_in.c \
                 sw/base/error.c $(wildcard sw/chess/*.c)
CROSS_KERNELS := $(BUILD)/arm/neon.o $(BUILD)/arm/portable.o
CROSS_HEADERS := tests/perft/kernel_check.h \
                 $(wildcard sw/chess/*.h sw/count/*.h sw/count/kernel/*.h sw/count/kernel/*/*.h)
CROSS_COMPILE = aarch64-linux-gnu-gcc -std=c11 -O1 -ffunction-sections $(WARNINGS) $(INCLUDES)

$(CROSS_KERNELS) $(BUILD)/arm/count: $(CROSS_HEADERS) \
                                     | $(GEN)/edwards_words.inc $(GEN)/chiptest/chip_defs.h

$(CROSS_KERNELS): $(BUILD)/arm/%.o: sw/count/kernel/kernel.c
	$(call say,CC,$@)
	$(Q)$(CROSS_COMPILE) $(KERNEL_FLAGS_$*) -DCT_KERNEL=ct_count_$* -c -o $@ $<

$(BUILD)/arm/count: $(CROSS_SOURCES) $(CROSS_KERNELS)
	$(call say,CC,$@)
	$(Q)$(CROSS_COMPILE) -Itests -static -Wl,--gc-sections -o $@ $(CROSS_SOURCES) $(CROSS_KERNELS)

test-other-cpus: $(BUILD)/arm/count $(BUILD)/chiptest ## Count perft on an emulated Arm and the oldest x86-64
	$(Q)qemu-aarch64 $<
	$(Q)qemu-x86_64 -cpu Opteron_G1 $(BUILD)/chiptest perft --suite
