"""The mathematics: arrays in and arrays out.

Everything here minimizes  Σᵢ wᵢ·loss(yᵢ, b₀ + zᵢᵀβ) + λ·penalty(β)  for columns Z whose
weighted means are 0. A *fit* is one vector: the intercept b₀, and then β. `api/problem.py` brings
a user's data here, and takes the fits back. The main route, in the order in which to read it:

    loss, datafit, penalty   the objective
    newton                   turns any loss into penalized least squares, which is solved by
    active_set               or, for their own penalties, by `ridge` or `group_lasso`
    certificate              checks the KKT conditions
    path                     joins these up, and is the way in

`shortcuts` tries to guess a whole path first, by `lars` among others. `coordinate_descent` and
`proximal` are the methods of lessons 04 and 12. `linalg/` is the linear algebra beneath them all:
shared products, factorizations, bounds on rounding error, screening and warm starts.
"""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

EPSILON = float(np.finfo(float).eps)
