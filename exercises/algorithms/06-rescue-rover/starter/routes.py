"""Searches a terrain. Both searches return None when there is no way to the goal."""

import heapq
from collections import deque


def fewest_steps(terrain, start, goal):
    """The length of the shortest flight. A drone ignores heights, but must avoid spires."""
    steps = {start: 0}
    frontier = deque([start])
    while frontier:
        # BUG 2: the newest square is explored first
        # hint: -10 xp In fewest_steps(), print steps[here] for each square that is explored.
        # hint: -20 xp Those numbers should never go down. Squares must leave the frontier in the
        # order in which they joined it.
        # hint: -30 xp Take squares from the other end, with frontier.popleft().
        here = frontier.pop()
        if here == goal:
            return steps[here]
        for there in terrain.neighbours(here):
            if there not in steps:
                steps[there] = steps[here] + 1
                frontier.append(there)
    return None


def least_charge(terrain, start, goal):
    """The charge that a rover uses on the cheapest drive from start to goal."""
    costs = {start: 0}
    frontier = [(0, start)]
    while frontier:
        spent, here = heapq.heappop(frontier)
        if here == goal:
            return spent
        for there in terrain.neighbours(here):
            cost = spent + terrain.step_cost(here, there)
            # BUG 3: a cheaper way to a known square is ignored
            # hint: -10 xp In least_charge(), print every cost that is worked out for the goal.
            # hint: -20 xp The first way found to a square need not be the cheapest, but once the
            # square is in costs, no other way is considered.
            # hint: -30 xp Accept a step if there not in costs or cost < costs[there].
            if there not in costs:
                costs[there] = cost
                heapq.heappush(frontier, (cost, there))
    return None
