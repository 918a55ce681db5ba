"""A hash of a table's contents, whatever file or container they came in."""

from __future__ import annotations

import hashlib
import json

import numpy as np

from rcompat_pca.model.labelled import Labels, label_texts
from rcompat_pca.model.source import Source


def fingerprint(source: Source) -> str:
    """SHA-256 over names, numbers and text. Golden files store it, so it must never change."""
    header = source.header
    numbers, rows = hashlib.sha256(), hashlib.sha256()
    texts = {column: hashlib.sha256() for column in header.text_columns}
    for block in source.blocks():
        values = block.numbers.to_array()
        numbers.update(np.where(np.isnan(values), np.nan, values + 0.0).astype("<f8").tobytes())
        rows.update(_encoded(() if block.rows is None else block.rows))
        for column, digest in texts.items():
            digest.update(_encoded(block.texts[column].values))
    parts = [header.names, header.numeric, *(digest.hexdigest() for digest in (numbers, rows, *texts.values()))]
    return "sha256:" + hashlib.sha256(json.dumps(parts).encode()).hexdigest()


def _encoded(labels: Labels) -> bytes:
    """The same bytes however the rows are cut into blocks."""
    return (json.dumps(label_texts(labels))[1:-1] + ", ").encode() if len(labels) else b""
