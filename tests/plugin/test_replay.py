"""Everything that needs no R."""

import json
import subprocess
import sys

import pytest


def test_loading_the_plugin_imports_nothing_heavy(pytester):
    pytester.makepyfile("""
        import sys
        def test_light(pytestconfig):
            assert pytestconfig.getoption("r_record") is False
            assert not {"numpy", "pandas", "scipy", "pyarrow", "rdata"} & sys.modules.keys()
    """)
    assert subprocess.run([sys.executable, "-m", "pytest"], cwd=pytester.path, capture_output=True).returncode == 0


def test_format_1_replays_and_nothing_is_written(sample, run, goldens):
    before = goldens()
    result = run()
    result.assert_outcomes(passed=5)
    assert goldens() == before
    assert "unused" not in result.stdout.str()


def test_a_wrong_port_fails_with_its_cause(sample, run):
    sample("np.sqrt(len(data) - 1)", "np.sqrt(len(data))")
    result = run()
    result.assert_outcomes(passed=4, failed=1)
    result.stdout.fnmatch_lines(["*does not match test_prcomp.json, made by R 4.*", "*cause divisor*", "*mend*"])


def test_wrong_text_fails_with_the_lines_and_the_cause(sample, run):
    sample("r.summary(r.princomp(d, cor=True))", "r.summary(r.princomp(d))")
    result = run()
    result.assert_outcomes(passed=4, failed=1)
    result.stdout.fnmatch_lines(["*-'Standard deviation*", "*+'Standard deviation*", "*cause scaling*"])


def test_a_wrong_string_fails_with_the_calls_behind_both_texts(sample, run):
    sample("r.summary(r.princomp(d, cor=True))", "r.text(r.summary(r.prcomp(d)))")
    run().stdout.fnmatch_lines(
        ["*golden text comes from:", "*r.princomp(*cor=True*", "*found text comes*", "*r.prcomp(*"]
    )


@pytest.mark.parametrize(
    ("old", "new", "failed", "message"),
    [
        ("66.5", "66.50000000000001", 5, "*stale: the data 'd' is not what was recorded*--r-record*"),
        ('"Flo"', '"Fay"', 5, "*stale: the data 'd'*"),
        ('["v", "u"]', '["u", "v"]', 1, "*stale: the data 'd'*"),
        ("scale. = TRUE", "scale. = T", 1, "*stale: the R code has changed*"),
        ('name="cor"', 'name="other"', 1, "*test_text_alone--other.json is missing*--r-record*"),
        ("r_golden.snapshot(r.summary(r.prcomp(d)), d=d)", "r_golden('1', d=d)", 1, "*rcompat-pca made it*"),
        (".assert_text(r.round(r.cor(d), 2))", ".assert_matches(port(d))", 1, "*holds text alone*"),
        ("r.summary(r.prcomp(d))", "r.summary(r.prcomp(d), digits=3)", 1, "*differs from*made by rcompat-pca*"),
    ],
)
def test_a_stale_or_missing_golden_fails(old, new, failed, message, sample, run, goldens):
    before = goldens()
    sample(old, new)
    result = run()
    result.assert_outcomes(passed=5 - failed, failed=failed)
    result.stdout.fnmatch_lines([message])
    assert goldens() == before


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [('"format_version": 1', '"format_version": 2', "*upgrade*"), ('"sdev"', "<<<<<<<", "*is damaged*")],
)
def test_a_file_that_cannot_be_read(old, new, message, sample, run, pytester):
    file = pytester.path / "r_golden/test_sample/test_prcomp.json"
    file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    result = run()
    result.assert_outcomes(passed=4, failed=1)
    result.stdout.fnmatch_lines([message])


def test_without_r_a_recording_fails_and_keeps_the_old_files(sample, run, goldens):
    before = goldens()
    result = run("--r-record", "-k", "not snapshot")
    result.assert_outcomes(failed=4, deselected=1)
    result.stdout.fnmatch_lines(["*cannot run no-such-rscript*"])
    assert goldens() == before


def test_a_snapshot_never_replaces_rs_results(sample, run, goldens):
    before = goldens()
    sample('r_golden("prcomp(d, scale. = TRUE)", d=d).assert_matches(port(d))', "r_golden.snapshot(r.prcomp(d))")
    run("--r-record", "-k", "test_prcomp").stdout.fnmatch_lines(["*was made by R*"])
    assert goldens() == before


def test_snapshots_each_get_a_file_and_say_who_made_them(pytester, run, goldens):
    pytester.makepyfile("""
        import pytest
        import rcompat_pca as r

        x = [[1, 2], [3, 5], [4, 4]]

        class TestIt:
            @pytest.mark.parametrize("label", ["a", "A", "a/b", "a--b", "../b", "é" * 200])
            def test_labels(self, r_golden, label):
                r_golden.snapshot(label)
                r_golden.snapshot(label * 2)

        @pytest.mark.parametrize("f", [r.princomp, r.prcomp, r.PCA, r.matlab.pca, r.mathematica.principal_components])
        def test_dialects(r_golden, f):
            r_golden.snapshot(f(x), x=x)
    """)
    run().assert_outcomes(failed=11)
    assert not (pytester.path / "r_golden").exists()
    run("--r-record").assert_outcomes(passed=11)
    assert len({name.lower() for name in goldens()}) == 17
    assert {json.loads(content)["made_by"] for content in goldens().values()} == {"rcompat-pca"}
    result = run()
    result.assert_outcomes(passed=11)
    assert "unused" not in result.stdout.str()


def unused_in(result):
    _, _, listed = result.stdout.str().partition("golden files unused")
    return sorted(line.rpartition("/")[2] for line in listed.splitlines() if line.startswith("r_golden/"))


def test_unused_files_are_reported_and_kept(sample, run, pytester, goldens):
    sample("def test_prcomp", "def no_longer_a_test")
    sample('r_golden("round(cor(d), 2)", name="cor", d=d).assert_text(r.round(r.cor(d), 2))', "pass")
    (pytester.path / "r_golden/test_gone").mkdir()
    (pytester.path / "r_golden/test_gone/test_old.json").write_text("{}")
    before = goldens()
    assert unused_in(run()) == ["test_old.json", "test_prcomp.json", "test_text_alone--cor.json"]
    assert goldens() == before


@pytest.mark.parametrize("words", [["-k", "snapshot"], ["test_sample.py::test_snapshot"], ["-x"], ["--collect-only"]])
def test_files_of_tests_that_did_not_pass_are_not_called_unused(words, sample, run):
    sample("def test_prcomp(r_golden):", "def test_prcomp(r_golden):\n    assert False")
    assert unused_in(run(*words)) == []
