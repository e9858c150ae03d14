"""Makes scripts that are like a recorded one, with other numbers, words and items.

To stay within what the code is for, values keep their type, their sign and their shape, and only
small numbers grow: a test's own number is often the highest that is allowed.
"""

import ast
import random
import re
import string
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from grader.core.text import syntax

_WORD = re.compile(r"[A-Za-z]+|[0-9]+")
# A unit after a number, a URL's scheme, or a file's extension.
_NOTATION = re.compile(r"(?<=[0-9])[A-Za-z]+|[A-Za-z]+(?=://)|(?<=\w\.)[a-z]{2,4}$")
_SMALL = 9
_SMALL_STEPS = (-5, -3, -2, -1, 1, 2, 3, 5)
_VOWELS = "aeiou"
_CONSONANTS = "".join(letter for letter in string.ascii_lowercase if letter not in _VOWELS)
_CHANCE_OF_SHORTENING = _CHANCE_OF_ONE_STEP = 0.2


def words_of(source: str) -> set[str]:
    """The words in the code's own strings, which may mean something to it."""
    tree = syntax.parse(source)
    prose = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    texts = (node.value for node in _constants(tree) if node not in prose)
    return {word.lower() for text in texts if type(text) is str for word in _WORD.findall(text)}


def vary(script: Sequence[str], kept_words: Collection[str], chance: random.Random) -> list[str]:
    """Line for line. Values that were equal are changed alike, and so stay equal."""
    tree = syntax.parse("\n".join(script))
    values: list[Any] = [node.value for node in _constants(tree)]
    numbers = [value for value in values if type(value) in (int, float)]
    texts = [value for value in values if type(value) is str]
    words = [word.lower() for text in texts for word in _WORD.findall(text)]
    kept = {*kept_words, *(word.lower() for text in texts for word in _NOTATION.findall(text))}
    parts = list(dict.fromkeys([*numbers, *(word for word in words if word not in kept)]))
    # Few at a time: if one part must not change, that then spoils only a few of the variations.
    chosen = chance.sample(parts, min(len(parts), chance.choice((1, 1, 1, 2))))
    step = 0
    if len(set(numbers)) > 1 and chance.random() < _CHANCE_OF_ONE_STEP:
        # This keeps the distances between the numbers, on which a bug may hang.
        chosen, step = numbers, chance.choice((-5, -3, -2, -1, 1, 2))
    new_numbers = {n: _other_number(n, step, chance) for n in chosen if type(n) is not str}
    new_words = {word: _other_word(word, chance) for word in chosen if type(word) is str}

    def reworded(found: re.Match[str]) -> str:
        pairs = zip(found[0], new_words.get(found[0].lower(), found[0]), strict=True)
        return "".join(new.upper() if old.isupper() else new for old, new in pairs)

    for node, value in zip(list(_constants(tree)), values, strict=True):
        if type(value) is str:
            node.value = _WORD.sub(reworded, value)
        elif type(value) in (int, float):
            node.value = type(value)(new_numbers.get(value, value))
    lists = [node for node in ast.walk(tree) if isinstance(node, ast.List) and len(node.elts) > 1]
    # Only dropping an item: to shuffle or repeat could break what callers owe, such as an order.
    if lists and (not chosen or chance.random() < _CHANCE_OF_SHORTENING):
        items = chance.choice(lists).elts
        del items[chance.randrange(len(items))]
    return [ast.unparse(statement) for statement in tree.body]


def _constants(tree: ast.AST) -> Iterator[ast.Constant]:
    return (node for node in ast.walk(tree) if isinstance(node, ast.Constant))


def _other_number(number: float, step: int, chance: random.Random) -> float:
    """A minus sign is no part of a constant, so `number` is never below zero."""
    if type(number) is float and 0 < number <= 1:
        return round(number * chance.uniform(0.2, 1), 2) or number
    most = max(number, _SMALL)
    steps = (step,) if step else (*_SMALL_STEPS, -chance.randint(1, min(int(most), 1000)))
    others = [round(number + each, 6) for each in steps if 0 < number + each <= most]
    return chance.choice(others or [number])


def _other_word(word: str, chance: random.Random) -> str:
    if word.isdigit():
        # Only the last digit, and in a longer number downwards: dates and times stay valid.
        highest = int(word[-1]) if word[:-1].strip("0") else 9
        return word[:-1] + str(chance.randint(0 if word[:-1].strip("0") else 1, highest))
    return "".join(chance.choice(_VOWELS if old in _VOWELS else _CONSONANTS) for old in word)
