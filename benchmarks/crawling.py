"""Every link, form and button that a visitor can reach, so that a new page needs no line here."""

import json
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple
from urllib.parse import urljoin, urlsplit

from bs4 import BeautifulSoup, Tag
from django.urls import Resolver404, resolve

from benchmarks.visiting import Timings, Visitor

# What is typed into a field that a form leaves blank.
TYPED = {"name": "Surveyed", "span": "30d", "note": "A note", "text": "A note"}
TYPED |= {"strength": "3", "metres": "3", "food": "10"}
# Values of these tell apart the buttons that share an address.
_CHOOSERS = ("do", "clock", "ruleset")


class Request(NamedTuple):
    method: str
    address: str
    data: dict[str, Any]

    @property
    def name(self) -> str:
        """The same for requests that do the same kind of work. Blank if it leads off the site."""
        parts = urlsplit(self.address)
        try:
            match = resolve(parts.path)
        except Resolver404:
            return ""
        given = self.data | match.kwargs
        chosen = [str(given[name]) for name in _CHOOSERS if name in given]
        return "" if parts.netloc else " ".join([self.method, match.view_name, *chosen])


def crawl(visitor: Visitor, role: str, starts: Iterable[str], timings: Timings) -> None:
    """Time one request of each kind, and add it to `timings` unless one has gone through."""
    waiting, seen = deque(Request("GET", start, {}) for start in starts), {""}
    missing: set[str] = set()
    while waiting:
        request = waiting.popleft()
        if (name := request.name) in seen or request.address in missing:
            continue
        seen.add(name)
        earlier = timings.get(label := f"{role} {name}")
        timing, html = visitor.time(*request)
        if timing.outcome == "404":  # another address of this kind may yet lead somewhere
            missing.add(request.address)
            seen.remove(name)
        if earlier is None or earlier.outcome:
            timings[label] = timing
        if request.method == "GET" and not timing.outcome:
            waiting += _offered(BeautifulSoup(html, "html.parser"), request.address)


def _offered(page: BeautifulSoup, here: str) -> Iterator[Request]:
    for attribute in ("href", "hx-get"):
        for link in page.select(f"[{attribute}]"):
            yield Request("GET", urljoin(here, str(link[attribute])), {})
    for sender in page.select("form button:not([type=button]), form [type=submit], [hx-post]"):
        form = sender if sender.name == "form" else sender.find_parent("form")
        if address := _posts_to(sender, form, here):
            data = dict(_entered(form)) if form else {}
            data |= json.loads(str(sender.get("hx-vals", "{}")))
            if sender.name != "form" and sender.get("name"):
                data[str(sender["name"])] = str(sender.get("value", ""))
            yield Request("POST", urljoin(here, address), data)


def _posts_to(sender: Tag, form: Tag | None, here: str) -> str:
    if own := sender.get("hx-post") or sender.get("formaction"):
        return str(own)
    if form is None:
        return ""
    posts = str(form.get("method")).lower() == "post"
    return str(form.get("hx-post") or ((form.get("action") or here) if posts else ""))


def _entered(form: Tag) -> Iterator[tuple[str, str]]:
    """A form's values as it comes, with the first character ticked and the blanks of TYPED."""
    for field in form.select("input[name], select[name], textarea[name]"):
        name, kind = str(field["name"]), field.get("type")
        if field.name == "select":
            option = field.select_one("option[selected]") or field.select_one("option")
            yield name, str(option.get("value", "")) if option else ""
        elif kind in ("checkbox", "radio"):
            first = name in ("who", "members") and field is form.select_one(f"[name={name}]")
            if field.has_attr("checked") or first:
                yield name, str(field.get("value", "on"))
        elif kind not in ("submit", "file"):
            yield name, str(field.get("value") or field.text.strip() or TYPED.get(name, ""))
