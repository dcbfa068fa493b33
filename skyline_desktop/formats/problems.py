"""A stat block's problems, with those that only the file it was imported from has."""

from skyline_desktop.statblocks.reading.documents import value_at
from skyline_desktop.statblocks.validation.problems import SEVERITIES, Problem
from skyline_desktop.statblocks.validation.validate import find_problems
from skyline_desktop.statblocks.vocabulary import Document


def all_problems(document: Document) -> list[Problem]:
    """As ``find_problems``, plus a Skyline file's repeated ids and unfilled placeholders, which are gaps."""
    problems = find_problems(document)
    if value_at(document, ("foreign", "skyline")) is None:
        return problems
    from skyline_desktop.formats.skyline import skyline_gaps

    return sorted(problems + skyline_gaps(document), key=lambda problem: SEVERITIES.index(problem.severity))
