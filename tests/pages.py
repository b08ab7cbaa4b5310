"""What a reader takes away from a page in a browser."""

import io
import unicodedata

from axe_playwright_python.sync_playwright import Axe
from pypdf import PdfReader
from support import write


def download(page, name="overrides.csv"):
    """The file's bytes, as the button hands them to the browser."""
    page.evaluate("() => { URL.createObjectURL = (file) => ((window.saved = file), '#') }")
    page.evaluate("() => { HTMLAnchorElement.prototype.click = () => {} }")
    page.get_by_role("button", name=f"Download {name}").click()
    return write(name, page.evaluate("saved.text()"))


def printed(page):
    pages = PdfReader(io.BytesIO(page.pdf())).pages
    return unicodedata.normalize("NFKC", "\n".join(each.extract_text() for each in pages))


def serious_violations(page):
    found = Axe().run(page).response["violations"]
    return [each["id"] for each in found if each["impact"] in ("serious", "critical")]
