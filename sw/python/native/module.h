/* Python sees all that these headers declare, as chiptest._native. */
#ifndef CT_PYTHON_NATIVE_MODULE_H
#define CT_PYTHON_NATIVE_MODULE_H

#include "backend/chip_words.h"
#include "chiptest/chip.h"
#include "chiptest/codes.h"
#include "chiptest/compare.h"
#include "chiptest/datasets.h"
#include "chiptest/endings.h"
#include "chiptest/perft.h"
#include "chiptest/search.h"
#include "chiptest/sets.h"
#include "engine/engine.h"
#include "engine/played_game.h"
#include "python/native/batches.h"
#include "python/native/look_up.h"

#endif
