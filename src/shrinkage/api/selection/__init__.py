"""Choosing λ and features: cross-validation, its folds and grids, and stability selection."""
