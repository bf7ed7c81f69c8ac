#!/usr/bin/env python3
"""Runs a student's solver on each puzzle of a lab, and writes Gradescope's results.

`futoshiki gradescope` packs this file as `run_autograder`. It reads the lab's settings from `source/lab.json`.
"""

from __future__ import annotations

import contextlib
import json
import os
import pwd
import resource
import shutil
import signal
import subprocess
import tempfile
import traceback
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent
SOURCE = ROOT / "source"
RESULTS = ROOT / "results" / "results.json"

# Every Linux system has this user, and it owns no file.
STUDENT = pwd.getpwnam("nobody")
MOST_OUTPUT_BYTES = 200 << 20
MOST_PROCESSES = 256
BUILD_SECONDS = 120
MARKING_SECONDS = 60
# So much of the end of a solver's error output is shown to the student.
SHOWN_BYTES = 3000


@dataclass
class Lab:
    run: str
    build: str | None
    expect: str
    scores: str | None
    seconds: int
    points: float
    # The name of each puzzle. Its text is in `source/puzzles/`, under its place in this list.
    puzzles: list[str]


@dataclass
class Ending:
    """How a student's command ended. `trouble` is empty if it ended well."""

    trouble: str
    errors: str


def write_results(results: dict[str, Any]) -> None:
    RESULTS.parent.mkdir(exist_ok=True)
    RESULTS.write_text(json.dumps({"output_format": "text", **results}))


def limit_resources() -> None:
    resource.setrlimit(resource.RLIMIT_FSIZE, (MOST_OUTPUT_BYTES, MOST_OUTPUT_BYTES))
    resource.setrlimit(resource.RLIMIT_NPROC, (MOST_PROCESSES, MOST_PROCESSES))


def run_as_student(command: str, folder: Path, given: Path, printed: Path, seconds: int) -> Ending:
    """The command reads `given` and prints into `printed`. Root opens both, so the student can replace neither."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "LANG": "C.UTF-8", "PYTHONUNBUFFERED": "1"}
    with given.open("rb") as stdin, printed.open("wb") as stdout, tempfile.TemporaryFile() as stderr:
        process = subprocess.Popen(
            ["bash", "-c", command],
            cwd=folder,
            env=environment,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            user=STUDENT.pw_uid,
            group=STUDENT.pw_gid,
            extra_groups=[],
            start_new_session=True,
            preexec_fn=limit_resources,  # noqa: PLW1509 (This program has one thread.)
        )
        try:
            status = process.wait(seconds)
            trouble = f"ended with the status {status}" if status != 0 else ""
        except subprocess.TimeoutExpired:
            trouble = f"was stopped after {seconds} seconds"
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        if printed.stat().st_size >= MOST_OUTPUT_BYTES:
            trouble = f"was stopped after printing {MOST_OUTPUT_BYTES >> 20} MB"
        stderr.seek(max(0, os.fstat(stderr.fileno()).st_size - SHOWN_BYTES))
        return Ending(trouble, stderr.read(SHOWN_BYTES).decode(errors="replace"))


def copy_submission(shared: Path) -> Path:
    """Gives the student a copy to build and run in. A link stays a link, so that it opens nothing that is root's."""
    folder = shared / "submission"
    shutil.copytree(ROOT / "submission", folder, symlinks=True)
    for parent, folders, files in os.walk(folder):
        for name in [".", *folders, *files]:
            os.chown(Path(parent, name), STUDENT.pw_uid, STUDENT.pw_gid, follow_symlinks=False)
    # Many students hand in a zip of their folder, and not of its files.
    entries = [entry for entry in folder.iterdir() if entry.name not in ("__MACOSX", ".DS_Store")]
    if len(entries) == 1 and entries[0].is_dir() and not entries[0].is_symlink():
        return entries[0]
    return folder


def mark(lab: Lab, log: Path, puzzle: Path) -> dict[str, Any]:
    marked = log.with_suffix(".json")
    command = [str(SOURCE / "futoshiki"), "check", log.name, "--puzzle", str(puzzle), "--expect", lab.expect]
    command += ["--gradescope", marked.name]
    if lab.scores:
        command += ["--scores", lab.scores]
    try:
        subprocess.run(command, cwd=log.parent, check=False, timeout=MARKING_SECONDS)
    except subprocess.TimeoutExpired:
        return {"score": 0, "status": "failed", "output": f"The log could not be marked in {MARKING_SECONDS} seconds."}
    test: dict[str, Any] = json.loads(marked.read_text(encoding="utf-8"))["tests"][0]
    return test


def test_on(lab: Lab, index: int, folder: Path, shared: Path, private: Path) -> dict[str, Any]:
    puzzle = SOURCE / "puzzles" / f"{index}.txt"
    students_copy = shared / "puzzle.txt"
    shutil.copyfile(puzzle, students_copy)
    students_copy.chmod(0o644)
    log = private / f"output-{index + 1}.log"
    command = lab.run.replace("{puzzle}", str(students_copy))
    ending = run_as_student(command, folder, students_copy, log, lab.seconds)
    test = mark(lab, log, puzzle)
    if ending.trouble:
        test["output"] = f"`{lab.run}` {ending.trouble}.\n{ending.errors}\n{test['output']}"
    share = lab.points / len(lab.puzzles)
    return {**test, "name": lab.puzzles[index], "score": test["score"] * share, "max_score": share}


def grade(lab: Lab, shared: Path, private: Path) -> dict[str, Any]:
    folder = copy_submission(shared)
    if lab.build:
        nothing = private / "nothing"
        nothing.touch()
        ending = run_as_student(lab.build, folder, nothing, private / "build.log", BUILD_SECONDS)
        if ending.trouble:
            return {"score": 0, "output": f"`{lab.build}` {ending.trouble}.\n{ending.errors}"}
    tests = [test_on(lab, index, folder, shared, private) for index in range(len(lab.puzzles))]
    return {"tests": tests}


def main() -> None:
    # These results stand if Gradescope ends this program, or if it fails.
    write_results({"score": 0, "output": "The autograder did not finish. Tell your lecturer: this is no mark."})
    # The marker can write a correct log, so a student must not be able to run it.
    SOURCE.chmod(0o700)
    try:
        lab = Lab(**json.loads((SOURCE / "lab.json").read_text(encoding="utf-8")))
        with tempfile.TemporaryDirectory() as shared, tempfile.TemporaryDirectory() as private:
            Path(shared).chmod(0o755)
            write_results(grade(lab, Path(shared), Path(private)))
    except (OSError, ValueError):
        traceback.print_exc()


if __name__ == "__main__":
    main()
