from threadpoolctl import threadpool_limits

import shrinkage as sh
from shrinkage.api import problem


def test_the_solver_has_one_thread_and_the_caller_gets_theirs_back(monkeypatch):
    def threads():
        return {pool["num_threads"] for pool in problem.BLAS.info()}

    seen, solve = [], problem.solve_path
    monkeypatch.setattr(problem, "solve_path", lambda *args: seen.append(threads()) or solve(*args))
    with threadpool_limits(2, "blas"):
        before = threads()
        sh.fit(*sh.load("diabetes"), 100)
        assert threads() == before
    assert all(counts <= {1} for counts in seen) and len(seen) == 1
