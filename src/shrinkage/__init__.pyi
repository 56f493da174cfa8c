from .api.fit import fit, fit_path, lambda_max
from .api.knots import Knots, lasso_knots
from .api.progress import progress
from .api.results import Model, Path
from .api.selection.cross_validation import cross_validate
from .api.selection.curve import CrossValidation
from .api.selection.filling import fill_missing
from .api.selection.lambda_grid import GridWarning
from .api.selection.leave_one_out import ridge_leave_one_out
from .api.selection.stability import Stability, stability_selection
from .api.steps import descent_steps, proximal_steps
from .api.translate import from_glmnet, from_sklearn, to_glmnet, to_sklearn
from .datasets.bundled import about, load, load_frame
from .solver.linalg.design import ConvergenceError
from .tables.table import Table, read_table
from .tables.wording import TableError

__all__ = [
    "ConvergenceError",
    "CrossValidation",
    "GridWarning",
    "Knots",
    "Model",
    "Path",
    "Stability",
    "Table",
    "TableError",
    "about",
    "cross_validate",
    "descent_steps",
    "fill_missing",
    "fit",
    "fit_path",
    "from_glmnet",
    "from_sklearn",
    "lambda_max",
    "lasso_knots",
    "load",
    "load_frame",
    "progress",
    "proximal_steps",
    "read_table",
    "ridge_leave_one_out",
    "stability_selection",
    "to_glmnet",
    "to_sklearn",
]
