"""An mdBook preprocessor that makes links into the rest of the repository work in the site.

A page that SUMMARY.md names outside docs/ is moved under repository/. Any other file or folder that a page links to
gets a page under repository/files/. Links are then rewritten to match, and one to nothing is an error.
"""

import base64
import json
import mimetypes
import posixpath
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
# Code is matched too, so that what looks like a link in it is left alone.
CODE_OR_LINK = re.compile(
    r"^(?P<fence>`{3,}).*?^(?P=fence)$|`[^`\n]*`|(?P<opening>(?P<picture>!\[[^\]]*)?\]\()(?P<target>[^)\s]+)\)",
    re.DOTALL | re.MULTILINE,
)
WEB_ADDRESS = re.compile(r"[a-z]+:")

# As mdBook's JSON has it.
Chapter = dict[str, Any]


def new_chapter(name: str, content: str, path: str) -> Chapter:
    return {"name": name, "content": content, "path": path, "sub_items": [], "parent_names": []}


def chapters(items: list[Any]) -> Iterator[Chapter]:
    for item in items:
        if isinstance(item, dict) and "Chapter" in item:
            if item["Chapter"]["path"]:
                yield item["Chapter"]
            yield from chapters(item["Chapter"]["sub_items"])


def as_data_address(picture: Path) -> str:
    """mdBook copies only the pictures in docs/, so any other goes into its page."""
    return f"data:{mimetypes.guess_type(picture)[0]};base64,{base64.b64encode(picture.read_bytes()).decode()}"


def as_markdown(path: str) -> str:
    """Shows a file or folder of the repository. Links in the result start from the folder that it is in."""
    file = ROOT / path
    if file.is_dir():
        listing = subprocess.check_output(["git", "ls-files", "-z"], cwd=file, text=True)
        body = "\n".join(f"- [`{name}`]({file.name}/{name})" for name in listing.split("\0") if name)
    elif file.suffix == ".md":
        return file.read_text(encoding="utf-8")
    elif file.suffix in (".png", ".jpg", ".webp"):
        body = f"![{file.name}]({as_data_address(file)})"
    else:
        try:
            body = f"``````{file.suffix[1:]}\n{file.read_text(encoding='utf-8').rstrip()}\n``````"
        except UnicodeDecodeError:
            body = "This file is not text."
    return f"# `{path}`\n\n{body}\n"


class Site:
    """The site's pages, each by its path in the repository."""

    def __init__(self, listed: list[Chapter]) -> None:
        self.pages: dict[str, Chapter] = {}
        self.added: list[Chapter] = []
        self.faults: list[str] = []
        for chapter in listed:
            path = posixpath.normpath(f"docs/{chapter['path']}")
            if not path.startswith("docs/"):
                chapter["path"] = chapter["source_path"] = f"repository/{path}"
            self.pages[path] = chapter
        for path in list(self.pages):
            self.rewrite_links(path)

    def place_of(self, path: str) -> str:
        """Where a file of the repository is in the site. It gets a page if it needs one."""
        if f"{path}/README.md" in self.pages and path.startswith("docs"):
            path = f"{path}/README.md"
        if path not in self.pages:
            # mdBook copies all of docs/ into the site, except the contents.
            if path.startswith("docs/") and (ROOT / path).is_file() and path != "docs/SUMMARY.md":
                return path.removeprefix("docs/")
            # Web servers often hide a name that starts with a dot.
            place = f"repository/files/{path}".replace("/.", "/_")
            self.pages[path] = new_chapter(path, as_markdown(path), f"{place}.md")
            self.added.append(self.pages[path])
            self.rewrite_links(path)
        return str(self.pages[path]["path"])

    def rewrite_links(self, path: str) -> None:
        page = self.pages[path]

        def rewrite(match: re.Match[str]) -> str:
            file, mark, anchor = (match["target"] or "").partition("#")
            if not file or WEB_ADDRESS.match(file):
                return match[0]
            target = posixpath.normpath(posixpath.join(posixpath.dirname(path), file))
            if target.startswith(("..", "/")) or not (ROOT / target).exists():
                self.faults.append(f"{path}: there is no {file}")
                return match[0]
            if match["picture"] and not target.startswith("docs/"):
                return f"{match['opening']}{as_data_address(ROOT / target)})"
            place = posixpath.relpath(self.place_of(target), posixpath.dirname(page["path"]) or ".")
            return f"{match['opening']}{place}{mark}{anchor})"

        page["content"] = CODE_OR_LINK.sub(rewrite, page["content"])


def main() -> None:
    if sys.argv[1:2] == ["supports"]:
        return
    _, book = json.load(sys.stdin.buffer)
    site = Site(list(chapters(book["items"])))
    if site.faults:
        sys.exit("\n".join(site.faults))
    introduction = (
        "# Linked files\n\nThe files of the repository that this manual links to are listed under this page.\n"
    )
    files = new_chapter("Linked files", introduction, "repository/files/index.md")
    files["sub_items"] = [{"Chapter": page} for page in sorted(site.added, key=lambda page: page["name"])]
    book["items"].append({"Chapter": files})
    json.dump(book, sys.stdout)


if __name__ == "__main__":
    main()
