"""A quick refusal of work that cannot fit in memory."""

import sys
from pathlib import Path

from rcompat_pca.model.errors import InputError

# The scatter matrix, its scaled copy, the vectors and LAPACK's workspace are alive together.
SQUARE_MATRICES_AT_PEAK = 8
ALWAYS_FITS = 1 << 27
CONTAINER_LIMIT = Path("/sys/fs/cgroup/memory.max")


def memory_limit() -> float:
    """The bytes that this process can have at most, where the system says."""
    if sys.platform == "win32":
        return float("inf")
    import os
    import resource

    limits = [os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")]
    limits += [resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    if CONTAINER_LIMIT.exists() and (stated := CONTAINER_LIMIT.read_text().strip()).isdigit():
        limits.append(int(stated))
    return min(limit for limit in limits if limit > 0)


def require_square_memory(p: int) -> None:
    needed = SQUARE_MATRICES_AT_PEAK * 8 * p * p
    if needed > ALWAYS_FITS and needed > (limit := memory_limit()):
        raise InputError(
            f"{p:,} columns need about {needed / 1e9:.1f} GB for their {p:,} x {p:,} matrices, and this "
            f"process can have {limit / 1e9:.1f} GB: choose fewer columns"
        )
