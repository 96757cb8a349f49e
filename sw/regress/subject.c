#include "regress/subject.h"

const ct_subject ct_regress_subject = {{.cores = 1}, ct_chip_open_rtl, ct_chip_open_traced};
