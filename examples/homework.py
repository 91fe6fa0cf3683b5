"""Homework 2: the 8-puzzle with A*.

A script as a student might hand it in: the board is written into it, and it prints each step. It has a
classic fault, which its own board does not show. `taquin audit examples/homework.py` finds it.
"""

import heapq

State = tuple[int, ...]

start = (2, 8, 3, 1, 6, 4, 7, 0, 5)
goal = (1, 2, 3, 8, 0, 4, 7, 6, 5)


def manhattan(state: State) -> int:
    total = 0
    for cell, tile in enumerate(state):
        if tile != 0:
            home = goal.index(tile)
            total += abs(cell // 3 - home // 3) + abs(cell % 3 - home % 3)
    return total


def successors(state: State) -> list[State]:
    blank = state.index(0)
    found = []
    for cell in (blank - 3, blank + 3, blank - 1, blank + 1):
        if 0 <= cell < 9 and (cell // 3 == blank // 3 or cell % 3 == blank % 3):
            tiles = list(state)
            tiles[blank], tiles[cell] = tiles[cell], 0
            found.append(tuple(tiles))
    return found


def a_star(first: State) -> list[State] | None:
    frontier = [(manhattan(first), first, [first])]
    visited = {first}
    while frontier:
        _, state, path = heapq.heappop(frontier)
        if state == goal:
            return path
        for successor in successors(state):
            if successor not in visited:
                visited.add(successor)  # The fault: a shorter way to it may still turn up.
                heapq.heappush(frontier, (len(path) + manhattan(successor), successor, [*path, successor]))
    return None


solution = a_star(start)
if solution is None:
    print("No solution!")
else:
    for number, step in enumerate(solution):
        print(f"Step {number}:")
        for row in range(0, 9, 3):
            print(*(tile or "_" for tile in step[row : row + 3]))
    print("Solved in", len(solution) - 1, "moves")
