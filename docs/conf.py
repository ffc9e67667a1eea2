"""Sphinx settings. The examples run as tests: see conftest.py at the root."""

import timeline

project = "timeline"
copyright = "2027, the timeline authors"
release = timeline.__version__
extensions = [
    "myst_parser",
    "sphinx.ext.autodoc",
    "sphinx.ext.napoleon",
    "sphinx_click",
]
exclude_patterns = ["_build"]
html_theme = "furo"
html_title = "timeline"
myst_heading_anchors = 3
autodoc_member_order = "bysource"
autodoc_typehints = "none"
default_role = "code"
napoleon_use_ivar = True
