from .data.bundled import about, load, load_frame
from .models.cross_validation import cross_validate, ridge_leave_one_out
from .models.curve import CrossValidation, GridWarning
from .models.filling import fill_missing
from .models.fitting import fit, fit_path, lambda_max
from .models.knots import Knots, lasso_knots
from .models.progress import progress
from .models.results import Model, Path
from .models.stability import Stability, stability_selection
from .models.steps import descent_steps, proximal_steps
from .models.translate import from_glmnet, from_sklearn, to_glmnet, to_sklearn
from .solver.certificate import ConvergenceError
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
