import dataclasses

import numpy as np
import pytest

import taquin

START = "123406758"


@pytest.mark.parametrize(
    "answer",
    [
        "Up is no use.\n\n**Answer:** down, right",
        [(5, "up"), (8, "left")],
        [{"tile": 5, "direction": "up"}, {"tile": 8, "direction": "left"}],
        {"reasoning": "Up is no use.", "moves": ["D", "R"]},
        taquin.solve(START),
        taquin.solve(START).path,
        [np.reshape(board, (3, 3)) for board in taquin.solve(START).path[1:]],
    ],
)
def test_an_answer_is_read_in_every_form(answer):
    assert taquin.grade(START, answer).verdict == "correct"
    assert taquin.apply(START, answer) == (1, 2, 3, 4, 5, 6, 7, 8, 0)


def test_a_wrong_answer_needs_no_distance():
    far = "17 1 20 9 16 2 22 19 14 5 15 21 0 3 24 23 18 13 12 7 10 8 6 4 11"
    grade = taquin.grade(far, "<answer>UUU</answer>", timeout=None)
    assert (grade.verdict, grade.extracted, grade.distance) == ("illegal", "UUU", None)
    assert grade.lower_bound > 50 and dataclasses.asdict(grade)["first_mistake"] == 3
    assert taquin.summarize([grade]).shares[-1].scope == "unknown"
    with pytest.raises(ValueError, match="move 3 of 3 is illegal"):
        taquin.apply(far, "UUU")


def test_strict_grading_takes_only_a_marked_answer() -> None:
    assert taquin.grade(START, "Up is no use. <answer>DR</answer>", strict=True)
    assert taquin.grade(START, "<answer>UDDD</answer>", strict=True).illegal_move == 4
    unmarked = taquin.grade(START, "The solution is DR.", strict=True)
    assert unmarked.verdict == "unreadable" and "no answer is marked" in str(unmarked.reason)


def test_grades_are_summed_up_by_group():
    grades = [taquin.grade(START, answer) for answer in ["DR", "DD", "DR"]]
    summary = taquin.summarize(grades, by=["a", "a", "b"])
    first = summary.shares[0]
    assert (first.group, first.verdict, first.share) == ("a", "correct", 0.5)
    assert first.low == pytest.approx(0.0945, abs=1e-4) and "1 of 2" in str(summary)
    with pytest.raises(ValueError, match="each of the 3 grades"):
        taquin.summarize(grades, by="aab")


def test_a_diagnosis_names_the_argument_that_helps():
    [cause] = taquin.audit(lambda board: taquin.solve(board, goal="spiral")).diagnosis
    assert cause.suggestion == "spiral" and cause.message.endswith('Pass goal="spiral".')


def test_shorten_takes_moves_as_grade_does():
    shorter = taquin.shorten("123406758", ["up", "down", "down", "right"])
    assert (shorter.moves, shorter.optimal) == ("DR", True)
    with pytest.raises(ValueError, match="do not solve"):
        taquin.shorten("123406758", "D")
