"""Finds code for a function of one narrow float from its formula. docs/synthesis.md has more."""
