"""Random tables, with the kinds of labels that make R's output hard to read back."""

import numpy as np
import pandas as pd

COLUMN_NAMES = [
    [f"x{i}" for i in range(1, 15)],
    [f"Item {i}" for i in range(1, 15)],
    [*"数学 物理 化学 语文 历史 英语 身長 体重 胸囲 座高 年齢 収入 支出 人口".split()],  # noqa: SIM905
    [
        *("100m", "Long jump", "PM 2.5", "400m", "GDP per head", "2019", "2020", "rate (%)", "a-b", "Größe"),
        *("CO2", "pH", "x.1", "net income 2"),
    ],
    [*"mpg cyl disp hp drat wt qsec vs am gear carb Sepal.Length Petal.Width UrbanPop".split()],  # noqa: SIM905
]
ROW_NAMES = [None, None, "s{}", "Area {}", "New Town {} B", "学生{}", "{}0.5", "19{:02}"]


def random_table(rng):
    """Correlated columns in different units, and a last column of groups."""
    p = int(rng.choice([2, 3, 4, 4, 5, 6, 7, 9, 12]))
    n = int(rng.integers(p + 4, 70))
    values = rng.normal(size=(n, p)) @ (rng.normal(size=(p, p)) + np.eye(p)) * 10 ** rng.uniform(-1, 1.5, p)
    values = (values + rng.normal(size=p) * values.std(axis=0) * 3).round(3)
    names = rng.permutation(COLUMN_NAMES[rng.integers(len(COLUMN_NAMES))])[:p].tolist()
    pattern = ROW_NAMES[rng.integers(len(ROW_NAMES))]
    table = pd.DataFrame(values, pattern and [pattern.format(i + 1) for i in range(n)], names)
    table["group"] = rng.permutation(np.resize(["north", "south side", "zone 3"], n))
    return table
