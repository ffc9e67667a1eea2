"""Show that test_exactness.py can fail: build the sampler with each known fault, in a copy, and run it.

python tests/people/plant_faults.py
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FAULTS = {
    "power for repeated words": ("likelihood", "prior[word] + earlier", "prior[word]"),
    "M_k without g_k": (
        "hierarchy",
        "state.random, self.upper_tables[topic])",
        "state.random, max(self.upper_tables[topic], 1))",
    ),
    "new-table weight without b_ik": ("sampler", "kind, kappa * personal)", "kind, kappa)"),
    "slots not divided by J q": ("sampler", "if index >= n_near:", "if index >= n_candidates:"),
    "old topic given no slot": ("sampler", "drawn[0] = post", "pass"),
}
WITHOUT_BACKGROUND = ("+= state.type_of[post] == BACKGROUND", "+= 0")


def main():
    missed = 0
    for name, (kernel, right, wrong) in FAULTS.items():
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch, "timeline", "_ext")
            shutil.copytree(ROOT / "timeline", folder.parent)
            shutil.copy(ROOT / "setup.py", scratch)
            for source in folder.glob("*.pyx"):
                if source.stem != kernel:
                    source.unlink()
            source = folder / f"{kernel}.pyx"
            code = source.read_text(encoding="utf-8")
            assert right in code, name
            code = code.replace(*WITHOUT_BACKGROUND) if "g_k" in name else code
            source.write_text(code.replace(right, wrong), encoding="utf-8")
            options = {"cwd": scratch, "capture_output": True, "encoding": "utf-8"}
            subprocess.run([sys.executable, "setup.py", "build_ext", "--inplace"], check=True, **options)
            test = [ROOT / "tests/people/test_exactness.py", "-k", "match_the_posterior", "--tb=line"]
            result = subprocess.run([sys.executable, "-m", "pytest", *test], check=False, **options)
        ratios = sorted(set(re.findall(r"chi-square/df = ([\d.]+)", result.stdout)), key=float)
        print(f"{name:32}", f"caught: chi-square/df {', '.join(ratios)}" if ratios else "MISSED", flush=True)
        missed += not ratios
    return missed


if __name__ == "__main__":
    sys.exit(main())
