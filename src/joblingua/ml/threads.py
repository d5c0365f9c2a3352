"""How many threads the numerical libraries use, and how those wait for each other."""

import os


def share_the_machine() -> None:
    """Make idle threads sleep. Call this before torch, scikit-learn or CTranslate2 is imported: they read it once.

    By default an OpenMP thread that has done its part of a matrix spins until the others have too. If another job has
    taken a core, the spinning thread keeps the late one from running, thousands of times a second. What the user has
    set in the environment stands.
    """
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    # OpenBLAS, under NumPy and SciPy, has threads of its own. They spin for two to the power of this many cycles.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
