"""Reads what a model wrote: leniently as to form, strictly as to what it is counted as."""

import ast
import json
import re
import warnings
from typing import Any

from ivg_stream.adapters.json_text import loads
from ivg_stream.adapters.protocol import Form
from ivg_stream.common.text import encodable
from ivg_stream.streams.messages import Reply

LONGEST_FLAG = 100
_TAGS = r"(?:think|thinking|thought|reasoning|analysis|seed:think|mm:think)"
# After the tags: Mistral, Kimi, Gemma, gpt-oss, Cohere, OpenThinker and MedGemma.
_THINKING_BEGINS = re.compile(
    rf"<{_TAGS}>|\[THINK\]|◁think▷|<\|channel>(?:thought)?|<\|channel\|>(?:analysis|commentary)"
    r"|<\|START_THINKING\|>|<\|begin_of_thought\|>|<unused94>",
    re.IGNORECASE,
)
_THINKING_ENDS = re.compile(
    rf"</{_TAGS}>|\[/THINK\]|◁/think▷|<channel\|>|<\|channel\|>final(?:[^\n]{{0,40}}?<\|message\|>)?|assistantfinal"
    r"|<\|END_THINKING\|>|<\|end_of_thought\|>|<unused95>",
    re.IGNORECASE,
)
_ANSWER_BEGINS = re.compile(
    r"<(?:answer|final_answer|response)>|<\|(?:START_RESPONSE|begin_of_solution)\|>", re.IGNORECASE
)
_ANSWER_ENDS = re.compile(
    r"</(?:answer|final_answer|response)>|<\|(?:END_RESPONSE|end_of_solution)\|>", re.IGNORECASE
)
_SPECIAL_TOKEN = re.compile(
    r"<\|start\|>assistant|<[|｜][\w▁]{1,30}[|｜]>|<turn\|>|<end_of_(?:turn|utterance)>|<eos>|</s>"
)
"""As GLM's `<|begin_of_box|>`, which can stand in the middle of a sentence."""
_FENCE = re.compile(r"```(?:[a-z]{1,10}(?=\s*[\n{\[]|$))?", re.IGNORECASE)
_OBJECT = re.compile(r"""\{\s*["']?(?:text|flag|done|memory)["']?\s*:""", re.IGNORECASE)
_TEXT = re.compile(r"""[{,]\s*["']?text["']?\s*:\s*(["'])""", re.IGNORECASE)
_UNQUOTED_TEXT = re.compile(r"""[{,]\s*["']?text["']?\s*:\s*+(?!null|none)([^{}]*)""", re.IGNORECASE)
_NEXT_FIELD = re.compile(r"""["']?\b(?:flag|done|memory)["']?\s*:""", re.IGNORECASE)
# A quote ends the string only where the object could go on from it, so stray inner quotes survive.
_STRING_ENDS = {
    quote: re.compile(
        rf"""\\.|{quote}(?=\s*+(?:[}}`]|$|,?\s*+["']?\w++["']?\s*:|,\s*+(?:\}}|["']?\w*+["']?$)))""",
        re.DOTALL,
    )
    for quote in "\"'"
}
_ESCAPES = re.compile(r'(?:\\u[0-9a-fA-F]{4}|\\["\\/bfnrt])+|\\\'|\\(?:u[0-9a-fA-F]{0,3})?$')
_SILENCE = re.compile(
    r"""[\s"'.…]*|[\[(<*]*(?:silence|silent|no reply|no response|null)[\])>*.]*""", re.IGNORECASE
)
_SENTENCE_END = re.compile(r"""([^\W_]{0,8})([.!?]{1,8})["'”’)]?(?=\s|$)|[。！？]""")
_SHORT_FORMS = frozenset({"approx", "dr", "etc", "min", "mr", "mrs", "ms", "oz", "st", "tbsp", "tsp", "vs"})
_OTHER_NAMES = ("say", "speech", "message", "reply", "response", "answer", "content")
_BOOLEANS = dict.fromkeys(("true", "1", "1.0", "yes"), True)
_BOOLEANS |= dict.fromkeys(("false", "0", "0.0", "no", "none", "null", ""), False)
_MOST_OBJECTS = 16
_LONGEST_LITERAL = 4000


def thinking_span(raw: str) -> tuple[int, int]:
    """Where the answer lies: after thinking that has ended, and before any that has not."""
    start, end = 0, len(raw)
    for ending in _THINKING_ENDS.finditer(raw):
        opening = _THINKING_BEGINS.search(raw, start, ending.start())
        if opening and _has_words(raw[start : opening.start()]) and not _has_words(raw[ending.end() :]):
            break
        start = ending.end()
    if unfinished := _THINKING_BEGINS.search(raw, start):
        end = unfinished.start()
    if wrapper := _ANSWER_BEGINS.search(raw, start, end):
        start = wrapper.end()
    closing = _ANSWER_ENDS.search(raw, start, end)
    return start, closing.start() if closing else end


def _has_words(text: str) -> bool:
    return bool(_SPECIAL_TOKEN.sub("", text).strip())


def without_thinking(raw: str) -> str:
    start, end = thinking_span(raw)
    return _SPECIAL_TOKEN.sub("", raw[start:end]).strip()


def thinks_untagged(raw: str) -> bool:
    """Some chat templates put the opening tag in the prompt, so only the closing one is seen."""
    ending = _THINKING_ENDS.search(raw) or _ANSWER_BEGINS.search(raw)
    return bool(ending and not _THINKING_BEGINS.search(raw, 0, ending.start()))


def is_plain(body: str) -> bool:
    body = _SPECIAL_TOKEN.sub("", body)
    return not _OBJECT.search(body) and not _FENCE.sub("", body).lstrip("[ \t\r\n").startswith("{")


def read_reply(raw: str) -> tuple[Reply, Form]:
    _, end = thinking_span(raw)
    if not (body := without_thinking(raw)) and not _ANSWER_ENDS.match(raw, end):
        if end < len(raw) and not _THINKING_ENDS.search(raw, end):
            return Reply(), "cut_off"
        if _has_words(_THINKING_BEGINS.sub("", _THINKING_ENDS.sub("", raw))):
            return Reply(), "malformed"  # It thought, and never answered.
    bare = _FENCE.sub("", body).strip()
    if is_plain(body):
        quoted = loads(bare) if bare.startswith('"') else None
        text = quoted if isinstance(quoted, str) else bare
        return read_fields({"text": "" if _SILENCE.fullmatch(text) else text})
    fields = _find_object(body, bare)
    if fields is not None:
        return read_fields(fields)
    words = _text_so_far(body)
    if words is None:
        # Flags and notes are not for the user's ears, however broken the object around them.
        words = bare[: found.start()] if (found := _OBJECT.search(bare)) else bare
        if unquoted := _UNQUOTED_TEXT.search(bare):
            words = _NEXT_FIELD.split(unquoted[1], maxsplit=1)[0].rstrip(", \n")
    return Reply(encodable(words).strip()), "malformed"


def read_fields(fields: dict[Any, Any]) -> tuple[Reply, Form]:
    """A reply from an object with `text`, and perhaps `flag`, `done` and `memory`."""
    fields = {str(name).lower(): value for name, value in fields.items()}
    text, flag, done, memory = (fields.get(name) for name in ("text", "flag", "done", "memory"))
    form: Form = "spoken" if isinstance(text, str) and text.strip() else "silent"
    if "text" not in fields:
        text = next((fields[name] for name in _OTHER_NAMES if isinstance(fields.get(name), str)), "")
        if text or not fields.keys() <= {"flag", "done", "memory"}:
            form = "malformed"
    elif text is None:
        text, form = "", "cut_off"
    elif not isinstance(text, str):
        parts = text if isinstance(text, list) else []
        text, form = " ".join(part for part in parts if isinstance(part, str)), "malformed"
    if isinstance(flag, dict):
        flag = flag.get("error")
    if not isinstance(flag, str) and _is_set(flag):
        form = "malformed"
    # By its text, so that numpy's and torch's booleans count too.
    finished = _BOOLEANS.get(str(done).strip().lower().removeprefix("tensor(").removesuffix(")"))
    if finished is None:
        form = "malformed"
    name = encodable(flag).strip()[:LONGEST_FLAG] if isinstance(flag, str) else ""
    if memory is not None and not isinstance(memory, str):
        memory = json.dumps(memory, ensure_ascii=False, default=str, skipkeys=True)
    reply = Reply(
        encodable(text).strip(),
        None if name.lower() in ("", "null", "none") else name,
        bool(finished),
        None if memory is None else encodable(memory),
    )
    return reply, form


def _is_set(value: object) -> bool:
    try:
        return bool(value)
    except (ValueError, RuntimeError):  # An array or a tensor.
        return True


def capped(reply: Reply, form: Form, most_chars: int) -> tuple[Reply, Form]:
    memory = reply.memory and reply.memory[:most_chars]
    cut = Reply(reply.text[:most_chars], reply.flag, reply.done, memory)
    return cut, "cut_off" if len(reply.text) > most_chars else form


def first_sentence(body: str, plain: bool) -> str | None:
    """The first whole spoken sentence of an answer that is still being written."""
    body = _SPECIAL_TOKEN.sub("", body)
    words = _FENCE.sub("", body) if plain else _text_so_far(body)
    if not words or (plain and words.lstrip().startswith(('"', "{", "[", "<", "(", "`"))):
        return None
    for match in _SENTENCE_END.finditer(words):
        last = match[1] or ""
        if match[2] == ".":
            # "2." may yet become "2.5", and at the very start it numbers a list.
            open_number = last.isdigit() and (match.end() == len(words) or not words[: match.start()].strip())
            if open_number or last.lower() in _SHORT_FORMS or (len(last) == 1 and last.isalpha()):
                continue
        sentence = encodable(words[: match.end()]).strip()
        if not (plain and _SILENCE.fullmatch(sentence)):
            return sentence
    return None


def _find_object(body: str, bare: str) -> dict[Any, Any] | None:
    whole = loads(bare)
    if isinstance(whole, dict) and ("text" in whole or not _TEXT.search(bare)):
        return whole
    decoder = json.JSONDecoder(strict=False)
    starts = [match.start() for match in re.finditer(r"""\{\s*["']""", body)][:_MOST_OBJECTS]
    for start in starts:
        try:
            found = decoder.raw_decode(body, start)[0]
        except (ValueError, RecursionError):
            found = _python_literal(body[start : body.rfind("}") + 1])
        if isinstance(found, dict) and any(str(name).lower() == "text" for name in found):
            return found
    return None


def _python_literal(text: str) -> Any:
    if len(text) > _LONGEST_LITERAL:
        return None
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return None


def _text_so_far(body: str) -> str | None:
    """The `text` field of an object that is unfinished or broken."""
    begins = _TEXT.search(body)
    if not begins:
        return None
    rest = body[begins.end() :]
    end = next(
        (match.start() for match in _STRING_ENDS[begins[1]].finditer(rest) if len(match[0]) == 1), None
    )
    return _ESCAPES.sub(lambda match: "'" if match[0] == "\\'" else loads(f'"{match[0]}"') or "", rest[:end])
