import csv
import io

import manifest
from manifest import Crate, read_manifest, write_manifest

GOODS = ["café", "cork", "figs", "ink", "nails", "oars", "pipes", "rope", "tar", "wool"]
HEADINGS = ["mark", "contents", "kilos"]


def any_mark(rng):
    return f"{rng.choice('BCDEFG')}{rng.randint(1, 99)}"


# A rewrite may do without the helpers, but one that is kept must keep its promise.


def test_the_text_is_the_same_whichever_program_saved_it(rng):
    if not hasattr(manifest, "decode"):
        return
    for _ in range(3):
        row = {"mark": any_mark(rng), "contents": rng.choice(GOODS), "kilos": rng.randint(1, 999)}
        headings = rng.sample(HEADINGS, 3)
        text = ",".join(headings) + "\n" + ",".join(str(row[heading]) for heading in headings)
        assert manifest.decode(b"\xef\xbb\xbf" + text.encode()) == text
        assert manifest.decode(text.encode()) == text


def test_the_crates_are_the_same_whichever_program_saved_them(rng):
    for first in range(3):
        row = {"mark": any_mark(rng), "contents": rng.choice(GOODS), "kilos": rng.randint(1, 999)}
        headings = HEADINGS[first:] + HEADINGS[:first]
        text = ",".join(headings) + "\n" + ",".join(str(row[heading]) for heading in headings)
        assert read_manifest(b"\xef\xbb\xbf" + text.encode()) == [Crate(*row.values())]
        assert read_manifest(text.encode()) == [Crate(*row.values())]


def test_contents_are_read_exactly_as_they_were_declared(rng):
    gaps = ["\n", "\r\n", "\r", "\f", "\v", "\x1c", "\x85", "\u2029"]
    for rows, words in [*(([gap], 2) for gap in gaps), (gaps * 2, 12)]:
        text, crates = "mark,contents,kilos\r\n", []
        for gap in rows:
            mark, kilos = any_mark(rng), rng.randint(1, 999)
            contents = gap.join(rng.choices(GOODS, k=words))
            field = f'"{contents}"' if gap in "\r\n" else contents
            text += f"{mark},{field},{kilos}\r\n"
            crates.append(Crate(mark, contents, kilos))
        assert read_manifest(text.encode()) == crates


def test_a_standard_reader_finds_the_text_that_was_written(rng):
    forms = [
        ("", '{}" {}, loose'),
        ("", '"No {}" {}'),
        ('"', '{}"" {}'),
        ("", "{}\n{}" + ' "x"' * 12),
    ]
    for chosen in [*([each] for each in forms), forms * 4]:
        crates = []
        for mark_end, form in chosen:
            contents = form.format(rng.randint(2, 99), rng.choice(GOODS))
            crates.append(Crate(any_mark(rng) + mark_end, contents, rng.randint(1, 999)))
        expected = [[mark, contents, str(kilos)] for mark, contents, kilos in crates]
        data = write_manifest(crates)
        rows = list(csv.reader(io.StringIO(data.decode(), newline="")))
        assert rows[1:] == expected, "what the warehouse reads in this copy"
