from axe_playwright_python.sync_playwright import Axe


def assert_fit_to_read(page, content):
    """On a phone, and with no fault that axe finds."""
    assert page.evaluate("document.documentElement.scrollWidth") <= 375, "it is too wide"
    found = Axe().run(page, context=content).response["violations"]
    faults = [(fault["id"], fault["nodes"][0]["html"][:200]) for fault in found]
    assert not faults, faults


def show_whole_lesson(page):
    page.evaluate("document.querySelectorAll('[data-veil]').forEach(h => delete h.dataset.veil)")
