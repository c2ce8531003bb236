"""Headings that change what the words under them mean, such as `Don't:` and `Completed steps:`."""

from collections.abc import Iterable, Iterator

from ivg_stream.users.hearing import grammar
from ivg_stream.users.hearing.patterns import Pattern
from ivg_stream.users.hearing.tokens import Sentence, Tokens
from ivg_stream.worlds.language import Act

_HEADINGS: dict[Act, Pattern] = {
    "avoid": Pattern("""
        (please? do not | never | (things|items|ingredients|mistakes|what) (to avoid|not to (do|use|add))
          |(to)? avoid) <C>
    """),
    "inform": Pattern("""
        ((completed|finished|previous|past|observed) (steps|actions|tasks) | completed | done so far
          |(steps|actions|tasks) (completed|done|finished|taken|so far) | (current|user) (action|activity)
          |(objects|items|ingredients) (visible|detected|seen|present|in view) | scene | description | caption
          |(visible|detected) (objects|items|ingredients)) <C>
    """),
}


def under_headings(sentences: Iterable[Sentence]) -> Iterator[tuple[Tokens, Sentence, Act]]:
    """Each sentence's heading, the rest of it, and the act that an instruction in it stands for.

    A heading governs the rest of its sentence. Alone on its line, it governs the list below.
    """
    listed: Act = "do"
    for tokens, mark in sentences:
        size, act = max((pattern.starts(tokens), act) for act, pattern in _HEADINGS.items())
        if size:
            listed = act if size == len(tokens) else "do"
        else:
            listed = act = listed if _is_list_item(tokens, mark) else "do"
        rest = tokens[size:]
        yield tokens[:size], Sentence(rest, mark), "do" if grammar.URGE.starts(rest) else act


def _is_list_item(tokens: Tokens, mark: str) -> bool:
    heads_another = any(token.has("C") for token in tokens)
    return mark in ("\n", "") and not heads_another and not grammar.OPENER.starts(tokens)
