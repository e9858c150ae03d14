"""Searches a terrain. Both searches return None when there is no way to the goal."""

import heapq
from collections import deque


def fewest_steps(terrain, start, goal):
    """The length of the shortest flight. A drone ignores heights, but must avoid spires."""
    steps = {start: 0}
    frontier = deque([start])
    while frontier:
        here = frontier.popleft()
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
            if there not in costs or cost < costs[there]:
                costs[there] = cost
                heapq.heappush(frontier, (cost, there))
    return None
