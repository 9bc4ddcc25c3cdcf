"""Checks the built site for pages missing from the contents, broken links and anchors, and unused pictures.

usage: python3 book/check.py SITE
"""

import re
import sys
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit

DOCS = Path(__file__).resolve().parent.parent / "docs"


class Page(HTMLParser):
    """The anchors that a page has, and the addresses that it refers to."""

    def __init__(self, file: Path) -> None:
        super().__init__()
        self.anchors: set[str] = set()
        self.addresses: list[str] = []
        text = file.read_text(encoding="utf-8")
        self.feed(text[text.find("<main>") : text.rfind("</main>")])

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if value and name == "id":
                self.anchors.add(value)
            elif value and name in ("href", "src"):
                self.addresses.append(value)


def unlisted_pages() -> Iterator[str]:
    listed = {"SUMMARY.md", *re.findall(r"\]\((.+?)\)", (DOCS / "SUMMARY.md").read_text(encoding="utf-8"))}
    for file in sorted(DOCS.rglob("*.md")):
        if (name := file.relative_to(DOCS).as_posix()) not in listed:
            yield f"docs/{name} is missing from docs/SUMMARY.md"


def link_faults(site: Path) -> Iterator[str]:
    pages = {file: Page(file) for file in sorted(site.rglob("*.html"))}
    used = set()
    for file, page in pages.items():
        for address in page.addresses:
            link = urlsplit(address)
            if link.scheme:
                continue
            target = (file.parent / unquote(link.path)).resolve() if link.path else file
            used.add(target)
            if not (target.is_file() and target.is_relative_to(site)):
                yield f"{file.relative_to(site)}: there is no {unquote(address)}"
            elif link.fragment and target in pages and unquote(link.fragment) not in pages[target].anchors:
                yield f"{file.relative_to(site)}: there is no heading for {unquote(address)}"
    for picture in sorted((DOCS / "pictures").iterdir()):
        if site / "pictures" / picture.name not in used:
            yield f"docs/pictures/{picture.name} is on no page"


if __name__ == "__main__":
    if faults := [*unlisted_pages(), *link_faults(Path(sys.argv[1]).resolve())]:
        sys.exit("\n".join(faults))
