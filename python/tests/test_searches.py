import dataclasses
import os
import pickle
import subprocess
import sys

import pytest

import taquin


def test_algorithms_orders_and_ties():
    found = taquin.solve("618402735", goal="blank-first", algorithm="bfs")
    assert (found.expanded, found.length, found.optimal) == (54_094, 20, True)
    assert found.peak_frontier > 1000
    counts = {
        taquin.solve("813402765", heuristic="manhattan", ties=ties, order=order).expanded
        for ties in ("last", "first", "deepest")
        for order in ("UDLR", "RLDU")
    }
    assert len(counts) > 2 and min(counts) >= 20 and max(counts) <= 76
    with pytest.raises(taquin.LimitError):
        taquin.solve("867254301", algorithm="ucs", max_nodes=100)
    with pytest.raises(ValueError, match="once each"):
        taquin.solve("867254301", order="UD")


def test_an_ignored_argument_is_logged(caplog):
    taquin.solve("123456708", algorithm="bfs", ties="first")
    assert "ties= has no effect on bfs" in caplog.text


def test_compare():
    comparison = taquin.compare("813402765", "123456708", algorithms=["bfs", "astar"], heuristics="manhattan")
    astar = comparison.runs[1]
    assert (astar.heuristic, astar.least_expanded, astar.most_expanded) == ("manhattan", 20, 76)
    assert [mean.distance for mean in comparison.by_distance] == [1, 1, 14, 14]
    assert "astar manhattan" in str(comparison) and "<svg" in comparison.to_html()
    assert pickle.loads(pickle.dumps(comparison)) == comparison


def test_trace():
    trace = taquin.trace("123406758", heuristic="manhattan")
    assert [(step.step, step.g, step.h) for step in trace.steps] == [(1, 0, 2), (2, 1, 1)]
    assert [node.move for node in trace.steps[0].successors] == list("UDLR")
    assert trace.solution.moves == "DR" and "open:" in str(trace) and trace.to_svg().startswith("<svg")
    assert taquin.trace("213456780") is None


def test_estimate():
    found = taquin.estimate("724506831", goal="blank-first")
    assert (found.estimates["misplaced"], found.estimates["manhattan"], found.distance) == (8, 18, 26)
    assert dataclasses.asdict(found)["solvable"]


FORK_DURING_A_BUILD = """
import os, signal, sys, threading, time, taquin

board = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"
builder = threading.Thread(target=taquin.distance, args=(board,))
builder.start()
while builder.is_alive() and not os.listdir(os.environ["TAQUIN_TABLES"]):
    time.sleep(0.001)
if (child := os.fork()) == 0:
    signal.alarm(120)
    os._exit(taquin.distance(board))
sys.exit(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_child_forked_during_a_table_build_gets_its_answer(tmp_path):
    run = subprocess.run(
        [sys.executable, "-c", FORK_DURING_A_BUILD],
        env=os.environ | {"TAQUIN_TABLES": str(tmp_path)},
        check=False,
    )
    assert run.returncode == 52
