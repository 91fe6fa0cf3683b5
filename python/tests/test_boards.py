import copy
import dataclasses
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import taquin

HARDEST = [8, 6, 7, 2, 5, 4, 3, 0, 1]
GRID = np.reshape(HARDEST, (3, 3))


def command(*arguments):
    program = Path(sys.executable).with_name("taquin")
    return subprocess.run([program, *arguments], capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    "board",
    [
        "867254301",
        "8 6 7\n2 5 4\n3 _ 1",
        HARDEST,
        tuple(HARDEST),
        bytes(HARDEST),
        [tile or None for tile in HARDEST],
        list("867254301"),
        GRID.tolist(),
        GRID,
        list(GRID),
        list(GRID.ravel()),
        GRID.astype(np.float32),
        GRID.astype(np.uint8).ravel(),
    ],
)
def test_every_form_of_a_board(board):
    assert taquin.is_solvable(board)
    assert taquin.distance(board) == taquin.solve(board).length == taquin.hint(board).distance == 31


def test_goals_and_sizes():
    assert taquin.distance("724506831", goal="blank-first") == 26
    assert taquin.distance("724506831", goal=range(9)) == 26
    assert taquin.distance("283104765", goal=[[1, 2, 3], [8, 0, 4], [7, 6, 5]]) == 4
    assert taquin.distance([[4, 1, 2], [5, 0, 3]]) == 5
    assert taquin.distance([4, 1, 2, 5, 0, 3], size=(2, 3), goal=[1, 2, 3, 4, 5, 0]) == 5
    assert taquin.distance([1, 2, 0, 3]) == 1
    assert taquin.distance("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2") == 52


def test_an_unsolvable_board_gives_none():
    board = "134802765"
    assert (taquin.distance(board), taquin.solve(board), taquin.hint(board)) == (None, None, None)
    assert not taquin.is_solvable(board)
    assert taquin.grade(board, None).verdict == "correct"


@pytest.mark.parametrize("board", ["123456788", "12345678"])
def test_a_bad_board_has_the_command_lines_message(board):
    with pytest.raises(ValueError) as raised:
        taquin.distance(board)
    assert command("distance", board).stderr == f"error: {raised.value}\n"


@pytest.mark.parametrize(
    "call",
    [
        lambda: taquin.distance([]),
        lambda: taquin.distance(None),
        lambda: taquin.distance(dict(enumerate(HARDEST))),
        lambda: taquin.distance(set(HARDEST)),
        lambda: taquin.distance(HARDEST, goal=frozenset(HARDEST)),
        lambda: taquin.distance([1, 2, 3, 4, 5, 6, 7, 8, 256]),
        lambda: taquin.distance(HARDEST, goal="last"),
        lambda: taquin.distance(HARDEST, timeout=-1),
        lambda: taquin.solve(HARDEST, weight=0.5),
        lambda: taquin.evaluate([len, sum]),
        lambda: taquin.scramble(-1),
        lambda: taquin.scramble(3, distance=31),
        lambda: taquin.scramble(distance=(5, 4)),
    ],
)
def test_bad_arguments(call):
    with pytest.raises(ValueError):
        call()


def test_a_solution():
    solution = taquin.solve("123406758")
    assert (solution.moves, solution.optimal, solution.expanded) == ("DR", True, 2)
    assert solution.path == [
        (1, 2, 3, 4, 0, 6, 7, 5, 8),
        (1, 2, 3, 4, 5, 6, 7, 0, 8),
        (1, 2, 3, 4, 5, 6, 7, 8, 0),
    ]
    assert "[5]" in str(solution) and solution._repr_html_().count('role="img"') == 3
    assert taquin.solve("123406758", notation="number").moves == "5 8"
    assert taquin.solve(HARDEST, heuristic="manhattan", algorithm="idastar").expanded > 1000
    assert not taquin.solve(HARDEST, heuristic="manhattan", weight=2).optimal


def test_results_can_cross_to_another_process():
    solution = taquin.solve([[4, 1, 2], [5, 0, 3]])
    for twin in pickle.loads(pickle.dumps(solution)), copy.deepcopy(solution):
        assert (twin, twin.path, str(twin)) == (solution, solution.path, str(solution))
        assert twin.board.rows == ((4, 1, 2), (5, 0, 3))
    assert pickle.loads(pickle.dumps(taquin.LimitError("late", 7))).lower_bound == 7


def test_hints_and_grades():
    hint = taquin.hint("123406758")
    assert [move for move in hint.moves if move.optimal] == [taquin.HintMove("D", 5, 1, True)]
    assert f"{hint}\n" == command("hint", "123406758").stdout
    assert taquin.grade("123406758", ["Down", "Right"]).verdict == "correct"
    assert taquin.grade("123406758", [5, 8]).verdict == "correct"
    assert taquin.grade("123406758", "DR") and not taquin.grade("123406758", "UU")
    assert taquin.grade("123406758", "DLRR").first_mistake == 2
    assert taquin.grade("123406758", "UL").other_notation == "tile"


def test_scrambles_are_the_command_lines():
    printed = command("scramble", "--size", "2x4", "--count", "5", "--distance", "9-12", "--seed", "3").stdout
    drawn = taquin.scramble(5, distance=range(9, 13), seed=3, size="2x4")
    assert drawn == [taquin.solve(line).board for line in printed.splitlines()]
    assert all(9 <= taquin.distance(board) <= 12 for board in drawn)
    assert len(taquin.scramble(per_distance=1)) == 32
    assert not taquin.is_solvable(taquin.scramble(unsolvable=True)[0])


def test_limits_and_missing_tables():
    with pytest.raises(taquin.LimitError, match="time limit") as raised:
        taquin.distance(taquin.scramble(size=5, seed=0)[0], timeout=0.01)
    assert raised.value.lower_bound > 40
    with pytest.raises(taquin.TableError, match="taquin table build 3x4"):
        taquin.all_boards(size="3x4")


def test_the_command_gives_its_exit_code():
    assert (command("distance", "867254301").stdout, command("distance", "213456780").returncode) == (
        "31\n",
        1,
    )


def test_a_message_names_the_argument_and_no_flag():
    with pytest.raises(ValueError, match="2x3 or 3x2; pass size=") as raised:
        taquin.distance("1 2 3 4 5 0")
    assert "--" not in str(raised.value)


def test_each_board_of_a_list_keeps_its_shape():
    wide, tall = taquin.Board([1, 2, 0, 4, 5, 3], 3), taquin.Board([1, 2, 0, 4, 3, 5], 2)
    assert taquin.distances([wide, tall, taquin.Board(HARDEST), wide]).tolist() == [1, 2, 31, 1]
    with pytest.raises(ValueError, match="board 1 is 3x2"):
        taquin.distances([wide, tall], size="2x3")


def test_results_become_dicts():
    board = [[4, 1, 2], [5, 0, 3]]
    assert dataclasses.asdict(taquin.solve(board))["board"].rows == ((4, 1, 2), (5, 0, 3))
    assert dataclasses.asdict(taquin.solve(HARDEST))["board"].columns == 3
    for result in (
        taquin.hint(board),
        taquin.grade(board, "U"),
        taquin.audit(lambda _: 1, boards=5),
        taquin.evaluate(lambda _: 50, size="2x3"),
    ):
        assert dataclasses.asdict(result).keys() == {field.name for field in dataclasses.fields(result)}
