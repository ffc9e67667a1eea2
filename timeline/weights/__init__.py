"""Trained weights, each rebuilt by a script in training/. CREDITS.md gives their provenance."""
