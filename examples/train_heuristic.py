"""Trains a small network on exact 15-puzzle distances, measures it, and solves with it.

    python3 examples/train_heuristic.py [REPORT.html]

It needs only taquin and NumPy. The network learns what to add to the Manhattan distance.
"""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

import taquin

Boards = NDArray[np.uint8]
Floats = NDArray[np.float32]

CELLS = np.arange(16)
HOMES = (CELLS - 1) % 16
# By tile and cell. The blank counts for nothing.
STEPS = (abs(HOMES[:, None] // 4 - CELLS // 4) + abs(HOMES[:, None] % 4 - CELLS % 4)) * (CELLS[:, None] > 0)


def manhattan(boards: Boards) -> Floats:
    return np.asarray(STEPS[boards, CELLS].sum(axis=1), dtype=np.float32)


def one_hot(boards: Boards) -> Floats:
    """An input for each tile in each cell."""
    return np.asarray(np.eye(16, dtype=np.float32)[boards].reshape(len(boards), 256))


class Network:
    """One hidden layer, trained by Adam on the squared error."""

    def __init__(self, units: int = 128) -> None:
        self.random = np.random.default_rng(0)
        shapes = [(256, units), (units,), (units,)]
        self.weights = [self.random.normal(0, 0.1, shape).astype(np.float32) for shape in shapes]

    def hidden(self, inputs: Floats) -> Floats:
        return np.asarray(np.maximum(inputs @ self.weights[0] + self.weights[1], 0))

    def __call__(self, boards: Boards) -> Floats:
        return manhattan(boards) + self.hidden(one_hot(boards)) @ self.weights[2]

    def train(self, boards: Boards, distances: NDArray[np.int16], steps: int) -> None:
        targets = distances - manhattan(boards)
        means, squares = ([np.zeros_like(weights) for weights in self.weights] for _ in range(2))
        for step in range(steps):
            chosen = self.random.integers(len(boards), size=256)
            inputs = one_hot(boards[chosen])
            hidden = self.hidden(inputs)
            errors = hidden @ self.weights[2] - targets[chosen]
            back = np.outer(errors, self.weights[2]) * (hidden > 0)
            slopes = [inputs.T @ back, back.sum(axis=0), hidden.T @ errors]
            for weights, slope, mean, square in zip(self.weights, slopes, means, squares, strict=True):
                mean += 0.1 * (slope - mean)
                square += 0.01 * (slope * slope - square)
                weights -= 0.003 * (1 - step / steps) * mean / (np.sqrt(square) + 1e-6)


def main() -> None:
    boards, distances = taquin.sample_boards(100_000, size="4x4", seed=1)
    network = Network()
    network.train(boards, distances, steps=6000)

    # Another seed draws other paths. Only boards near the goal are in both samples.
    evaluation = taquin.evaluate({"network": network}, "manhattan", "pattern", size="4x4", seed=2, batch=4096)
    print(evaluation)
    if len(sys.argv) > 1:
        Path(sys.argv[1]).write_text(evaluation.to_html(), encoding="utf-8")

    print("\ndistance  network's solution  expanded")
    for board in taquin.scramble(5, size="4x4", seed=3):
        found = taquin.solve(board, heuristic=network, batch=100, weight=1.1)
        assert found is not None
        print(f"{taquin.distance(board):8}  {found.length:18}  {found.expanded:8,}")


if __name__ == "__main__":
    main()
