"""The catalogue of a dragon's hoard. Each function takes an sqlite3 connection."""

COLUMNS = ("name", "cave", "worth")


def create(db):
    db.execute("CREATE TABLE treasures (name TEXT, cave TEXT, worth INTEGER)")


def add(db, name, cave, worth):
    with db:
        db.execute("INSERT INTO treasures VALUES (?, ?, ?)", (name, cave, worth))


def names(rows):
    return [name for (name,) in rows]


def worth_of(db, name):
    """The worth of the treasure with exactly this name, or None if there is none."""
    row = db.execute("SELECT worth FROM treasures WHERE name = ?", (name,)).fetchone()
    return row[0] if row else None


def in_caves(db, caves):
    """The names of the treasures in any of a list of caves, sorted."""
    marks = ", ".join("?" for _ in caves)
    rows = db.execute(f"SELECT name FROM treasures WHERE cave IN ({marks})", caves)
    return sorted(names(rows))


def search(db, text):
    """The names that contain this very text, sorted. The case of A to Z does not matter."""
    rows = db.execute("SELECT name FROM treasures WHERE instr(lower(name), lower(?)) > 0", [text])
    return sorted(names(rows))


def listing(db, column):
    """All the names, in rising order of one of COLUMNS. Any other column is a ValueError."""
    if column not in COLUMNS:
        raise ValueError(f"cannot sort by {column!r}")
    return names(db.execute(f"SELECT name FROM treasures ORDER BY {column}"))
