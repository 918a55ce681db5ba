"""Work with no peer, at a usual size and at ten times that."""

import numpy as np
import pandas as pd

import rcompat_pca as r
from tools.benchmark.rows import correlated


def table(n, p=8):
    return pd.DataFrame(correlated(n, p), index=[f"row{at}" for at in range(n)], columns=[f"v{at}" for at in range(p)])


def verify_chapter(lines):
    d = table(60)
    fits = r.princomp(d, cor=True), r.prcomp(d), r.PCA(d)
    section = "".join(f"\nSome prose about the next analysis.\n\n{r.text(r.summary(fit))}" for fit in fits)
    chapter = section * (lines // section.count("\n") + 1)
    return lambda: r.verify(chapter, d)


def compare_port(n):
    d = table(n)
    fit, other = r.princomp(d, cor=True), r.prcomp(d, scale=True)
    port = {"variances": other.sdev**2, "loadings": other.rotation.to_numpy(), "scores": other.x.to_numpy()}
    return lambda: r.compare(port, fit, data=d)


def predict_rows(n):
    fit, new = r.princomp(table(100)), pd.DataFrame(correlated(n, 8), columns=[f"v{at}" for at in range(8)])
    return lambda: r.predict(fit, new)


def kable_rows(n):
    d = table(n).assign(kind=np.resize(["a", "身長"], n))
    return lambda: r.text(r.kable(d, digits=3))


def report_rows(n):
    fit = r.PCA(table(n))
    return lambda: r.report(fit, format="html")


GROWTH = {
    "verify, lines": (verify_chapter, 1000),
    "compare, rows": (compare_port, 10_000),
    "predict, rows": (predict_rows, 200_000),
    "kable, rows": (kable_rows, 2000),
    "report, rows": (report_rows, 1000),
}
