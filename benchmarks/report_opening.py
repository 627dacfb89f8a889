"""How long Chromium takes to open a plan's report: python -m benchmarks.report_opening plan/report.html"""

import shutil
import statistics
import sys
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

RUNS = 3
STAGES = {"Lists on screen": "tr.opens", "First item's charts": "#item[aria-busy=false]"}


def main():
    seconds = {stage: [] for stage in STAGES}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(RUNS):
            page = browser.new_page(viewport={"width": 1400, "height": 900})
            started = time.perf_counter()
            page.goto(Path(sys.argv[1]).resolve().as_uri(), wait_until="commit")
            for stage, selector in STAGES.items():
                page.wait_for_function("selector => document.querySelector(selector)", arg=selector)
                seconds[stage].append(time.perf_counter() - started)
            page.close()
    for stage, times in seconds.items():
        print(f"{stage}: {statistics.median(times):.2f} s")


if __name__ == "__main__":
    main()
