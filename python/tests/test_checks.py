import traceback

import correct_solver
import faulty_solver
import numpy as np
import pytest

import taquin


def test_a_function_is_measured_on_every_board():
    evaluation = taquin.evaluate(faulty_solver.manhattan, "misplaced", searches=1)
    faulty, misplaced = evaluation.heuristics
    assert (faulty.name, faulty.mean, faulty.overestimates) == ("manhattan", 16, 4650)
    assert faulty.first_overestimate == taquin.Overestimate((1, 2, 3, 4, 5, 0, 7, 8, 6), 1, 2)
    assert (faulty.inconsistent_edges, faulty.dominates, misplaced.exact) == (136_080, ["misplaced"], 79)
    assert faulty.by_distance[31].searches == 1 and "4,650" in str(evaluation)


def test_predictions_for_all_boards_or_some():
    boards, distances = taquin.all_boards()
    evaluation = taquin.evaluate({"<script>": distances[:, None] / 2}, searches=1)
    assert evaluation.heuristics[0].mean == pytest.approx(21.9724 / 2, abs=1e-4)
    assert "<script>" not in evaluation.to_html() + evaluation._repr_html_()
    [some] = taquin.evaluate(distances[:100] + 1, boards=boards[:100]).heuristics
    assert (some.boards, some.sampled, some.overestimates) == (100, True, 100)
    with pytest.raises(ValueError, match="181440 boards"):
        taquin.evaluate(distances[:100])
    with pytest.raises(ValueError, match="NaN for 1 2 3/4 5 6/7 8 0"):
        taquin.evaluate(np.where(distances == 0, np.nan, 1))


@pytest.mark.parametrize("check", [taquin.evaluate, taquin.audit])
def test_an_exception_comes_back_with_its_traceback_and_board(check):
    def fragile(board):
        return 1 // (board != (8, 6, 7, 2, 5, 4, 3, 0, 1)) * taquin.distance(board)

    with pytest.raises(ZeroDivisionError) as raised:
        check(fragile)
    printed = "".join(traceback.format_exception(raised.value))
    assert "in fragile" in printed and "board (8, 6, 7, 2, 5, 4, 3, 0, 1)" in printed
    assert taquin.distance("123456708") == 1


def test_assert_optimal_passes_the_correct_example():
    assert taquin.assert_optimal(correct_solver.solve) is None


def test_assert_optimal_catches_the_faulty_example():
    with pytest.raises(
        AssertionError, match=r"(?s)longer solution.*counts_blank.*faulty_solver.py:\d+.*put right"
    ):
        taquin.assert_optimal(faulty_solver.solve)


def answering(form, **options):
    return lambda board: (found := taquin.solve(board, **options)) and form(found)


@pytest.mark.parametrize(
    "solver",
    [
        taquin.solve,
        taquin.distance,
        lambda board: float(taquin.distance(board)) if taquin.is_solvable(board) else np.inf,
        lambda board: taquin.distances([board])[0],
        answering(lambda found: list(found.moves), notation="tile"),
        answering(lambda found: [int(tile) for tile in found.moves.split()], notation="number"),
        answering(lambda found: found.path),
        answering(lambda found: [tuple(board) for board in found.path[1:]]),
        answering(lambda found: [np.reshape(board, (3, 3)) for board in found.path]),
        answering(lambda found: ["".join(map(str, board)) for board in found.path]),
    ],
)
def test_a_correct_solver_passes_in_every_form(solver):
    report = taquin.audit(solver)
    assert report and report.verdicts["correct"] == 200, str(report)


def test_a_counterexample_repeats_the_failure():
    report = taquin.audit(faulty_solver.solve, max_distance=18)
    wrong = report.counterexample
    assert not report and len(faulty_solver.solve(wrong.board)) == wrong.length > wrong.distance


def test_other_sizes_own_boards_and_proof():
    assert taquin.audit(taquin.solve, size="2x3", boards="all").proven
    assert taquin.audit(taquin.distance, boards=["4 1 2/5 0 3", [[1, 2, 3], [4, 0, 5]]]).boards == 2
    report = taquin.audit(lambda board: taquin.solve(board, goal="blank-first"))
    assert report.diagnosis[0].code == "other_goal"
    assert taquin.audit(lambda board: object()).counterexample.verdict == "unreadable"
