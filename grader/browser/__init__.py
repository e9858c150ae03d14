"""The Python that runs in the page, under Pyodide. It may import `grader.core` and no more."""
