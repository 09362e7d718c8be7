"""Whether bytes that decode in a Windows code page were really saved in it.

Nearly any bytes decode as Shift-JIS or Windows-1252, so the text must also look like a language.
"""

import re
from typing import Final

_JAPANESE_WORD: Final = re.compile(r"[\u3000-\u9fff\uff00-\uff5e]{2}")
_INSIDE_LATIN_WORD: Final = re.compile(
    r"[A-Za-z][^\x00-\x7f\u3000\uff00-\uff20\uff3b-\uff40\uff5b-\uff5e]"
    r"|[\uff61-\uff9f][A-Za-z]|[\u4e00-\u9fff][a-z]"
)
_HALF_WIDTH: Final = re.compile(r"[\uff61-\uff9f]+")
_SYLLABLES: Final = re.compile(
    r"(?:(?:[ｷｼﾁﾋﾃﾌｳ]ﾞ?|[ﾋﾌ]ﾟ|[ﾆﾐﾘﾂﾄ])[ｧ-ｮ]ｰ?ｯ?|(?:[ｶ-ﾄﾊ-ﾎｳ]ﾞ|[ﾊ-ﾎ]ﾟ|[ｱ-ﾝｦ])ｰ?ｯ?|[｡-･])+"
)
_SOUND_MARK: Final = re.compile("[ﾞﾟｰｯｬｭｮﾝ]")
_LAST_EVERYDAY_LEAD: Final = 0x98  # of the signs, the kana and the first level of kanji

# Signs that stand beside or between Western words, and those that stand only before or after one.
_BETWEEN: Final = re.compile(r"[\x00-@\[-`{-\x7f\xa0\xad’‘“”–—…·•«»×´°]+")
_ALONE: Final = "àáåèéôóÀÁÅÈÉÔÓØø¼½¾£¥€¢§¶±©®™†‡‰÷ºª²³µ"
_WORD: Final = re.compile(r"[µ„‚¿¡£€§±©†]?(.*?)(?:[®™²ºª†€]|(?<=m)³)?")
_MISSPELT: Final = re.compile(
    r"[a-zß-ÿ][À-ÞŠŒŽŸþ]"  # a capital within a word, or Turkish ş
    r"|[a-z][“”‘•«»×][a-z]"
    r"|[^\x00-\x7f\xa0“”‘’«»…–—]{3}"
    r"|(?<![A-Za-z])[À-ÿ]{2}"
)
# Outside ASCII, only punctuation comes in twos with no letter or digit beside it.
_ADRIFT: Final = re.compile(r"(?<![0-9A-Za-z\x80-\uffff])[^\x00-\x7f]{2,}+(?![0-9A-Za-z])")
_PUNCTUATION: Final = set("“”‘’«»…–—\xa0")
_ALPHABETS: Final = (
    "àâæçéèêëîïôœùûüÿ",  # French
    "äöüßé",
    "áéíóúüñ",
    "áâãàçéêíóôõúü",
    "àèéìíîòóùúïç",  # Italian and Catalan
    "åæøéóòô",
    "åäöéšž",
    "áðéíóúýþæö",
    "âêîôû",  # Japanese long vowels
)


def is_japanese(text: str) -> bool:
    """Chinese, Korean and Russian read in Shift-JIS as half-width kana among rare kanji."""
    # Shift-JIS reads the "éa" of a Western "Nouméa" as one kanji.
    if _INSIDE_LATIN_WORD.search(text) and not _JAPANESE_WORD.search(text):
        return False
    wide = [letter for letter in _HALF_WIDTH.sub("", text) if not letter.isascii()]
    everyday = sum(_is_everyday(letter) for letter in wide)
    nonsense = sum(not letter.isprintable() and not letter.isspace() for letter in wide)
    for run in _HALF_WIDTH.findall(text):
        if not _SYLLABLES.fullmatch(run):
            nonsense += len(run)
        elif _SOUND_MARK.search(run) and len(run) > 2 and not wide:
            everyday += 1
        elif len(run) < 3 and not _SOUND_MARK.search(run):
            nonsense += 1
    return everyday > 4 * nonsense and 3 * everyday >= len(wide)


def _is_everyday(letter: str) -> bool:
    code = letter.encode("cp932", "ignore")
    return len(code) == 2 and code[0] <= _LAST_EVERYDAY_LEAD


def is_western(text: str) -> bool:
    """Other code pages read in Windows-1252 as words that no Western language could spell."""
    if _MISSPELT.search(text) or any(set(run) - _PUNCTUATION for run in _ADRIFT.findall(text)):
        return False
    return all(_is_western_word(word) for word in _BETWEEN.split(text) if not word.isascii())


def _is_western_word(word: str) -> bool:
    if len(word) == 1:
        return word in _ALONE
    found = _WORD.fullmatch(word)
    assert found
    bare = found[1]
    accented = {letter.lower() for letter in bare if not letter.isascii()}
    if len(bare) > 1 and not re.search("[A-Za-z]", bare):
        return False
    return bool(bare) and any(accented <= set(alphabet) for alphabet in _ALPHABETS)
