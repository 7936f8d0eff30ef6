"""The `teachboost` command."""

import argparse
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from pathlib import Path

from teachboost.course import Copied, copy_course


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    parser = argparse.ArgumentParser(
        prog="teachboost", description="Boosting, step by step."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    add_lab(commands)
    add_worksheet(commands)
    add_mark(commands)
    add_assignment(commands)
    add_publish(commands)
    # argparse would take an unknown --option=value with a space in it for the folder.
    spaced = [a for a in arguments if arguments[0] == "lab" and re.match("--.* ", a)]
    arguments = [argument for argument in arguments if argument not in spaced]
    options, options_for_jupyter = parser.parse_known_args(arguments)
    if options.run is lab:
        options.jupyter = jupyter_options(arguments, options, options_for_jupyter)
        options.jupyter += spaced
    elif options_for_jupyter:
        parser.error(f"unrecognized arguments: {' '.join(options_for_jupyter)}")
    try:
        options.run(options)
    except (OSError, ValueError) as error:
        print(f"teachboost: {error}", file=sys.stderr)
        return 1
    return 0


def add_lab(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "lab",
        allow_abbrev=False,
        help="copy the course to a folder and open it in JupyterLab",
        description="Copy the course to DIR and open it in JupyterLab. Unedited lessons "
        "are brought up to date, and an edited one is never overwritten. Other options "
        "pass to Jupyter.",
    )
    parser.add_argument(
        "folder", metavar="DIR", nargs="?", help="default: boosting-course"
    )
    parser.add_argument("--copy-only", action="store_true", help="do not start Jupyter")
    parser.add_argument(
        "--no-browser", action="store_true", help="only print the address"
    )
    parser.add_argument("--port", type=int, help="the port for Jupyter to listen on")
    parser.set_defaults(run=lab, parser=parser)


def jupyter_options(
    arguments: list[str], options: argparse.Namespace, others: list[str]
) -> list[str]:
    if options.folder in arguments:
        before = arguments[arguments.index(options.folder, 1) - 1]
        if before in others and "=" not in before:
            options.parser.error(
                f"is {options.folder!r} the folder, or a value for {before}? Put the "
                f"folder first, or write {before}={options.folder}"
            )
    port = [] if options.port is None else [f"--port={options.port}"]
    return [*port, *["--no-browser"] * options.no_browser, *others]


def lab(options: argparse.Namespace) -> None:
    folder = Path(options.folder or "boosting-course").expanduser()
    print(*report(folder, copy_course(folder)), sep="\n")
    if not options.copy_only:
        start_jupyter(folder, options.jupyter)


def report(folder: Path, copied: Copied) -> Iterator[str]:
    yield f"The course is in {folder} ({len(copied.new)} lessons copied just now)."
    if copied.updated:
        yield "These had no edits, and were brought up to date:"
        yield from (f"  {name}" for name in copied.updated)
    if copied.edited:
        yield "These have been edited, and were left as they are:"
        for name, beside in copied.edited.items():
            yield f"  {name}" + f" (its new version is beside it: {beside})" * bool(
                beside
            )
        yield "For a fresh copy of one, rename yours and run this command again."


def start_jupyter(folder: Path, extra: list[str]) -> None:
    from teachboost import launch

    launch.start_jupyter(folder, extra)


def add_worksheet(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "worksheet",
        help="write a different hand calculation for every student",
        description="Write the papers, their key, a Moodle quiz and a blank table of "
        "responses. Several topics make one paper. No file is ever overwritten.",
    )
    parser.add_argument(
        "topics",
        metavar="TOPIC",
        nargs="+",
        help="lsboost, lad, huber, adaboost, deviance, softmax, similarity, importance, "
        "gaps or shapley",
    )
    parser.add_argument("--variants", type=int, default=30, help="default: 30")
    parser.add_argument(
        "--seed",
        type=int,
        help="makes the same papers again, and their key: keep it secret. "
        "Default: a new one, printed on the key",
    )
    parser.add_argument(
        "--out", metavar="DIR", default="worksheets", help="default: worksheets"
    )
    parser.set_defaults(run=worksheet)


def worksheet(options: argparse.Namespace) -> None:
    from teachboost.worksheets import write_worksheets

    folder = Path(options.out).expanduser()
    sheet, key, answers, quiz, responses, feedback = write_worksheets(
        options.topics, folder, options.variants, options.seed
    )
    print(f"For students: {sheet}")
    print(
        f"For you alone, since they hold the answers: {key}, {answers}, {quiz}, {feedback}"
    )
    print(f"To fill in, for `teachboost mark`: {responses}")


def add_mark(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "mark",
        help="mark a class's answers to a worksheet",
        description="Write marks.csv, summary.html, and a page of feedback for each "
        "student. No file is ever overwritten.",
    )
    parser.add_argument(
        "folder", metavar="DIR", help="the folder that `worksheet` wrote"
    )
    parser.add_argument(
        "responses",
        metavar="RESPONSES",
        help="its responses.csv, filled in: text or a workbook",
    )
    parser.add_argument("--out", metavar="OUT", help="where to write; default: DIR")
    parser.add_argument("--sheet", help="of a workbook; default: the largest")
    parser.add_argument(
        "--encoding", help="of text that is neither Unicode nor Windows-1252"
    )
    parser.set_defaults(run=mark)


def mark(options: argparse.Namespace) -> None:
    from teachboost.worksheets import mark_worksheets

    places = options.folder, options.responses, options.out or options.folder
    folder, responses, out = (Path(place).expanduser() for place in places)
    marking = mark_worksheets(folder, responses, out, options.sheet, options.encoding)
    print(*marking.notes, marking.totals, sep="\n")
    if marking.unread:
        print("These answers could not be read, so their marks and totals are blank:")
    for script, unread in marking.unread:
        row, student, *_ = script.response
        print(
            f"  Row {row}, {student!r}, {unread.key.name}: {unread.typed[:40]!r}. {unread.reason}"
        )
    print(
        "The marks: {}\nWhat the class got wrong: {}\nA page for each student: {}".format(
            *marking.paths
        )
    )


def add_assignment(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "assignment",
        help="write coding homework for nbgrader",
        description="Write a source notebook with hidden tests, and nbgrader's settings. "
        "No file is ever overwritten.",
    )
    parser.add_argument(
        "topics",
        metavar="TOPIC",
        nargs="+",
        help="stump, stopping, lopsided, adaboost, newton, pruning, monotone or shapley",
    )
    parser.add_argument("--name", default="boosting", help="default: boosting")
    parser.add_argument(
        "--seed",
        type=int,
        help="makes the same tasks and hidden tests again: keep it secret. "
        "Default: a new one, recorded in the model solutions",
    )
    parser.add_argument(
        "--out", metavar="DIR", default="homework", help="default: homework"
    )
    parser.set_defaults(run=assignment)


def assignment(options: argparse.Namespace) -> None:
    from teachboost.homework import write_assignment

    folder, name = Path(options.out).expanduser(), options.name
    source = write_assignment(options.topics, folder, name, options.seed)
    print(
        f"For you alone, since it holds the solutions and hidden tests: {source}\n"
        f"For the students' copy, run this in {folder}: nbgrader generate_assignment {name}\n"
        "Marking runs students' code. Do that in an account that holds nothing else."
    )


def add_publish(commands: argparse._SubParsersAction) -> None:
    parser = commands.add_parser(
        "publish",
        help="build a site and slides that need no Python",
        description="Run the lessons, and build from them a static site with a slide "
        "deck for each. A folder that this command did not make is never touched.",
    )
    parser.add_argument("out", metavar="OUT", help="the folder to build")
    parser.add_argument("--course", metavar="DIR", help="your own copy of the lessons")
    parser.add_argument(
        "--no-solutions",
        action="store_true",
        help='give hints only, and of your own code only the cells tagged "keep"',
    )
    parser.add_argument(
        "--url",
        help="where the site will be. Its notebooks then "
        "install the package from there, as on Colab",
    )
    parser.add_argument(
        "--serve", action="store_true", help="then show the site on this computer"
    )
    parser.add_argument(
        "--port", type=int, default=8000, help="for --serve; default: 8000"
    )
    parser.set_defaults(run=publish)


def publish(options: argparse.Namespace) -> None:
    try:
        from teachboost.publish.serving import server_for
        from teachboost.publish.site import publish_course
    except ModuleNotFoundError as error:
        raise ValueError(
            f"publishing needs {error.name}. In the project's folder, use "
            '`python run.py publish`, or run `pip install ".[publish]"`.'
        ) from None

    course = Path(options.course).expanduser() if options.course else None
    out = Path(options.out).expanduser()
    # The port first, so that one in use is refused now and not after minutes of work.
    with server_for(out, options.port) if options.serve else nullcontext() as server:
        index = publish_course(out, course, not options.no_solutions, options.url)
        if server is None:
            print(
                f"Open {index} in a browser, or copy its folder to any web host. The "
                "playground and the checking of code need a host, or the option --serve."
            )
            return
        print(
            f"The site is at http://127.0.0.1:{server.server_port}/. Ctrl-C stops it.",
            flush=True,
        )
        with suppress(KeyboardInterrupt):
            server.serve_forever()
