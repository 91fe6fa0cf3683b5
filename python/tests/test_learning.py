import os
import pickle
import signal
import sys
import time
from pathlib import Path

import numpy as np
import pytest

import taquin

EXAMPLES = Path(__file__).parents[2] / "examples"
HARD = [0, 12, 9, 13, 15, 11, 10, 14, 3, 7, 5, 6, 4, 8, 2, 1]


def manhattan(boards):
    boards = np.asarray(boards, dtype=int)
    side = int(boards.shape[-1] ** 0.5)
    cells, homes = np.arange(side * side), boards - 1
    steps = abs(cells // side - homes // side) + abs(cells % side - homes % side)
    return (steps * (boards > 0)).sum(axis=-1)


def test_a_function_searches_as_the_built_in_heuristic_does():
    own, built_in = (taquin.solve("813402765", heuristic=one) for one in (manhattan, "manhattan"))
    assert (own.moves, own.expanded) == (built_in.moves, built_in.expanded)
    assert built_in.optimal and not own.optimal


def test_batches_are_arrays_and_make_no_solution_longer():
    sizes = []

    def model(boards):
        assert boards.dtype == np.uint8 and boards.shape[1:] == (9,)
        sizes.append(len(boards))
        return manhattan(boards)[:, None]

    for board in taquin.scramble(10, seed=1):
        sizes.clear()
        found = taquin.solve(board, heuristic=model, batch=50)
        assert found.length == taquin.distance(board) and not found.optimal
        assert max(sizes) <= 150 and len(sizes) <= found.expanded / 50 + 2 * found.length


def test_a_faulty_function_is_reported():
    with pytest.raises(ZeroDivisionError):
        taquin.solve("813402765", heuristic=lambda boards: 1 / 0, batch=5)
    with pytest.raises(ValueError, match="one value for each"):
        taquin.solve("813402765", heuristic=lambda boards: boards, batch=5)
    with pytest.raises(ValueError, match="NaN"):
        taquin.solve("813402765", heuristic=lambda board: float("nan"))
    with pytest.raises(ValueError, match="batch= is for"):
        taquin.solve("813402765", heuristic="manhattan", batch=5)


def test_sampled_boards_are_distinct_and_labelled():
    boards, distances = taquin.sample_boards(300, size="4x4", distance=(5, 30), seed=1)
    assert boards.shape == (300, 16) and len(np.unique(boards, axis=0)) == 300
    assert set(distances) == set(range(5, 31)) and (taquin.distances(boards) == distances).all()


def test_evaluating_on_given_boards():
    boards, distances = taquin.sample_boards(100, size="4x4", distance=(1, 30), seed=1)
    evaluation = taquin.evaluate(
        manhattan, "manhattan", {"noisy": distances + 2 * (-1) ** np.arange(100)}, boards=boards, batch=64
    )
    own, built_in, noisy = evaluation.heuristics
    assert own.boards == 100 and own.mean_distance == pytest.approx(distances.mean())
    assert (own.best_move_rate, own.rms_error) == (built_in.best_move_rate, built_in.rms_error)
    assert (noisy.mean_error, noisy.mean_absolute_error) == (pytest.approx(0), 2)
    assert own.intervals.mean[0] < own.mean < own.intervals.mean[1]
    assert pickle.loads(pickle.dumps(evaluation)) == evaluation


def test_a_board_at_its_limit_loses_no_other_answer():
    boards = [[*range(1, 15), 0, 15], HARD, [2, 1, *range(3, 16), 0]]
    assert list(taquin.distances(boards, timeout=0.001, unknown=-9)) == [1, -9, -1]
    with pytest.raises(taquin.LimitError) as raised:
        taquin.distances(boards, timeout=0.001)
    assert list(pickle.loads(pickle.dumps(raised.value)).distances) == [1, -2, -1]
    assert 50 < raised.value.lower_bound <= 80


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="kills a worker")
def test_dask_labels_every_board_though_a_worker_is_killed(monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.syspath_prepend(EXAMPLES)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    import label_with_dask

    boards = np.array(taquin.scramble(200, size="4x4", seed=1), dtype=np.uint8)
    with distributed.Client(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as client:
        victim = min(client.run(os.getpid).values())
        tasks = label_with_dask.submit(client, boards, chunk=5)
        while sum(task.done() for task in tasks) < 5:
            time.sleep(0.01)
        assert not all(task.done() for task in tasks)
        os.kill(victim, signal.SIGKILL)
        labels = np.concatenate([task.result() for task in tasks])
        assert victim not in client.run(os.getpid).values()
    assert (labels == taquin.distances(boards)).all()
