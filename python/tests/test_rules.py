from fractions import Fraction

import gymnasium
import numpy as np
import pytest

import taquin

NAME = "taquin:SlidingPuzzle-v0"


def test_costs_are_exact():
    assert taquin.distance("236107485", cost="tile") == 63
    assert taquin.distance("123406758", cost="inverse") == Fraction(1, 5) + Fraction(1, 8)
    found = taquin.solve("123456078", cost="multi-tile")
    assert (found.moves, found.length, found.cost) == ("RR", 2, 1)
    assert taquin.grade("123406758", "DLRR", cost="tile").cost == 5 + 7 + 7 + 8
    assert taquin.hint("123406758", cost="tile").distance == 13
    with pytest.raises(ValueError, match="no cost is called"):
        taquin.distance("123406758", cost="weight")


def test_loose_goals():
    assert taquin.distance("032231112", goal="111222330") == 20
    assert taquin.solve("123450706", goal="123456700").moves == "6U"
    assert taquin.distance("251364870", goal="1 2 3/? ? ?/? ? ?") == 16
    with pytest.raises(ValueError, match="tile 1 4 times"):
        taquin.distance("111122330", goal="111222330")


def test_arrays_have_the_costs():
    boards, distances = taquin.all_boards(cost="tile")
    assert (int(distances.sum()), int(distances.max())) == (17_604_732, 139)
    hints = taquin.hints(boards[:500], cost="tile")
    assert (hints.distance == distances[:500]).all()
    assert (hints.optimal.any(axis=1) == (hints.distance > 0)).all()
    assert taquin.distances([[1, 2, 3, 4, 5, 6, 7, 0, 8]], cost="inverse").tolist() == [1 / 8]


def test_the_rarer_searches_and_counts():
    for algorithm in ("bidirectional", "rbfs", "dfbnb"):
        assert taquin.solve("813402765", algorithm=algorithm).length == 14
    found = taquin.solve("125340678", goal="blank-first", algorithm="bfs", counts=True)
    assert (found.moves, found.expanded, found.counts.final_frontier) == ("ULL", 10, 11)
    with pytest.raises(taquin.LimitError, match="stuck at"):
        taquin.solve("813402765", algorithm="hill-climbing")
    with pytest.raises(taquin.LimitError, match="depth limit"):
        taquin.solve("813402765", depth_limit=13)


def test_compare_takes_weights_and_a_function():
    def nothing(board):
        return 0

    runs = taquin.compare(
        "413726580", algorithms="astar", heuristics=["manhattan", nothing], weights=[1, 3]
    ).runs
    assert [(run.heuristic, run.weight) for run in runs] == [
        (name, weight) for name in ("manhattan", "nothing") for weight in (1, 3)
    ]


@pytest.mark.parametrize("cost", ["tile", "inverse", "U=3,L=2"])
def test_optimal_actions_earn_exactly_the_least_cost(cost):
    envs = gymnasium.make_vec(NAME, 50, cost=cost, reward="distance")
    boards, info = envs.reset(seed=1)
    best, total, is_over = taquin.distances(boards, cost=cost), np.zeros(50), np.zeros(50, bool)
    while not is_over.all():
        _, rewards, terminated, truncated, info = envs.step(info["optimal_actions"].argmax(axis=1))
        assert not (truncated & ~is_over).any()
        total += rewards * ~is_over
        is_over |= terminated
    assert np.allclose(total, best)


@pytest.mark.parametrize("rules", [{"cost": "multi-tile"}, {"goal": "123456700"}])
def test_rules_that_four_actions_cannot_play_are_refused(rules):
    with pytest.raises(ValueError):
        gymnasium.make(NAME, **rules).reset()


def test_a_task_carries_its_cost():
    (task,) = taquin.tasks(cost="tile", distance=30, seed=1)
    assert (task["cost_rule"], task["distance"]) == ("tile", 30)
    assert taquin.score(task, f"<answer>{task['answer']}</answer>") == 1
    there_and_back = task["answer"][0] + "DURL"["UDLR".index(task["answer"][0])]
    assert 0 < taquin.score(task, f"<answer>{there_and_back}{task['answer']}</answer>") < 0.5
