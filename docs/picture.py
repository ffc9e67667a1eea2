"""Make docs/_static/page.png, the picture in the README, from examples/.

Usage: python docs/picture.py (after .ci/browser, which installs Chromium and Playwright)
"""

import html
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

import timeline as tl
from timeline.render import page

DOCS = Path(__file__).resolve().parent
EXAMPLES = DOCS.parent / "examples"
STYLE = """
body { display: flex; gap: 28px; margin: 0; padding: 28px 28px 0; background: #e4e0d6; overflow: hidden; }
iframe { height: 1100px; border: 0; border-radius: 12px; box-shadow: 0 2px 14px #0003; }
"""


def frame(timeline, width, scheme):
    source = html.escape(page.render([timeline]))
    return f'<iframe style="width: {width}px; color-scheme: {scheme}" srcdoc="{source}"></iframe>'


def main():
    comments = tl.read_comments(EXAMPLES / "comments.jsonl")
    story = tl.NewsModel().timeline(tl.read_articles(EXAMPLES / "articles.jsonl"), comments=comments)
    people = tl.PeopleModel(names=EXAMPLES / "users.json").fit(tl.read_posts(EXAMPLES / "posts.jsonl"))
    frames = frame(story, 1100, "light") + frame(people.timeline("ada"), 375, "dark")
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        tab = browser.new_page(viewport={"width": 1559, "height": 1100}, color_scheme="null")
        tab.set_content(f"<!doctype html><style>{STYLE}</style>{frames}")
        tab.screenshot(path=DOCS / "_static" / "page.png")


if __name__ == "__main__":
    main()
