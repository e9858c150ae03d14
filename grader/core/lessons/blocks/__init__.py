"""The blocks of a Markdown text and their lines, by GitHub's rules.

Python-Markdown keeps no line numbers, and none of its extensions nests lists and fences as GitHub
does. So this takes the place of its block parser, and `grader.markup` hands it the result.
"""
