"""The whole journal as a viewer may read it, oldest first, for keeping or for a spreadsheet."""

from collections.abc import Iterator

from msgspec.structs import replace

from campaigns.catalog.formats import csv_file
from campaigns.services.jobs import effort
from campaigns.sheets.journal.lines import Line, entries_for, lines_of
from campaigns.sheets.journal.passages import read_passages
from campaigns.sheets.posts.markup import escape_markdown
from campaigns.sheets.visibility import Visibility

_EVERY_LINE = 10**8
_LINES_A_QUERY = 400
_WORK_PER_LINE = 8
_COLUMNS = ("Date", "Time", "Who", "What", "Working", "Note", "By", "Link", "Struck out", "Secret")


def journal_as_csv(visibility: Visibility) -> bytes:
    def cells(line: Line) -> list[str | int]:
        when = [visibility.dates.date(line.at), visibility.dates.time(line.at)]
        what = [", ".join(line.names), _text(visibility, line), line.working]
        return [*when, *what, line.note, line.signed, line.link, line.struck, line.secret]

    return csv_file.write_rows(_COLUMNS, map(cells, _lines(visibility)))


def journal_as_markdown(visibility: Visibility) -> bytes:
    parts, day = [f"# {_inline(visibility.campaign.name)}"], None
    for line in _lines(visibility):
        if (date := visibility.dates.date(line.at)) != day:
            day = date
            parts.append(f"\n## {_inline(day)}\n")
        parts += _item(visibility, line)
    return "\n".join([*parts, ""]).encode()


def _item(visibility: Visibility, line: Line) -> Iterator[str]:
    names = line.names or ([line.signed] if line.signed else [])
    said = replace(line, names=names, text=_text(visibility, line)).sentence()
    told = _inline(f"{said} ({line.working})" if line.working else said)
    if line.struck:
        told = f"~~{told or 'A note'}~~ ({_inline(line.struck)})"
    yield f"- **{visibility.dates.time(line.at)}** {'(secret) ' * line.secret}{told}".rstrip()
    for paragraph in (*line.note.splitlines(), line.link):
        if paragraph.strip():
            yield f"  > {_inline(paragraph)}"


def _inline(text: str) -> str:
    return escape_markdown(" ".join(text.split()))


def _text(visibility: Visibility, line: Line) -> str:
    if not line.folded:
        return line.text
    changes = "1 routine change" if line.folded == 1 else f"{line.folded:,} routine changes"
    return f"{changes} since {visibility.dates.show(line.since)}."


def _lines(visibility: Visibility) -> Iterator[Line]:
    entries = entries_for(visibility)
    # The number of routine rows depends on secrets, and would show in who is kept waiting.
    effort.expect(
        visibility.campaign.journal.filter(entries, run_length=0).count() * _WORK_PER_LINE
    )
    passages, _ = read_passages(entries, _EVERY_LINE)
    passages.reverse()
    for start in range(0, len(passages), _LINES_A_QUERY):
        batch = passages[start : start + _LINES_A_QUERY]
        yield from lines_of(visibility, batch)
        effort.spend(len(batch) * _WORK_PER_LINE, (start + len(batch)) / len(passages))
