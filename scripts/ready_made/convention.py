"""The one way in which the ready-made recogniser writes text. README.md gives it as a table."""

import re
import string
import unicodedata

from htrkit.core.text import nfc, normal_text

TILDE, SMALL_E, DIAERESIS = "\u0303", "\u0364", "\u0308"
_ACCENTED = "àáâãäåæçèéêëìíîïðñòóôõöøœùúûüýÿþ"
_ABBREVIATIONS = f"ẽĩũỹṽ{TILDE}⁊ꝑꝓꝯꝰꝙꝗꝵłħđ¶"
_PUNCTUATION = " .,;:!?¡¿'\"()-/&+=*%§°£$€½"
ALPHABET = frozenset(
    string.ascii_letters
    + string.digits
    + _ACCENTED
    + _ACCENTED.upper()
    + "ß"
    + _ABBREVIATIONS
    + _PUNCTUATION
)

# Each key's characters become its value. The text is decomposed when they are looked up.
_SAME_AS = {
    "ſẜ": "s",
    "ꝛ": "r",
    "ı": "i",
    "ɑ": "a",
    "ℓ": "l",
    "ↄꝮ": "ꝯ",
    "Ꝑ": "ꝑ",
    "Ꝙ": "ꝙ",
    "’‘‚´`ʼ′": "'",
    "“”„«»″": '"',
    "‐‑–—−¬‗⸗_": "-",
    "‧·•": ".",
    "⁋": "¶",
    "⸍": "/",
    "º": "°",
    "\uf1acꝫ": ";",  # MUFI's sign for -us and -ue
    "\uf158\uf1a7": "⁊",  # MUFI's crossed and capital et
    "\u0304\u0305\u033e\u035b\u1dd1": TILDE,  # macron, overline, and the signs for -er and -ur
    "^‸⎀\u00ad": "",  # marks of superscript and of insertion, and the soft hyphen
    "\u0307\u0328\u0336": "",  # a dot above, the tail of e caudata, and a stroke through
}
_REPLACEMENTS = str.maketrans({old: new for olds, new in _SAME_AS.items() for old in olds})
_STRUCK = re.compile(r"⟦([^⟦⟧]*)⟧|\[\[([^\[\]]*)\]\]|>([^<>]*)<")
_UNREAD_IN_REGISTERS = re.compile(r"\b[xX]{3,}\b")


def _on_the_line(character: str) -> str:
    """A raised letter or figure, or a ligature, as plain letters."""
    if character in ALPHABET:
        return character
    name = unicodedata.name(character, "")
    if raised := re.fullmatch("COMBINING LATIN SMALL LETTER ([A-Z])", name):
        return raised[1].lower()
    return unicodedata.normalize("NFKD", character)


def _without_striking(text: str) -> str | None:
    """Struck words are on the page, so they are kept; None if any could not be read."""
    for match in _STRUCK.finditer(text):
        if not any(character.isalnum() for character in match[0]):
            return None
    return _STRUCK.sub(lambda match: match[1] or match[2] or match[3], text)


def normalise(text: str, repo: str = "", medieval: bool = False) -> str | None:
    """`text` in the convention; None if it does not say just what is on the line's image.

    That includes all text with editors' brackets, `¥` or `~~~`, which the alphabet lacks.
    """
    legible = _without_striking(normal_text(text))
    if legible is None or ("lectaurep" in repo and _UNREAD_IN_REGISTERS.search(legible)):
        return None
    text = unicodedata.normalize("NFD", legible)
    if "tapuscorpus" in repo:  # it marks underlined words
        text = re.sub(r"_(?=\S)", "", text)
    if not medieval:
        text = re.sub(f"(?<=[aouAOU]){SMALL_E}", DIAERESIS, text)
    text = "".join(map(_on_the_line, text.translate(_REPLACEMENTS)))
    text = re.sub(f"{TILDE}+", TILDE, text)
    text = re.sub(r"(?<=[^\W\d]) ?=$", "-", nfc(text))
    text = normal_text(text)
    return text if text and ALPHABET.issuperset(text) else None


def fold(text: str) -> str:
    """Without case, accents or punctuation."""
    decomposed = unicodedata.normalize("NFKD", text.casefold())
    return normal_text("".join(c for c in decomposed if c.isalnum() or c.isspace()))
