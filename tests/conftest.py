import pandas as pd
import pytest
from hypothesis import settings

from tests.support import DATA

pytest_plugins = ["pytester"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture
def students():
    return pd.read_csv(DATA / "students.csv")


@pytest.fixture
def usarrests():
    return pd.read_csv(DATA / "usarrests.csv", index_col=0)


@pytest.fixture
def iris():
    return pd.read_csv(DATA / "iris.csv")


@pytest.fixture
def decathlon():
    return pd.read_csv(DATA / "decathlon.csv", index_col=0)
