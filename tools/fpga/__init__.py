"""Synthesis, place and route, and the report. mk/parts/fpga.mk is the way in."""
