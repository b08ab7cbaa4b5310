import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright


class Browser:
    """Chromium or Firefox, as the system has it."""

    def __init__(self, playwright, name, program):
        self._playwright, self.name, self._program, self._launched = playwright, name, program, {}

    def context(self, scheme):
        # Firefox takes its colour scheme only when it starts.
        key = scheme if self.name == "firefox" else ""
        if key not in self._launched:
            options = {"executable_path": self._program}
            if self.name == "firefox":
                preferences = {
                    "layout.css.prefers-color-scheme.content-override": int(scheme == "light")
                }
                options |= {"channel": "moz-firefox", "firefox_user_prefs": preferences}
            self._launched[key] = getattr(self._playwright, self.name).launch(**options)
        return self._launched[key].new_context(**({} if key else {"color_scheme": scheme}))


@pytest.fixture(
    scope="module", params=["chromium", pytest.param("firefox", marks=pytest.mark.slow)]
)
def browser(request):
    program = shutil.which(request.param) or shutil.which(f"{request.param}-esr")
    if not program:
        pytest.skip(f"{request.param} is not installed")
    with sync_playwright() as playwright:
        yield Browser(playwright, request.param, program)


@pytest.fixture
def open_page(browser):
    """From a file:// address. Any error, dialog or request to elsewhere fails the test."""
    contexts, faults = {}, []

    def opened(name, fragment="", scheme="light"):
        if scheme not in contexts:
            contexts[scheme] = browser.context(scheme)
        page = contexts[scheme].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog))
        page.on(
            "request", lambda request: request.url.startswith("http") and faults.append(request)
        )
        page.goto(Path(name).absolute().as_uri() + fragment)
        if page.locator("#count").count():
            page.locator("body[data-ready]").wait_for()
        return page

    yield opened
    for context in contexts.values():
        context.close()
    assert faults == []
