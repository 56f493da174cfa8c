"""The public functions: they validate, standardize, call the solver and name the results."""
