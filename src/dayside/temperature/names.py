"""Planet identity in a depth table. A slug alone is not unique: it drops Greek letters and the sign in BD+20."""

import unicodedata
from collections import Counter
from collections.abc import Iterable

from dayside.catalog.system import slugify

MAX_FILE_STEM_LENGTH = 200


def make_planet_key(name: str) -> str:
    """Equal for spellings of one name that differ in case, accents or separators, and distinct otherwise."""
    return slugify("".join(map(_transliterate_character, unicodedata.normalize("NFKD", name.casefold()))))


def assign_file_stems(names: Iterable[str]) -> dict[str, str]:
    """Each name's slug or, where that is empty or shared with another of `names`, its key."""
    slugs = {name: slugify(name) for name in names}
    counts = Counter(slugs.values())
    return {
        name: slug if slug and counts[slug] == 1 else make_planet_key(name)[:MAX_FILE_STEM_LENGTH]
        for name, slug in slugs.items()
    }


def _transliterate_character(character: str) -> str:
    if character == "+":
        return "-plus-"
    if unicodedata.category(character) == "Pd" or character == "\N{MINUS SIGN}":
        return "-"
    if character.isascii() or not character.isalnum():
        return character
    unicode_name = unicodedata.name(character, "")
    return unicode_name.split()[-1] if unicode_name.startswith("GREEK") else f"u{ord(character):04x}"
