"""``skyline convert``: writes stat blocks in another format."""

import argparse
import os
import sys
from functools import partial
from pathlib import Path

from skyline_desktop.cli.results import paths_in, write_results
from skyline_desktop.cli.sources import import_source, with_folders_opened
from skyline_desktop.errors import SkylineError
from skyline_desktop.formats.base import Book, ExportedFile, Format, Options, export
from skyline_desktop.formats.escaping import one_line
from skyline_desktop.formats.problems import all_problems
from skyline_desktop.formats.registry import DRAWN, FORMATS
from skyline_desktop.formats.review.findings import OWN_SOURCES, findings_in
from skyline_desktop.statblocks.vocabulary import SYSTEMS, Document

_ALL = "all"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources",
        nargs="+",
        metavar="SOURCE",
        help="a bundled id, a file that can be imported, or a folder of stat blocks",
    )
    parser.add_argument(
        "--to", required=True, type=str.lower, choices=FORMATS, metavar="FORMAT", help=", ".join(FORMATS)
    )
    parser.add_argument(
        "-o", "--out", metavar="OUT", help="a file, or a folder for several; standard output if there is none"
    )
    parser.add_argument(
        "--system",
        type=str.lower,
        choices=(*SYSTEMS, _ALL),
        help="whose figures; 5E if the block has them, and all in a book",
    )
    parser.add_argument("--variant", help="a machine's variant, by id or title; all in a book")
    parser.add_argument(
        "--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="for pdf and book; a4 if not given"
    )
    parser.add_argument(
        "--force", action="store_true", help="also replace files that are not unchanged earlier results"
    )
    parser.add_argument("--notes", action="store_true", help="include the GM's notes, which only json has otherwise")
    book = parser.add_argument_group("for book and homebrewery")
    book.add_argument("--title", default="", help="for the cover; with one, a brew gains a cover, contents and credits")
    book.add_argument("--author", default="", help="for the cover and the credits")
    book.add_argument("--licence", "--license", default="", help="your own terms, for the credits")
    book.add_argument("--plain", action="store_true", help="black and grey on white, for a plain printer")
    grouping = parser.add_mutually_exclusive_group()
    grouping.add_argument(
        "--one-file", action="store_const", const=True, help="put several blocks in one file, such as a json pack"
    )
    grouping.add_argument(
        "--file-each", action="store_const", const=False, dest="one_file", help="give each block a file of its own"
    )


def run(arguments: argparse.Namespace) -> int:
    if arguments.to in DRAWN:
        _start_drawing()
    exporter = FORMATS[arguments.to].load()
    if exporter.whole and arguments.variant:
        arguments.usage_error(f"{arguments.to} holds every variant at once, so --variant does not apply")
    options = _options(arguments, exporter)
    out = Path(arguments.out) if arguments.out not in (None, "-") else None
    sources = list(with_folders_opened(arguments.sources, skipped=out))
    documents, failed = _sound_documents(sources)
    if not documents:
        return 1
    names_file = out is not None and not out.is_dir() and not arguments.out.endswith(("/", os.sep))
    # With several blocks, a name such as "out" is a folder and one such as "book.pdf" is a file.
    endings = (Path(f"name{exporter.ending}").suffix, ".md" if arguments.to == "homebrewery" else None)
    joined = bool(out and names_file and out.suffix.lower() in endings)
    if joined and options.one_file is None:
        options = options._replace(one_file=True)
    several = len(documents) > 1
    if several and not exporter.joins(options) and (out is None or joined or out.is_file()):
        arguments.usage_error(_need_folder(exporter, len(documents)))
    if out is None and arguments.to in DRAWN and sys.stdout.isatty():
        arguments.usage_error(f"a {arguments.to} can't be shown in a terminal: name a file with -o")
    result = export(exporter, documents, options)
    for refusal in result.refused:
        _say(f"error: {refusal}")
    for line in result.loss_lines():
        _say(f"lost: {line}")
    if out is None:
        sys.stdout.buffer.writelines(file.data for file in result.files)
    elif result.files:
        one_source = len(sources) == 1 and sources == arguments.sources
        to_file = names_file and (joined or out.is_file() or (one_source and not several and not failed))
        paths = [out] if to_file and len(result.files) == 1 else paths_in(out, result.files, sources)
        write_results(
            dict(zip(paths, result.files, strict=True)), partial(_subject, exporter=exporter), force=arguments.force
        )
    return 1 if failed or result.refused else 0


def _options(arguments: argparse.Namespace, exporter: Format) -> Options:
    system, variant = arguments.system, arguments.variant
    if exporter.binding == "never":
        if arguments.title or arguments.author or arguments.licence or arguments.plain or system == _ALL:
            arguments.usage_error("--title, --author, --licence, --plain and --system all are for book and homebrewery")
        return Options(system, variant, arguments.paper, arguments.one_file, arguments.notes)
    if exporter.binding == "if_titled" and (arguments.author or arguments.licence) and not arguments.title.strip():
        arguments.usage_error("--author and --licence need a --title, which gives the brew its cover and credits")
    usual = _ALL if exporter.binding == "always" else ""
    all_systems, all_variants = (system or usual) == _ALL, (variant or usual).casefold() == _ALL
    book = Book(arguments.title, arguments.author, arguments.licence, all_systems, all_variants, arguments.plain)
    one_file = True if arguments.one_file is None and book.title else arguments.one_file
    system, variant = None if all_systems else system, None if all_variants else variant
    return Options(system, variant, arguments.paper, one_file, arguments.notes, book)


def _need_folder(exporter: Format, count: int) -> str:
    other_way = "" if exporter.many == "separate" else ", or ask for --one-file"
    return f"there are {count} results: name a folder for them with -o{other_way}"


def _start_drawing() -> None:
    from PySide6.QtGui import QGuiApplication

    if QGuiApplication.instance() is None:
        # Windows and macOS always have a display, and only their own platform finds their fonts.
        platform = [] if sys.platform in ("win32", "darwin") else ["-platform", "offscreen"]
        QGuiApplication(["skyline", *platform])


def _say(message: str) -> None:
    print(one_line(message), file=sys.stderr)


def _sound_documents(words: list[str]) -> tuple[list[Document], bool]:
    """Those without errors, and whether anything was left out. One bad source never stops the rest."""
    documents, failed = [], False
    for word in words:
        try:
            imported = import_source(word)
        except SkylineError as error:
            _say(f"error: {error}")
            failed = True
            continue
        left_out = len(imported.failures)
        for name, cause in imported.failures:
            _say(f"error: {word}: {name}: {cause}")
        for document in imported.documents:
            place = f"{word}: {document.get('title')}" if len(imported.documents) > 1 else word
            for finding in findings_in(document) if imported.source not in OWN_SOURCES else ():
                _say(f"warning: {place}: {finding.message}")
            problems = [problem for problem in all_problems(document) if problem.severity != "hint"]
            for problem in problems:
                _say(f"{'error' if problem.severity == 'error' else 'warning'}: {place}: {problem.message}")
            if any(problem.severity == "error" for problem in problems):
                left_out += 1
            else:
                documents.append(document)
        if left_out and (total := len(imported.documents) + len(imported.failures)) > 1:
            _say(f"{word}: {total - left_out} of {total} stat blocks were read, and {left_out} left out.")
        failed = failed or left_out > 0
    return documents, failed


def _subject(file: ExportedFile, exporter: Format) -> str:
    """A file that holds a whole stat block may be its only copy, so only the same block may take its place."""
    return f"{exporter.ending} {file.title}" if exporter.whole else exporter.ending
