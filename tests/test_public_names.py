import ast
from pathlib import Path

import rcompat_pca as r


def test_type_checkers_see_the_names_that_load_on_first_use():
    tree = ast.parse(Path(r.__file__).read_text("utf-8"))
    declared = {alias.asname for node in ast.walk(tree) if isinstance(node, ast.ImportFrom) for alias in node.names}
    assert declared - {None} == set(dir(r))
    assert all(getattr(r, name) is not None for name in dir(r))
