"""Hands the linear programs of gen/synth/fit.c to HiGHS."""

from typing import Any

import highspy
import numpy as np

# The serial simplex method, which takes the same steps on every run.
_OPTIONS: dict[str, Any] = {
    "output_flag": False,
    "threads": 1,
    "solver": "simplex",
    "presolve": "off",
    "simplex_iteration_limit": 2000,
}


class Solver:
    """A gs_solver."""

    def __init__(self) -> None:
        self._highs: Any = highspy.Highs()  # type: ignore[no-untyped-call, unused-ignore]
        for option, value in _OPTIONS.items():
            self._highs.setOptionValue(option, value)

    def __call__(
        self, rows: int, columns: int, matrix: Any, bounds: Any, solution: Any, duals: Any
    ) -> bool:
        highs, cells = self._highs, rows * columns
        highs.clearModel()
        highs.addVars(columns, np.full(columns, -np.inf), np.full(columns, np.inf))
        highs.changeColCost(columns - 1, -1.0)
        starts = np.arange(0, cells, columns, dtype=np.int32)
        places = np.arange(cells, dtype=np.int32) % columns
        lower, upper = np.array(bounds[:rows]), np.full(rows, np.inf)
        added = highs.addRows(rows, lower, upper, cells, starts, places, np.array(matrix[:cells]))
        if added == highspy.HighsStatus.kError:
            return False
        highs.run()
        if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            return False
        found = highs.getSolution()
        for target, values in ((solution, found.col_value), (duals, found.row_dual)):
            for i, value in enumerate(values):
                target[i] = value
        return True
