"""Times building and opening the report of a large suite, made by repeating the cases of a run.

python -m experiments.benchmarks.report [RUN] --cases 1000

With no run, each case is the tests' long one: 25 claims, 5 passages and 17 rerun answers of 1,400 characters.
"""

import argparse
import resource
import shutil
import tempfile
import time
from itertools import cycle, product
from pathlib import Path
from string import ascii_lowercase

from harness.experiment.store import Packed, open_run
from harness.records.result import Run
from harness.report.build import write_report
from tests.report import examples, long_answer


def repeated(run: Run, size: int) -> Run:
    """Packed as a finished run is, so that unpacking counts toward the time.

    Each copy has its own three letters for "the", so that no text is served from a cache and spans still fit.
    """
    originals = list(run.cases)
    copies = (originals[n % len(originals)].model_copy(update={"id": f"case-{n}"}) for n in range(size))
    words = cycle(map("".join, product(ascii_lowercase, repeat=3)))
    cases = Packed(Packed.pack(copy.model_dump_json().replace(" the ", f" {next(words)} ").encode()) for copy in copies)
    return Run(run.info.model_copy(update={"expected": size}), cases)


def time_browser(page: Path, chromium: str) -> None:
    """Until the list is on screen, until a search has narrowed it, and until a case is on screen."""
    from playwright.sync_api import sync_playwright

    quiet = [f"--disable-{part}" for part in ("gpu", "quic", "background-networking", "component-update", "sync")]
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=chromium, args=["--no-first-run", *quiet]).new_page()

        def search(phrase: str) -> None:
            tab.fill("[name=search]", phrase)
            tab.wait_for_selector("#cases [role=status]:not(:has-text('Searching'))", timeout=0)

        def open_case() -> None:
            tab.evaluate("document.querySelector('.row:not([hidden])').click()")
            tab.wait_for_selector(".case:visible h1")

        steps = {
            "open the page": lambda: tab.goto(page.as_uri()),
            "search every case": lambda: search("case-77"),
            "search again": lambda: search("case-7"),
            "open a case": open_case,
        }
        for name, step in steps.items():
            start = time.perf_counter()
            step()
            tab.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
            print(f"{name}: {time.perf_counter() - start:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path, nargs="?", help="the folder of a diagnosis")
    parser.add_argument("--cases", type=int, default=1000)
    options = parser.parse_args()
    run = repeated(open_run(options.run) if options.run else examples.run([long_answer.diagnosed()]), options.cases)
    with tempfile.TemporaryDirectory() as folder:
        start, used = time.perf_counter(), time.process_time()
        write_report(run, Path(folder))
        wall, used = time.perf_counter() - start, time.process_time() - used
        print(f"build {options.cases:,} cases: {wall:.1f} s, {used:.1f} s of CPU")
        page = Path(folder) / "report.html"
        print(f"report.html: {page.stat().st_size / 1e6:.1f} MB")
        print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3:.0f} MB")
        if chromium := shutil.which("chromium"):
            time_browser(page, chromium)


if __name__ == "__main__":
    main()
