# Clusters: the optional program chiptest-mpi, to which chiptest hands over under mpirun or srun.

TEST_PACKAGES += libopenmpi-dev openmpi-bin
HELPER_NAMES += chiptest-mpi

ifeq ($(call have_libraries,ompi-c),yes)
MPI_FLAGS := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags ompi-c))
PROGRAMS += $(BUILD)/chiptest-mpi
TEST_DIRS += tests/cluster
TIDY_FLAGS += $(MPI_FLAGS)

CLUSTER_OBJECTS := $(call objects_of,$(call sources_in,sw/cluster sw/cluster/commands))
$(CLUSTER_OBJECTS): PART_FLAGS += $(MPI_FLAGS)

# The commands are chiptest's own: see sw/cli/jobs.h.
SPREAD_COMMANDS := $(call objects_of,$(patsubst %,sw/cli/commands/%.c,perft perft_stats regress set_job set_write))

$(BUILD)/chiptest-mpi: $(CLUSTER_OBJECTS) $(SPREAD_COMMANDS) $(CLI_LIBRARY) $(LIBRARY)
	$(call link,$(CLI_LIBS) $$(pkg-config --libs ompi-c))
else
MISSING_PARTS += chiptest-mpi
endif
