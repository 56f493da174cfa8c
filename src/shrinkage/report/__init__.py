"""From a user's table to a page that reports on it, and to predictions for new rows.

splits        which rows train, validate and test
analysis      tuning, baselines, the final model and its stability
verdict       whether one test error is lower than another
passage       text that is both HTML and plain
wording       the findings, as sentences and tables
doubts        the warnings
formula       how to predict by hand, and the whole model
figures       the panels, which lesson 09 draws too
page          all of those as one HTML file
predictions   the CSV for new rows
files         which outputs may be written
command       `shrinkage report`: all of these in order
"""
