"""Recording, in real R."""

import json
import shutil

import pytest

pytestmark = pytest.mark.live_r
RECORD = ("--r-record", "--r-script", "Rscript")


def test_record_then_replay(sample, run, pytester, goldens):
    shutil.rmtree(pytester.path / "r_golden")
    run(*RECORD).assert_outcomes(passed=5)
    run().assert_outcomes(passed=5)
    recorded = json.loads(goldens()["test_factominer.json"])
    assert (recorded["made_by"], set(recorded["versions"])) == ("R", {"R", "LAPACK", "FactoMineR", "rcompat-pca"})


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("print(1); stop('no luck')", "*no luck*"),
        ("quit()", "*ended before*"),
        ("1 +", "*R failed*"),
        ("x <- 1", "*nothing*"),
    ],
)
def test_a_failed_recording_leaves_the_old_file_whole(code, message, sample, run, goldens):
    before = goldens()
    sample("prcomp(d, scale. = TRUE)", code)
    result = run(*RECORD, "-k", "test_prcomp")
    result.assert_outcomes(failed=1, deselected=4)
    result.stdout.fnmatch_lines([message])
    assert goldens() == before


@pytest.mark.parametrize("locale", ["C", "C.UTF-8"])
def test_data_reaches_r_exactly_and_labels_stay_text(locale, pytester, run, monkeypatch):
    monkeypatch.setenv("LC_ALL", locale)
    pytester.makepyfile(r"""
        import numpy as np
        import pandas as pd

        def test_data(r_golden):
            values = [0.1 + 0.2, 1e-310, np.pi * 1e300]
            labels = ['"); stop("ran', "NA", "北京 007"]
            d = pd.DataFrame({"`a b`": values, "text": labels, "gap": [1, None, 3]}, labels)
            code = r'''
                stopifnot(is.data.frame(d), is.matrix(m), identical(d$gap, c(1, NA, 3)), dim(m) == 2:3)
                stopifnot(identical(w, c(a = 1, b = 2)), identical(v, c(3, 4)))
                writeLines(c(sprintf("%.17g", d[[1]]), names(d), rownames(d), d$text))
                plot(1)
            '''
            w = pd.Series([1, 2], ["a", "b"], name="w")
            lines = r_golden(code, d=d, m=np.ones((2, 3)), w=w, v=[3, 4]).text.splitlines()
            assert [float(line) for line in lines[:3]] == values
            assert lines[3:] == [*d.columns, *labels, *labels]
    """)
    run(*RECORD).assert_outcomes(passed=1)
    assert not list(pytester.path.glob("*.pdf"))


def test_a_right_port_passes_when_r_changes_the_data_first(sample, run):
    sample(
        'r_golden("prcomp(d, scale. = TRUE)", d=d).assert_matches(port(d))',
        "from sklearn.decomposition import PCA\n"
        '    r_golden("prcomp(log(d))", d=d).assert_matches(PCA().fit(np.log(d)))',
    )
    run(*RECORD, "-k", "test_prcomp").assert_outcomes(passed=1, deselected=4)
