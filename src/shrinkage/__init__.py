"""Ridge, lasso and elastic net: the solver and the data behind the course.

`__init__.pyi` lists the names. Each is imported when it is first used, so that a command starts at
once and a learner's JupyterLab server holds no NumPy.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
