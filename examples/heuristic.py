"""Manhattan distance, as a command: taquin heuristics -- python3 examples/heuristic.py"""

import sys


def manhattan(tiles: list[int]) -> int:
    total = 0
    for cell, tile in enumerate(tiles):
        if tile != 0:  # Counting the blank would overestimate.
            row, col = divmod(cell, 3)
            home_row, home_col = divmod(tile - 1, 3)
            total += abs(row - home_row) + abs(col - home_col)
    return total


if __name__ == "__main__":
    for line in sys.stdin:
        print(manhattan([int(word) for word in line.split()]))
