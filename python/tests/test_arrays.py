import tracemalloc

import numpy as np
import pytest

import taquin

BOARDS, DISTANCES = taquin.all_boards()


def test_all_boards():
    assert (BOARDS.shape, BOARDS.dtype, DISTANCES.max()) == ((181_440, 9), np.uint8, 31)
    assert round(DISTANCES.mean(), 4) == 21.9724
    assert len(np.unique(BOARDS, axis=0)) == 181_440
    assert taquin.all_boards(distance=31)[0].shape == (2, 9)
    assert taquin.all_boards(distance=40)[0].shape == (0, 9)
    assert taquin.all_boards(size="2x3")[0].shape == (360, 6)


@pytest.mark.parametrize(
    "form",
    [
        lambda a: a,
        lambda a: a.reshape(-1, 3, 3),
        lambda a: a.astype(float),
        np.asfortranarray,
        np.ndarray.tolist,
    ],
)
def test_distances_of_a_batch(form):
    assert np.array_equal(taquin.distances(form(BOARDS)), DISTANCES)


def test_unsolvable_empty_and_oblong_batches():
    assert taquin.distances([[2, 1, 3, 4, 5, 6, 7, 8, 0]]).tolist() == [-1]
    assert taquin.distances([]).shape == taquin.distances(BOARDS[:0]).shape == (0,)
    assert taquin.distances([[4, 1, 2, 5, 0, 3]], size="2x3").tolist() == [5]
    assert taquin.distances(taquin.scramble(3, distance=7, size="3x2")).tolist() == [7, 7, 7]


@pytest.mark.parametrize(
    ("boards", "message"),
    [
        ([[1, 2, 3, 0], [1, 2, 3, 3]], "board 1: tile 3 appears twice"),
        ([[1, 2, 3, 0], [1, 2, 3, 256]], "board 1: `256`"),
        ([[1, 2, 3, 0.5]], "board 0: `0.5`"),
        ([[1, 2, 3, np.nan]], "board 0: `nan`"),
        ([[1, 2, 3, 4, 5, 0]], "size="),
        ([1, 2, 3, 0], "shape"),
    ],
)
def test_a_bad_batch(boards, message):
    with pytest.raises(ValueError, match=message):
        taquin.distances(boards)


def test_uint8_input_is_not_copied():
    def peak(boards):
        tracemalloc.start()
        taquin.distances(boards)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(BOARDS) < BOARDS.nbytes / 10 < peak(BOARDS.astype(np.int64))
