import subprocess
import sys
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env

import taquin
from taquin.gym._spaces import Searched, Tabulated

NAME = "taquin:SlidingPuzzle-v0"
PUZZLES = [{}, {"size": "2x3", "goal": "blank-first"}, {"size": "4x4", "distance": (1, 12), "split": "test"}]


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_gymnasiums_checker_has_no_complaint(puzzle):
    with warnings.catch_warnings(action="error"):
        check_env(gymnasium.make(NAME, **puzzle).unwrapped)


@pytest.mark.parametrize("imports", ["gymnasium", "taquin, gymnasium"])
def test_the_name_is_known_whichever_is_imported_first(imports):
    subprocess.run([sys.executable, "-c", f"import {imports}; gymnasium.make({NAME!r})"], check=True)


@pytest.mark.parametrize("puzzle", PUZZLES)
@pytest.mark.parametrize("reward", ["sparse", "distance"])
def test_optimal_actions_earn_the_best_return_and_no_others_earn_more(puzzle, reward):
    env = gymnasium.make(NAME, reward=reward, **puzzle)
    env.action_space.seed(0)
    for seed in range(10):
        for mask in ["optimal_actions", "action_mask"]:
            board, info = env.reset(seed=seed)
            distance, total, steps, terminated, truncated = info["distance"], 0, 0, False, False
            best = distance if reward == "distance" else 1
            while not (terminated or truncated):
                assert info["distance"] == taquin.distance(board, goal=puzzle.get("goal", "blank-last"))
                action = env.action_space.sample(info[mask])
                expected = taquin.apply(board, "UDLR"[action])
                board, earned, terminated, truncated, info = env.step(action)
                assert tuple(board.ravel()) == expected
                total, steps = total + earned, steps + 1
            assert terminated != truncated and (total == best if terminated else total < best)
            assert steps == distance if mask == "optimal_actions" else terminated or steps == 3 * distance
            with pytest.raises(ResetNeeded):
                env.step(0)


def test_an_illegal_move_uses_a_step_and_changes_nothing():
    env = gymnasium.make(NAME, distance=1, patience=1, reward="distance")
    board, info = env.reset(seed=0)
    after, *outcome, _ = env.step(info["action_mask"].argmin())
    assert (after == board).all() and outcome == [0, False, True]


def test_the_table_remembers_what_the_library_says():
    plain, table = Searched("spiral", "move", (2, 3)), Tabulated("spiral", "move", (2, 3))
    boards = taquin.all_boards(goal="spiral", size="2x3")[0]
    for action in range(4):
        actions = np.full(len(boards), action, np.uint8)
        ours = table.view(table.moved(table.numbers(boards), actions))
        assert all(map(np.array_equal, ours, plain.view(plain.moved(boards, actions))))


@pytest.mark.parametrize("puzzle", PUZZLES)
def test_the_vector_steps_and_resets_as_gymnasiums_own_does(puzzle):
    native, plain = (
        gymnasium.make_vec(
            NAME, 1, vectorization_mode=mode, reward="distance", **puzzle | {"distance": (3, 6)}
        )
        for mode in ["vector_entry_point", "sync"]
    )
    assert np.array_equal(native.reset(seed=3)[0], plain.reset(seed=3)[0])
    ends = 0
    for actions in np.random.default_rng(0).integers(4, size=(100, 1)):
        (*ours, our_info), (*theirs, their_info) = native.step(actions), plain.step(actions)
        assert all(map(np.array_equal, ours, theirs)) and our_info.keys() == their_info.keys()
        assert all(np.array_equal(our_info[name], their_info[name]) for name in our_info)
        ends += ours[2][0] or ours[3][0]
    assert ends > 3


def test_each_game_of_a_vector_ends_by_itself_and_takes_up_a_new_distance():
    envs = gymnasium.make_vec(NAME, 200, reward="distance", split="train")
    boards, info = envs.reset(seed=0, options={"distance": (2, 5)})
    starts, total = info["distance"].copy(), np.zeros(200)
    assert set(starts) == {2, 3, 4, 5} and boards in envs.observation_space
    assert {tuple(it) for it in boards.reshape(-1, 9)} <= {
        tuple(it) for it in taquin.all_boards(split="train")[0]
    }
    envs.unwrapped.distance = 20
    for step in range(1, 7):
        boards[:] = info["distance"][:] = 0
        boards, rewards, terminated, truncated, info = envs.step(info["optimal_actions"].argmax(axis=1))
        assert np.array_equal(terminated, starts == step) and not truncated.any()
        assert (info["distance"][starts == step - 1] == 20).all() and not rewards[starts == step - 1].any()
        total += rewards * (starts >= step)
    assert np.array_equal(total, starts)


def test_it_renders_each_tile_in_its_own_way():
    env = gymnasium.make(NAME, size="2x2", distance=6, render_mode="ansi")
    env.reset(seed=0)
    assert env.render() == ". 3\n2 1\n"
    env = gymnasium.make(NAME, size="4x4", distance=3, render_mode="rgb_array")
    env.reset(seed=0)
    cells = env.render()[:240, :240].reshape(4, 60, 4, 60, 3).swapaxes(1, 2).reshape(16, -1)
    assert len(np.unique(cells, axis=0)) == 16


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({"reward": "dense"}, "reward"),
        ({"distance": 32}, "distance from 32"),
        ({"distance": 0}, "distance"),
        ({"distance": "far"}, "distance"),
        ({"size": "4x4"}, "distance"),
        ({"size": "1x9"}, "side"),
        ({"split": "dev"}, "split"),
        ({"patience": 0}, "patience"),
        ({"colour": 1}, "colour"),
    ],
)
def test_a_bad_argument_is_named(arguments, named):
    for make in [gymnasium.make, gymnasium.make_vec]:
        with pytest.raises(ValueError, match=named):
            make(NAME, **arguments)


@pytest.mark.parametrize("action", [4, -1, 1.0, True, "U", None, [0, 1]])
def test_a_bad_action_is_named(action):
    env, envs = gymnasium.make(NAME).unwrapped, gymnasium.make_vec(NAME, 3)
    env.reset(), envs.reset()
    with pytest.raises(ValueError, match="action must"):
        env.step(action)
    with pytest.raises(ValueError, match="actions must"):
        envs.step([action] * 3)
