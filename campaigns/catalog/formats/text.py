"""A file's bytes as text."""

import codecs

import chardet

from campaigns.catalog.problems import BadEntries

_GUESSED = {
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8 with a byte-order mark",
    "utf-16": "UTF-16",
    "cp1252": "Windows-1252 (Western European)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "koi8-r": "KOI8-R (Russian)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp932": "Shift JIS (Japanese)",
    "gb18030": "GB 18030 (Simplified Chinese)",
    "big5hkscs": "Big5 (Traditional Chinese)",
    "cp949": "Windows-949 (Korean)",
}
# The rarer ones must be asked for: a short Western file is easily taken for one of them.
ENCODINGS = _GUESSED | {
    "cp1257": "Windows-1257 (Baltic)",
    "cp874": "Windows-874 (Thai)",
    "iso8859-2": "ISO 8859-2 (Central European)",
    "mac-roman": "Mac Roman",
    "cp850": "DOS 850 (Western European)",
    "cp866": "DOS 866 (Cyrillic)",
}


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, and which of ENCODINGS it was read in: the one given, or else the likeliest."""
    encoding = encoding or _guess(data)
    try:
        return data.decode(encoding), encoding
    except UnicodeError:
        raise BadEntries(
            f"The file is not {ENCODINGS[encoding]} text. Choose another encoding."
        ) from None


def _guess(data: bytes) -> str:
    guess = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=_GUESSED, compat_names=False
    )
    return codecs.lookup(guess["encoding"] or "utf-8").name
