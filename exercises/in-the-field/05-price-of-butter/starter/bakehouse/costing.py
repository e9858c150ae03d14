"""What everything costs to make, in pence, kept up to date as prices change."""

import math
from collections import defaultdict


class Costing:
    def __init__(self, book):
        """Starts from the book's prices, and never changes the book."""
        self._recipes = book.recipes
        self._costs = dict(book.prices)
        self._used_in = defaultdict(set)
        for name, recipe in book.recipes.items():
            for part in recipe.parts:
                self._used_in[part].add(name)
            self._work_out(name)

    def cost(self, name):
        return self._costs[name]

    def recipe_costs(self):
        return {name: self.cost(name) for name in self._recipes}

    def set_price(self, ingredient, pence):
        if ingredient in self._recipes or ingredient not in self._costs:
            raise ValueError(f"{ingredient} is not an ingredient")
        self._costs[ingredient] = pence
        stale = self._affected_by(ingredient)
        while stale:
            self._refresh(stale.pop(), stale)

    def _affected_by(self, ingredient):
        found, waiting = set(), [ingredient]
        while waiting:
            new = self._used_in[waiting.pop()] - found
            found |= new
            waiting.extend(new)
        return found

    def _refresh(self, name, stale):
        for part in self._recipes[name].parts:
            if part in stale:
                stale.remove(part)
                # BUG 1: a part is costed before its own parts have been brought up to date
                # hint: -10 xp The tea tray is made of tarts, which are made of pastry, which is
                # made of butter. Write a book with just such a chain, and try it in a loop with a
                # hundred different sets of names.
                # hint: -25 xp Print each name in Costing._work_out(), under a seed that fails and
                # under one that passes. When does the pastry get its turn? Then read _refresh().
                # hint: -40 xp _refresh() looks only one level down, but a stale part may have
                # stale parts of its own. Have it call itself for the part.
                self._work_out(part)
        self._work_out(name)

    def _work_out(self, name):
        recipe = self._recipes[name]
        batch = sum(self._costs[part] * count for part, count in recipe.parts.items())
        self._costs[name] = math.ceil(batch / recipe.makes)
