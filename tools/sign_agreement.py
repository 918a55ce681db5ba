"""How often all of prcomp's signs agree, between us and builds of R, and between the builds.

python -m tools.sign_agreement Rscript /path/to/another/Rscript
"""

import subprocess
import sys
import tempfile
from itertools import combinations
from pathlib import Path

import numpy as np

import rcompat_pca as r

TABLES = 100
SHAPES = [(200, 20), (200, 24), (200, 30), (2000, 30), (300, 50), (2000, 50), (500, 100), (20, 60)]


def first_loadings_in_r(rscript, tables):
    _, n, p = tables.shape
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "tables"
        tables.transpose(0, 2, 1).tofile(path)
        script = f"""x <- array(readBin("{path}", "double", {tables.size}), c({n}, {p}, {TABLES}))
            cat(apply(x, 3, function(table) sign(prcomp(table, scale. = TRUE)$rotation[1, ])))"""
        printed = subprocess.run([rscript, "-e", script], capture_output=True, text=True, check=True).stdout
    return np.array(printed.split(), dtype=float).reshape(TABLES, -1)


def main(rscripts):
    rng = np.random.default_rng(1)
    names = ["ours", *(f"R{at}" for at in range(1, len(rscripts) + 1))]
    print("| Shape |", " | ".join(f"{a}, {b}" for a, b in combinations(names, 2)), "|")
    for n, p in SHAPES:
        tables = rng.normal(size=(TABLES, n, 3)) @ rng.normal(size=(TABLES, 3, p)) + rng.normal(size=(TABLES, n, p)) + 5
        ours = np.sign([r.prcomp(table, scale=True).rotation.iloc[0] for table in tables])
        signs = [each[:, : n - 1] for each in (ours, *(first_loadings_in_r(rscript, tables) for rscript in rscripts))]
        print(f"| {n} x {p} |", " | ".join(str((a == b).all(axis=1).sum()) for a, b in combinations(signs, 2)), "|")


if __name__ == "__main__":
    main(sys.argv[1:] or ["Rscript"])
