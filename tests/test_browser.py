"""The HTML report in a real browser."""

import shutil

import pytest
from playwright.sync_api import sync_playwright
from studies import SAMPLES

import journal_check

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


# Words that are broken over two lines, or that leave their cell or the page. A path may break.
FLAWS = """() => {
  const flaws = [], texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const node = texts.currentNode, parent = node.parentElement;
    if (parent.closest("pre, code, svg, .lanes") || !parent.checkVisibility()) continue;
    const text = node.data.replace(/\\S*(\\w[/]\\w|[.]yaml)\\S*/g, path => " ".repeat(path.length));
    const cell = (parent.closest("td, th") || document.body).getBoundingClientRect();
    for (const word of text.matchAll(/[\\p{L}\\d]{2,24}/gu)) {
      const range = document.createRange();
      range.setStart(node, word.index);
      range.setEnd(node, word.index + word[0].length);
      const boxes = [...range.getClientRects()], edge = Math.min(cell.right, innerWidth) + 1;
      if (boxes.length > 1 || boxes.some(box => box.right > edge)) flaws.push(word[0]);
    }
  }
  return [...new Set(flaws)];
}"""


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
def test_russian_breaks_no_word_and_print_drops_nothing():
    html = journal_check.check(SAMPLES, language="ru").render("html")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        page.set_content(html)
        other = page.get_by_text("индекс Юдена").first
        assert not other.evaluate("each => each.checkVisibility()")
        for width, media in ((1280, "screen"), (780, "screen"), (360, "screen"), (700, "print")):
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(media=media)
            assert page.evaluate("document.documentElement.scrollWidth") == width
            assert page.evaluate(FLAWS) == [], (width, media)
        assert other.evaluate("each => each.checkVisibility()")


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
def test_the_report_fits_every_screen_and_fetches_nothing():
    html, requests, backgrounds = journal_check.check(SAMPLES).render("html"), [], set()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        for width, scheme in ((1280, "light"), (360, "dark")):
            page = browser.new_page(viewport={"width": width, "height": 800}, color_scheme=scheme)
            page.on("request", lambda request: requests.append(request.url))
            page.set_content(html)
            assert page.evaluate("document.documentElement.scrollWidth") == width
            assert page.evaluate("document.scripts.length") == 0
            assert page.locator("h1").first.bounding_box()["y"] < 100
            assert page.get_by_text("Of 585 warnings, 90 were right (15.38%)").first.is_visible()
            assert page.evaluate(FLAWS) == []
            assert page.locator(".chart").first.bounding_box()["width"] > 200
            backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
        page.emulate_media(media="print")
        assert (
            page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"
        )
    assert len(backgrounds) == 2
    assert requests == []
