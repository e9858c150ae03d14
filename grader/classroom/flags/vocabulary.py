"""What anyone might write, given a lesson. Only what lies beyond it can show a common source."""

import builtins
import keyword
import re
import sys
from collections.abc import Iterable, Iterator
from functools import cached_property

from grader.classroom.flags.edits import Remark, Statement, words_in
from grader.core.checks.own_tests import first_test
from grader.core.files import Files
from grader.core.lessons.lesson import Lesson
from grader.core.text.charsets import decode
from grader.core.text.language import CATALOGUES, speaking

_USUAL_NAMES = """self cls args kwargs result results res ret out output value values val item items
key keys index idx count total temp tmp data text line lines name names number num first last new
old current acc each part parts row rows seen found error err exc expected actual test pytest"""
_USUAL_WORDS = """the and but for not was were has have had this that these with from into now then
than when because since instead should would must can cannot could need needs needed use used uses
using fix fixes fixed fixing bug bugs change changes changed add adds added remove removed replace
replaced wrong right correct correctly here there one off all only also before after make makes sure
check checks returns returned function variable loop code work works missing original originally
its are does did doesn didn don what which les des une est pas pour que qui dans avec sur par ici
lieu faut corrigé correction erreur bogue fonction ligne"""
# With these anyone describes code, so a comment made of them is the obvious one.
_WORDS_FOR_CODE = """iterate through over every element accumulate them they their its out keep
track store save get give take find look search compute calculate convert turn create build
initialize initialise update increment decrement append insert extend join split strip sort order
reverse compare comparison test handle skip ignore include exclude inclusive exclusive start begin
beginning end stop until while again already otherwise else any some both other another same
different empty whole entire single multiple next previous final initial running largest smallest
biggest highest lowest maximum minimum greater less smaller larger equal least most zero two length
size position indices list string dictionary array tuple integer character letter word argument
parameter method call class object attribute default copy mutate modify mutable input output print
raise exception condition case edge boundary range slice sum average divide division multiply
subtract round together between each way just still always never avoid prevent ensure mean work
set reset assign define declare pass counter accumulator iteration lowercase uppercase whitespace
duplicate match exist contain valid invalid negative positive back rather actually properly go goes
going got will you your our how why where whether about without more very too down
parcourir parcourt parcours chaque tous toutes tout élément liste chaîne dictionnaire valeur somme
ajouter ajoute additionne additionner calcule calculer renvoie renvoyer retourne retourner vérifie
vérifier boucle premier dernier vide plus petit grand nombre indice résultat puis sinon"""
_ENDING = re.compile(r"(?:ing|ed|es|ly|s|e)$")
# Editors, notebooks and course rules put the same words into many hand-ins.
_BOILERPLATE = re.compile(
    r"\b(?:coding utf|usr bin|noqa|pylint|pyright|type ignore|noinspection|pycharm|spyder|colab\w*"
    r"|created on|original file is located|press shift|press ctrl|press double|green button"
    r"|breakpoint in the code|sample python script|temporary script|copyright|licen[sc]e\w*"
    r"|honou?r|honneur|pledge|own work|academic (?:integrity|honesty)|unauthori[sz]ed)\b"
)
_FEWEST_WORDS, _FEWEST_OWN_WORDS = 6, 3
_SHORTEST_NAME = 3


class Vocabulary:
    def __init__(self, texts: Iterable[str]) -> None:
        self._texts = list(texts)

    @cached_property
    def _running_text(self) -> str:
        return " " + " ".join(word for text in self._texts for word in words_in(text)) + " "

    @cached_property
    def _names(self) -> set[str]:
        python = (*keyword.kwlist, *keyword.softkwlist, *vars(builtins), *sys.stdlib_module_names)
        return {*self._running_text.split(), *_USUAL_NAMES.split(), *map(str.casefold, python)}

    @cached_property
    def _words(self) -> set[str]:
        """Without their endings."""
        return set(map(_stem, self._names.union(_USUAL_WORDS.split(), _WORDS_FOR_CODE.split())))

    def has(self, text: str) -> bool:
        """Whether the lesson has these words, in this order."""
        return f" {' '.join(words_in(text))} " in self._running_text

    def is_distinctive(self, remark: Remark) -> bool:
        """Whether two people are unlikely to write it apart."""
        words = remark.shape.split()
        if len(words) < _FEWEST_WORDS or _BOILERPLATE.search(remark.shape):
            return False
        own = {_stem(word) for word in words if len(word) >= _SHORTEST_NAME} - self._words
        return len(own) >= _FEWEST_OWN_WORDS

    def inventions(self, statement: Statement) -> set[str]:
        """The names that its writer made up; in a test, the values too."""
        found, is_an_import = set(), "import" in statement.tokens
        for before, token in zip(["", *statement.tokens], statement.tokens, strict=False):
            if len(token) < _SHORTEST_NAME or token.casefold() in self._names:
                continue
            if token.isidentifier():
                # What follows a dot is mostly a library's.
                if before != "." and not is_an_import:
                    found.add(token)
            elif statement.is_in_a_test and not self._names.issuperset(words_in(token)):
                found.add(token)
        return found


def _stem(word: str) -> str:
    return _ENDING.sub("", word)


def told_to_students(lesson: Lesson) -> list[str]:
    """All that a student can read before the solution: code, checks, text and hints."""
    hints = (hint.text for bug in lesson.bugs for hint in bug.hints)
    return [*texts_of(lesson.starter), *texts_of(lesson.visible_checks), lesson.prose.brief, *hints]


def in_every_language(lesson: Lesson) -> Iterator[str]:
    """The lesson's texts with their translations, and the test that a case starts from."""
    for path in lesson.path.glob("lesson.*"):
        if path.is_file():
            yield decode(path.read_bytes()).text
    for code in ("", *(folder.name for folder in CATALOGUES.iterdir() if folder.is_dir())):
        with speaking(code):
            template = first_test({}, {}, {}, lists_names=False)
        yield template.decode()


def solution_of(lesson: Lesson) -> Files:
    """Empty in an edition that has none."""
    return lesson.solution or lesson.packed_versions.get(0, {})


def texts_of(files: Files) -> list[str]:
    return [decode(data).text for data in files.values()]
