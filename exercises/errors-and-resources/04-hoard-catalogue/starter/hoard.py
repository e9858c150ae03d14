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
    # BUG 1: a name is pasted into the SQL
    # hint: -5 xp Print the statement that worth_of() sends for Dragon's Eye.
    # hint: -15 xp The name becomes part of the SQL, so its apostrophe ends the string and the
    # rest is read as code.
    # hint: -25 xp Write name = ? with no quotes round it, and pass (name,) as the second argument
    # of execute().
    row = db.execute(f"SELECT worth FROM treasures WHERE name = '{name}'").fetchone()
    return row[0] if row else None


def in_caves(db, caves):
    """The names of the treasures in any of a list of caves, sorted."""
    # BUG 2: several caves are bound as one value
    # hint: -5 xp in_caves() works for one cave. How many values does the database get for two?
    # hint: -15 xp One placeholder is one value, commas and all: the query looks for a cave called
    # "north,deep".
    # hint: -25 xp Put one ? per cave in the statement, with ", ".join("?" for _ in caves), and
    # pass the caves as the parameters.
    rows = db.execute("SELECT name FROM treasures WHERE cave IN (?)", [",".join(caves)])
    return sorted(names(rows))


def search(db, text):
    """The names that contain this very text, sorted. The case of A to Z does not matter."""
    # BUG 3: the search text is read as a pattern
    # hint: -5 xp What does the pattern in search() mean when the text is "100%"?
    # hint: -15 xp Binding keeps a value from being read as SQL, but LIKE still takes % and _ in
    # that value for wildcards.
    # hint: -25 xp Use instr(lower(name), lower(?)) > 0 with the plain text. Or keep LIKE, add an
    # ESCAPE clause, and escape %, _ and the escape character itself.
    rows = db.execute("SELECT name FROM treasures WHERE name LIKE ?", [f"%{text}%"])
    return sorted(names(rows))


def listing(db, column):
    """All the names, in rising order of one of COLUMNS. Any other column is a ValueError."""
    if column not in COLUMNS:
        raise ValueError(f"cannot sort by {column!r}")
    # BUG 4: the rows are sorted by a constant
    # hint: -5 xp In listing(), what does the database compare when it puts two rows in order?
    # hint: -15 xp A placeholder stands for a value, never for a column. Every row is sorted by
    # the same piece of text, so all of them tie.
    # hint: -25 xp Write the column into the statement with an f-string. That is safe here only
    # because it has just been checked against COLUMNS.
    return names(db.execute("SELECT name FROM treasures ORDER BY ?", [column]))
