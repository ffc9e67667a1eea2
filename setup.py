"""Compile the kernels in timeline/_ext against CPython's stable ABI.

TIMELINE_BOUNDSCHECK=1 checks every array access, for testing.
"""

import os
import sys
from pathlib import Path

import numpy
from Cython.Build import cythonize
from setuptools import Extension, setup

NUMPY = Path(numpy.__file__).parent
CHECKED = os.environ.get("TIMELINE_BOUNDSCHECK") == "1"
# Fused multiply-add would make a seed give other timelines on Arm than on x86.
FLAGS = ["/O2"] if sys.platform == "win32" else ["-O3", "-g0", "-ffp-contract=off"]

extensions = [
    Extension(
        f"timeline._ext.{source.stem}",
        [source.as_posix()],
        include_dirs=[numpy.get_include()],
        library_dirs=[str(NUMPY / "random" / "lib"), str(NUMPY / "_core" / "lib")],
        libraries=["npyrandom", "npymath"] + ([] if sys.platform == "win32" else ["m"]),
        define_macros=[("Py_LIMITED_API", "0x030B0000")],
        extra_compile_args=FLAGS,
        py_limited_api=True,
    )
    for source in sorted(Path("timeline/_ext").glob("*.pyx"))
]

setup(
    ext_modules=cythonize(
        extensions,
        build_dir="build/checked" if CHECKED else "build/unchecked",
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
        },
    ),
    options={"bdist_wheel": {"py_limited_api": "cp311"}, "build_ext": {"force": True}},
)
