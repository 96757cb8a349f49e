# The readers of games and positions. Only archives, bzip2 and xz need libarchive.

PACKAGES += libzstd-dev
TEST_PACKAGES += libarchive-dev
LIB_DIRS += sw/sources sw/sources/epd sw/sources/pgn
LIB_LIBS += -lzstd

ifeq ($(call have_libraries,libarchive),yes)
LIB_LIBS += -larchive
UNUSED_MEMBERS := %/members_plain.c
else
MISSING_PARTS += archives
UNUSED_MEMBERS := %/members_libarchive.c
endif

LIB_OBJECTS += $(call objects_of,$(filter-out $(UNUSED_MEMBERS),$(call sources_in,sw/sources/files)))
