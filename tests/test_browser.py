"""The HTML report in a real browser."""

import shutil

import pytest
from playwright.sync_api import sync_playwright
from studies import SAMPLES

import journal_check

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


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
            assert page.locator(".chart").first.bounding_box()["width"] > 200
            backgrounds.add(page.evaluate("getComputedStyle(document.body).backgroundColor"))
        page.emulate_media(media="print")
        assert (
            page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"
        )
    assert len(backgrounds) == 2
    assert requests == []
