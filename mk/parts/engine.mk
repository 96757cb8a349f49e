# The evaluation, the search, and the tools that tune and measure them.

LIB_DIRS += sw/eval sw/engine
TEST_DIRS += tests/engine
TOOL_PACKAGES += pgn-extract zstd fairymax phalanx gnuchess

.PHONY: tune

$(BUILD)/tune: $(call objects_of,tools/tune.c) $(LIBRARY)
	$(call link)

tune: $(BUILD)/tune ## Fit the evaluation's weights to PGN='FILES', which may be .zst or .gz
	$(if $(PGN),,$(error name the games: make tune PGN='FILES'))
	@tools/install-packages pgn-extract zstd
	$(Q)tools/game-lines $(PGN) >$(BUILD)/tune-games.txt
	$(Q)$< $(BUILD)/tune-games.txt sw/eval/weights.inc
