"""Labels boards with their distances on a Dask cluster.

    python3 examples/label_with_dask.py BOARDS.npy DISTANCES.npy [SCHEDULER-ADDRESS]

With no address it starts two workers on this machine. Workers on one host map the same table files.
"""

import sys
from typing import Any

import numpy as np
from distributed import Client, Future
from numpy.typing import NDArray

import taquin

# It stands for the distance of a board whose search reaches its time limit.
UNKNOWN = -2


def label(boards: NDArray[np.uint8]) -> NDArray[np.int16]:
    return taquin.distances(boards, unknown=UNKNOWN)


def submit(client: Client, boards: NDArray[np.uint8], chunk: int = 100) -> list[Future[NDArray[np.int16]]]:
    """A task for each chunk. Dask runs a lost one again, and a chunk always gets the same labels."""
    return [client.submit(label, boards[start : start + chunk]) for start in range(0, len(boards), chunk)]


def main() -> None:
    source, target, *address = sys.argv[1:]
    options: dict[str, Any] = (
        {"address": address[0]} if address else {"n_workers": 2, "threads_per_worker": 1}
    )
    with Client(**options) as client:  # type: ignore[no-untyped-call, unused-ignore]
        np.save(target, np.concatenate([task.result() for task in submit(client, np.load(source))]))


if __name__ == "__main__":
    main()
