"""Runs the autograder as Gradescope would, on a right solver and on several wrong ones. It must run as root.

Usage: gradescope_check.py PROGRAM SCRATCH
"""

from __future__ import annotations

import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

RIGHT = (Path(__file__).parent.parent / "docs" / "forward_checker.py").read_text()


def graded(archive: Path, files: dict[str, str]) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder)
        root.chmod(0o755)
        with zipfile.ZipFile(archive) as packed:
            packed.extractall(root / "source")
        (root / "source" / "futoshiki").chmod(0o755)
        shutil.copy(root / "source" / "run_autograder", root)
        (root / "submission").mkdir()
        for name, text in files.items():
            (root / "submission" / name).parent.mkdir(exist_ok=True)
            (root / "submission" / name).write_text(text.replace("ROOT", str(root)))
        subprocess.run([sys.executable, root / "run_autograder"], check=True, capture_output=True)
        results: dict[str, Any] = json.loads((root / "results" / "results.json").read_text())
        return results


def expect(archive: Path, files: dict[str, str], score: float, phrase: str) -> None:
    results = graded(archive, files)
    tests = results.get("tests", [results])
    assert sum(test["score"] for test in tests) == score, results
    assert phrase in tests[0]["output"], results


def main() -> None:
    program, scratch = sys.argv[1:]
    archive = Path(scratch, "autograder.zip")
    lab = ["lab-forward-checking", "--expect", "fc+mrv", "--points", "10", "--seconds", "3"]
    commands = ["--build", "/usr/bin/python3 -m py_compile solver.py", "--run", "/usr/bin/python3 solver.py"]
    subprocess.run([program, "gradescope", *lab, *commands, "-o", archive], check=True)

    expect(archive, {"solver.py": RIGHT}, 10, "correct solver")
    expect(archive, {"my lab/solver.py": RIGHT}, 10, "correct solver")
    expect(archive, {"solver.py": RIGHT.replace("min(", "max(")}, 0, "A correct solver:")
    expect(archive, {"other.py": RIGHT}, 0, "solver.py")
    expect(archive, {"solver.py": "def broken("}, 0, "SyntaxError")
    expect(archive, {"solver.py": "import time; time.sleep(60)"}, 0, "stopped after 3 seconds")
    expect(archive, {"solver.py": "import os; raise SystemExit(f'user {os.getuid()}')"}, 0, "user 65534")
    expect(archive, {"solver.py": "open('ROOT/results/results.json', 'w')"}, 0, "PermissionError")
    expect(archive, {"solver.py": "open('ROOT/source/futoshiki', 'rb')"}, 0, "PermissionError")
    print("The autograder marked all nine submissions rightly.")


if __name__ == "__main__":
    main()
