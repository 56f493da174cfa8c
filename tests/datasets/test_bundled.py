import pytest

import shrinkage as sh
from shrinkage.datasets.bundled import DATA_SETS, FILES


@pytest.mark.parametrize(
    ("name", "shape", "credit"),
    [
        ("diabetes", (442, 10), "Efron"),
        ("longley", (16, 6), "Longley"),
        ("tecator", (215, 100), "TECATOR_PERMISSION.txt"),
        ("khan", (83, 2308), "Khan"),
        ("bikeshare", (8645, 12), "Fanaee-T"),
        ("credit", (4454, 13), "Belanche"),
        ("ames", (2930, 73), "De Cock"),
        ("pension", (9275, 7), "Abadie"),
        ("near_duplicate", (200, 6), "Simulated"),
    ],
)
def test_shapes_and_credits(name, shape, credit):
    X, y = sh.load(name)
    assert X.shape == shape and len(y) == len(X) and y.name not in X
    assert credit in sh.about(name)


def test_every_file_is_listed_and_tecator_keeps_its_permission():
    assert {file.stem for file in FILES.iterdir()} == {*DATA_SETS, "TECATOR_PERMISSION"}


def test_an_unknown_name_lists_the_choices():
    with pytest.raises(ValueError, match=r"no data set 'iris'.*diabetes"):
        sh.load("iris")


def test_none_is_a_label_and_an_empty_cell_is_missing():
    assert not sh.load_frame("ames").isna().any(axis=None)
    assert sh.load_frame("credit").income.isna().sum() == 381
