# Position codes and symmetry.

LIB_DIRS += sw/codes
TEST_DIRS += tests/codes
