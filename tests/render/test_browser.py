"""The page in a real Chromium. `.ci/browser` installs what these tests need."""

import dataclasses
import json
import shutil
from pathlib import Path

import pytest

import timeline as tl

NODE_MODULES = Path(__file__).parents[2] / "node_modules"
MARKUP = """</script></noscript><script>ran=1</script><img src=x onerror="ran=1">'"&amp;{{7*7}}"""
PHONE, DESKTOP = 375, 1280


def from_npm(name):
    if not (NODE_MODULES / name).exists():
        pytest.skip(f"no {name} from npm: run .ci/browser")
    return NODE_MODULES / name


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="no Playwright: run .ci/browser")
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("no Chromium on the PATH: run .ci/browser")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


@pytest.fixture
def visit(browser, tmp_path):
    """Open timelines, or a page of HTML. Any request, error or sideways scrolling fails the test."""
    pages, faults = [], []

    def open_page(content, fragment="", width=DESKTOP, own_files=(), **options):
        path = tmp_path / f"{len(pages)}.html"
        if isinstance(content, str):
            path.write_text(content, encoding="utf-8")
        else:
            tl.save(content, path)
        allowed = (path.as_uri(), "data:", *(folder.as_uri() for folder in own_files))
        page = browser.new_page(viewport={"width": width, "height": 800}, offline=True, **options)
        page.on("request", lambda request: request.url.startswith(allowed) or faults.append(request.url))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(path.as_uri() + fragment)
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth && !window.ran")
        page.close()
    assert faults == []


def ranks(page):
    return page.locator(".entry:visible").evaluate_all("all => all.map(each => +each.dataset.rank)")


def test_top_shows_the_best_in_date_order(visit, ada):
    page = visit(ada)
    assert ranks(page) == [2, 4, 1, 5, 3]
    page.get_by_label("Show the top").fill("2")
    assert ranks(page) == [2, 1] and page.url.endswith("#top=2")
    page.get_by_role("slider").press("ArrowRight")
    assert ranks(page) == [2, 1, 3]
    assert page.get_by_role("status").inner_text() == "3 of 5 events"
    page.get_by_role("button", name="Show all").click()
    assert len(ranks(page)) == 5 and "#" not in page.url


def test_more_important_entries_are_larger(visit, ada):
    size = "rank => parseFloat(getComputedStyle(document.querySelector(`[data-rank='${rank}'] h3`)).fontSize)"
    page = visit(ada)
    assert page.evaluate(size, 1) > page.evaluate(size, 2) > page.evaluate(size, 5)


def test_search_agrees_with_the_library_and_marks_what_it_finds(visit, ada, story):
    for timeline, queries in [
        (story, ["ferry", "courier", "reader"]),
        (ada, ["天文台", "bram", "ada", "ZOE wed"]),
    ]:
        page = visit(timeline)
        for query in queries:
            page.get_by_label("Search").fill(query)
            assert ranks(page) == [entry.rank for entry in timeline.filter(search=query).entries]
    assert "None of 5" in page.get_by_role("status").inner_text()
    page.get_by_label("Search").fill("zoe")
    marked = (
        "[...CSS.highlights.get('found')].map(r => r.startContainer.data.slice(r.startOffset, r.endOffset))"
    )
    assert page.evaluate(marked) == ["Zoë", "Zoë"]
    page.get_by_label("Search").fill("telescope")
    assert page.get_by_text("I can steer").is_visible()


def test_filters_are_kept_in_the_address(visit, ada):
    page = visit(ada, width=PHONE)
    page.get_by_role("button", name="Filters").click()
    page.get_by_label("From").fill("2016-01-01")
    page.get_by_label("To", exact=True).fill("2017-04-02")
    assert ranks(page) == [4, 1, 5]
    page.get_by_role("button", name="health").click()
    page.get_by_role("button", name="move").press("Enter")
    page.reload()
    assert ranks(page) == [4, 5]
    assert page.get_by_role("button", pressed=True).count() == 2
    page.go_back()
    page.locator("[data-rank='5']").wait_for(state="hidden")
    assert ranks(page) == [4]


def test_a_mangled_address_shows_everything(visit, ada):
    assert len(ranks(visit(ada, "#top=-3&from=2016-99-99&to=%&subject=nobody"))) == 5


def test_the_overview_leads_to_entries_and_chooses_dates(visit, ada):
    page = visit(ada)
    box = page.locator(".volume").bounding_box()
    x, y = (lambda share: box["x"] + share * box["width"]), box["y"] + 20
    page.mouse.move(x(0.96), y)
    assert "3 November 2017" in page.locator(".tip").inner_text()
    page.mouse.click(x(0.96), y)
    assert page.evaluate("document.activeElement.dataset.rank") == "3"
    page.get_by_role("button", name="Married").press("Enter")
    assert page.evaluate("document.activeElement.dataset.rank") == "1"
    page.evaluate("scrollTo(0, 0)")
    page.mouse.move(x(0.65), y)
    page.mouse.down()
    page.mouse.move(x(0.25), y)
    page.mouse.up()
    assert ranks(page) == [4, 1] and "from=2015" in page.url


def test_supporting_posts_and_warnings_unfold(visit, ada):
    page = visit(ada)
    assert "surgery" not in page.inner_text("body") and "telescope" not in page.inner_text("body")
    page.locator("summary", has_text="Content warning: medical").press("Enter")
    page.get_by_text("2 of 4 supporting posts").click()
    assert all(words in page.inner_text("body") for words in ("Twelve pins", "telescope", "@bram wrote"))
    assert page.get_by_role("link", name="8 Jun 2015").get_attribute("href") == "https://example.org/ada/18"


def test_right_to_left_text_runs_that_way(visit, ada):
    assert visit(ada).get_by_text("والصناديق").evaluate("post => getComputedStyle(post).direction") == "rtl"


def test_the_picker_finds_and_steps_through_people(visit, saved):
    page = visit(saved[:3], width=PHONE)
    page.get_by_text("Choose from 3 people").click()
    page.get_by_label("Find a name").fill("BRA")
    assert page.locator(".directory a:visible").count() == 1
    page.get_by_label("Find a name").press("Enter")
    page.reload()
    assert page.locator("h1:visible").all_inner_texts() == ["bram"]
    page.get_by_role("button", name="Next").click()
    assert page.get_by_text("cy has only 2 posts").is_visible()
    page.get_by_role("button", name="Previous").click()
    assert ranks(page) == [1]
    page.get_by_text("Choose from 3 people").click()
    page.get_by_role("link", name="Ada Okafor").click()
    assert len(ranks(page)) == 5 and page.title() == "Ada Okafor: a timeline"


def test_a_comment_stands_beside_its_sentence(visit, story):
    page = visit(story)
    sentence = page.locator(".sentence", has_text="closed to all traffic").bounding_box()
    comment = page.locator(".comment", has_text="ferry").bounding_box()
    assert comment["x"] > sentence["x"] + sentence["width"] and abs(comment["y"] - sentence["y"]) < 10


def test_a_long_comment_is_cut_until_asked_for(visit, story):
    story.entries[0].comments[0] = tl.MatchedComment(id="c", text="The ferry still runs. " * 40, excerpt=1)
    page = visit(story)
    comment = page.locator(".comment", has_text="ferry")
    cut = comment.bounding_box()["height"]
    page.get_by_role("button", name="More").click()
    assert comment.bounding_box()["height"] > 2 * cut
    page.get_by_role("button", name="Less").click()
    assert comment.bounding_box()["height"] < 1.5 * cut


def test_threads_are_lines_that_can_be_followed(visit, story):
    page = visit(story)
    lines = "row => getComputedStyle(row).backgroundImage.split('gradient').length - 1"
    crossed = [row.evaluate(lines) for row in page.locator(".passage").all()]
    assert crossed == [0, 1, 2, 2, 2, 1]
    page.locator(".tag", has_text="Mayor Lund").first.click()
    assert ranks(page) == [3, 4] and page.url.endswith("#thread=1")
    assert "following Mayor Lund" in page.get_by_role("status").inner_text()
    page.locator(".chip", has_text="Mill Bridge").click()
    assert ranks(page) == [1, 4, 2]
    page.locator(".chip", has_text="Mill Bridge").click()
    assert len(ranks(page)) == 4


def test_many_threads_get_a_list(visit, story):
    entries = [
        dataclasses.replace(story.entries[1], rank=n + 1, excerpts=[tl.Excerpt(id="a", text="b", thread=n)])
        for n in range(12)
    ]
    threads = [tl.Thread(id=n, label=f"Place {n}") for n in range(12)]
    page = visit(dataclasses.replace(story, entries=entries, threads=threads), width=PHONE)
    page.get_by_label("All threads").select_option("11")
    assert ranks(page) == [12]


def test_entries_are_readable_with_scripts_off(visit, saved):
    page = visit(saved, width=PHONE, java_script_enabled=False)
    assert len(ranks(page)) == 10
    assert page.locator("input:visible, .chip:visible").count() == 0


def test_print_has_the_chosen_entries_on_white_without_controls(visit, ada):
    page = visit(ada, "#top=2", color_scheme="dark")
    page.emulate_media(media="print")
    assert ranks(page) == [2, 1] and page.locator("input:visible").count() == 0
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"


@pytest.mark.parametrize(
    "text", [MARKUP, f"https://example.org/'a&lt;{MARKUP}", "w" * 400], ids=["markup", "link", "long word"]
)
def test_users_text_stays_text_and_fits_a_phone(visit, filled_with, text):
    # The page must be safe by its escaping alone, so its policy on scripts is turned off here.
    page = visit(filled_with(text, f"https://example.org/{text}"), width=PHONE, bypass_csp=True)
    for _ in ("person", "news"):
        page.locator(".chip:visible").last.click()
        page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
        shown = page.locator("h1:visible, .entry [dir=auto]:visible").all_text_contents()
        assert len(shown) > 10 and set(shown) <= {text, f"{text}2", f"@{text}2"}
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE
        assert (page.locator("script").count(), page.locator("img").count()) == (1, 0)
        page.get_by_role("button", name="Next").click()


@pytest.mark.parametrize(("width", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")])
def test_axe_finds_no_fault(visit, saved, width, scheme):
    axe = from_npm("axe-core/axe.min.js").read_text(encoding="utf-8")
    for content, fragment in [(saved, "#category=career&category=health"), (saved[3], "#thread=0"), ([], "")]:
        page = visit(content, fragment, width, color_scheme=scheme)
        page.locator("details").evaluate_all("all => all.forEach(each => each.open = true)")
        page.evaluate(axe)
        violations = page.evaluate("axe.run()")["violations"]
        assert [(each["id"], each["nodes"][0]["html"]) for each in violations] == []


def test_a_notebook_shows_a_working_page(visit, ada):
    frame = visit(f"<!doctype html>{ada._repr_html_()}").frame_locator("iframe")
    frame.get_by_role("button", name="family").click()
    assert ranks(frame) == [1]


def test_the_real_timelinejs_loads_our_output(visit, saved, filled_with, written):
    dist = from_npm("@knight-lab/timelinejs/dist")
    text = written([*saved, *filled_with(MARKUP)], ".timelinejs.json")
    page = visit(
        '<!doctype html><meta charset="utf-8">'
        f'<link rel="stylesheet" href="{dist.as_uri()}/css/timeline.css">'
        f'<script src="{dist.as_uri()}/js/timeline.js"></script><div id="here" style="height: 600px"></div>'
        f'<script>shown = new TL.Timeline("here", {text}, {{font: null}})</script>',
        own_files=[dist],
    )
    page.wait_for_selector(".tl-timemarker", state="attached")
    assert page.evaluate("shown.config.getErrors()") == []
    assert page.locator(".tl-timemarker").count() == len(json.loads(text)["events"]) == 14
    assert MARKUP in page.locator(".tl-slide .tl-headline").all_text_contents()
    assert page.locator("#here img, #here script").count() == 0
