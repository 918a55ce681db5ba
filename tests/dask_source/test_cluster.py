"""On a real cluster of worker processes."""

import os
import time

import dask.array as da
import numpy as np
import pandas as pd
import pytest
from dask.distributed import Client, LocalCluster

import rcompat_pca as r
from tests.dask_source.tables import correlated, frame_of, ill_conditioned, printouts


@pytest.fixture(scope="module")
def client():
    # The scheduler serves its health routes even with no dashboard, so those get a loopback port too.
    http = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        processes=True,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs=http,
    )
    with cluster, Client(cluster) as client, r.tuning(block_cells=64):
        yield client


def test_a_frame_with_missing_values(client):
    frame = pd.DataFrame(correlated(300, 4), columns=list("abcd"))
    frame.iloc[[150, 299], 1] = np.nan
    lazy = frame_of(frame, (0, 1, 120, 2, 0, 177))
    assert printouts(lazy, na_action="exclude") == printouts(frame, na_action="exclude")
    with pytest.raises(r.InputError, match="row 151, column 'b'"):
        r.prcomp(lazy, na_action="fail")
    scores = r.prcomp(lazy, na_action="omit").x.compute()
    pd.testing.assert_frame_equal(scores, r.prcomp(frame, na_action="omit").x, check_index_type=False)


def test_the_second_pass(client):
    values, singular_values = ill_conditioned(300, 5)
    fit = r.prcomp(da.from_array(values, chunks=(23, 3)))
    np.testing.assert_allclose(fit.sdev, singular_values / np.sqrt(299), rtol=1e-8)
    np.testing.assert_allclose(fit.rotation, r.prcomp(values).rotation, atol=1e-8)


def test_a_worker_ends_in_mid_run(client, tmp_path):
    values, test_process = correlated(600, 5), os.getpid()
    workers = set(client.run(os.getpid).values())

    def read(chunk):
        """A worker that holds the results of five chunks dies on its sixth. Only one does."""
        if os.getpid() != test_process:
            time.sleep(0.02)
            with (tmp_path / f"{os.getpid()}.log").open("a") as log:
                is_sixth = log.tell() == 5
                log.write(".")
            if is_sixth:
                try:
                    (tmp_path / "ended").symlink_to(str(os.getpid()))
                except FileExistsError:
                    return chunk
                os._exit(1)
        return chunk

    fit = r.prcomp(da.from_array(values, chunks=(20, 5)).map_blocks(read, meta=values[:0]))
    ended = int(str((tmp_path / "ended").readlink()))
    assert ended in workers
    assert ended not in client.run(os.getpid).values()
    assert r.text(fit) == r.text(r.prcomp(values))
    np.testing.assert_allclose(fit.x.compute(), r.prcomp(values).x, atol=1e-10)
