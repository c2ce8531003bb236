"""Takes the wrappers and markup off a reply, leaving the words that would be said aloud."""

import json
import re
import unicodedata

MAX_CHARS = 8000
"""Speech past this, about seven minutes of it, is not parsed."""

_SPEECH_KEYS = (
    "say", "speech", "message", "text", "response", "reply", "utterance", "content", "instruction", "advice",
    "answer", "output", "warning", "alert", "steps", "instructions",
)  # fmt: skip
_FIELD = re.compile(
    rf"""\b(?:{"|".join(_SPEECH_KEYS)})["']?\s{{0,3}}[:=]\s{{0,3}}(?:"([^"]*)|'([^']*))""", re.I
)
_QUOTES = str.maketrans({"’": "'", "‘": "'", "“": '"', "”": '"', "\r": "\n", "→": ";", "|": ";"})
_MARKUP = [
    (re.compile(pattern, re.I | re.M), replacement)
    for pattern, replacement in [
        (r"<(think|thinking)>[\s\S]*?(?:</\1>|\Z)", " "),
        (r"```\w*|</?(?:br|li|p)\s?/?>|\\n", "\n"),
        (r"<\|[^<>]{0,30}\|>|</?[a-z][^<>]{0,40}>|https?://\S+|&nbsp;|\[\d{1,2}:\d\d[\d:.]{0,8}\]", " "),
        (r"~~[^~\n]{0,200}~~|(?<!\S):[a-z_]{3,20}:(?!\S)", " "),
        (r"[⚠🚨]", " Warning: "),
        (r"[❌🚫⛔✖]\ufe0f? ?(\w++)(?= ?(?:$|[,✅]))", r" no \1,"),
        (r"^(\w++) ?[❌🚫⛔✖]\ufe0f?$", r"no \1"),
        (r"\[x\]|[✅✔✓☑]", " ✓ "),
        (r"[*`~]+|(?<![^\W_])_+|_+(?![^\W_])|\[ \]", ""),
        (r"^[ \t]*(?:(?:[-+•>#·]+|\(?\d{1,2}[.)](?!\d)|[a-z]\))[ \t]*)+", ""),
        (r"(?<=\s)(?:\(?\d\)|(?<=[.:;!?]\s)\d\.(?= (?-i:[A-Z]))|•) ", "\n"),
        (r"^[ \t]*[\[(]?(?:assistant|ai|bot|model|system|response|reply|answer|output|speak|say)[\]):]+", ""),
        (r"-+>|=>", ";"),
        (r"(?<![^\n.!,] )\b(type|enter|type in):", r"\1"),
        (r"(?<=\d)(?::00)? ?([ap])(?:\.m\b|m\b)", r" \1m"),
        (r"\b([a-z]) ([a-z]) ([a-z]) ([a-z])\b", r"\1\2\3\4"),
        (r"\b(\w{1,2})-(?:\1-){0,4}(?=\1)", ""),
    ]
]
_SPELT_OUT = re.compile(r"\b(?:[A-Z]-){3,}[A-Z]\b")


def spoken_text(text: str) -> str:
    text = _unwrap(unicodedata.normalize("NFKC", text)[:MAX_CHARS].translate(_QUOTES))
    text = _SPELT_OUT.sub(lambda letters: letters[0].replace("-", ""), text)
    for pattern, replacement in _MARKUP:
        text = pattern.sub(replacement, text)
    return text


def _unwrap(text: str) -> str:
    body = text.strip().removeprefix("```json").strip("`\n ")
    if body.startswith(("{", '["', "[{")):
        try:
            return "\n".join(_strings(json.loads(body), 6))
        except (ValueError, RecursionError):
            pass
    if ("{" in body or '="' in body) and (fields := _FIELD.findall(body)):
        return "\n".join(double or single for double, single in fields)
    return text


def _strings(data: object, depth: int) -> list[str]:
    if isinstance(data, str):
        return [data]
    if depth and isinstance(data, list):
        return [text for item in data for text in _strings(item, depth - 1)]
    if depth and isinstance(data, dict):
        if spoken := [value for key, value in data.items() if key.lower() in _SPEECH_KEYS]:
            return _strings(spoken, depth - 1)
        if isinstance(data.get("action"), str) and len(data) > 1:
            return [" ".join(_strings(list(data.values()), depth - 1))]
        return _strings(list(data.values()), depth - 1)
    return []
