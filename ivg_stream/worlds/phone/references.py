"""What an intent's words point at: a control on the screen, or a page, setting or value anywhere."""

import re
from collections.abc import Collection, Iterable

from ivg_stream.worlds.language import Intent, Mention
from ivg_stream.worlds.phone.lexicon import LABELS, name_of
from ivg_stream.worlds.phone.pages import PAGES, SETTINGS, Setting, possible_route
from ivg_stream.worlds.phone.screen import Control, Screen

BUTTONS = {"ok": "agree", "cancel button": "cancel"}
_KINDS = {
    "switch": ("switch",),
    "slider": ("slider",),
    "radio": ("radio",),
    "icon": ("icon", "link"),
    "field": ("field", "search", "text"),
    "button": ("button",),
    "row": (),
    "setting": (),
}
_FILLER = frozenset(
    re.findall(r"\w+", "the a an that this your my one and to of on in use settings says labeled called")
)


def words_of(text: str) -> set[str]:
    return {word.removesuffix("s") for word in re.findall(r"[a-z0-9]+", text.lower()) if word not in _FILLER}


def says_value(intent: Intent, value: str) -> bool:
    if value.endswith("%"):
        return intent.amount == int(value[:-1]) > 0
    if intent.amount and value.split()[0] == f"{intent.amount:g}":
        return True
    said = {name_of(intent.value), f"{intent.amount:.0f}", *intent.objects}
    return name_of(value) in said or any(
        value.lower() in mention.words.split() for mention in intent.mentions
    )


class References:
    def __init__(self, intent: Intent, screen: Screen, wanted: Collection[str] = ()) -> None:
        """`wanted` holds the settings that the user has in mind, which settle a tie."""
        self.intent, self.screen, self._wanted = intent, screen, wanted
        self.live = [control for control in screen.controls() if not control.inert]
        quoted = [name_of(intent.value)] if name_of(intent.value) in (*LABELS, *BUTTONS) else []
        # A bare `it` or `one` is named after whatever control came first, which says nothing about its kind.
        named = [
            each.name for each in intent.mentions if each.name in LABELS or (each.name and not each.pronoun)
        ]
        self.names = list(dict.fromkeys([*named, *quoted]))
        self.labels = [name for name in self.names if name in LABELS]
        if len(self.labels) > 1 and "settings" in self.labels:  # `the display settings`
            self.labels.remove("settings")
        in_the_field = screen.typing and screen.dialog and "field" in self.names
        if self.labels in ([], ["settings"]) and not in_the_field and (partial := self._label_in_part()):
            self.labels = [partial]

    def control(self) -> Control | None:
        """The one on the screen that is meant, by its position or its label."""
        if button := next((BUTTONS[name] for name in self.names if name in BUTTONS), None):
            return self.screen.control(button)
        if placed := self._beside() or self._in_order():
            return placed
        if len(self.labels) == 1:
            name = self.labels[0]
            exact = [each for each in self.live if name_of(each.label) == name]
            if self.intent.verb == "tap" and not exact:  # `tap where it says 30 seconds`
                exact = [each for each in self.live if each.kind == "choice" and name_of(each.value) == name]
            fuller = [each for each in self.live if set() < words_of(name) <= words_of(each.label)]
            # `Tap Wi-Fi` may be heard once that page is open, and then does not mean its switch.
            arrived = self.intent.verb in ("tap", "") and self.page() == self.screen.page
            if arrived or (self.intent.verb in ("open", "back") and self.page()):
                fuller = []
            return next(iter(exact or fuller[: len(fuller) == 1]), None)
        if self.labels:
            return None
        pool = self.pool()
        sides = [mention.side for mention in self.intent.mentions if mention.side in ("left", "right")]
        if sides and (buttons := [each for each in pool if each.kind == "button"]):
            return buttons[-(sides[0] == "right")]
        if any("other" in mention.qualities for mention in self.intent.mentions):
            ids = {id for mention in self.intent.mentions for id in mention.ids}
            pool = [each for each in pool if each.id in ids and each.value != "selected"]
        pointed = [mention.ids[0] for mention in self.intent.mentions if len(mention.ids) == 1]
        found = [each for each in pool if each.id in pointed or len(pool) == 1]
        return found[0] if found and self.intent.mentions else None

    def pool(self) -> list[Control]:
        """The controls of the kind that is named, or else the rows."""
        kinds = next((_KINDS[name] for name in self.names if _KINDS.get(name)), ())
        rows = [each for each in self.live if each.kind not in ("arrow", "search", "field", "button")]
        if any(word in mention.words for mention in self.intent.mentions for word in ("network", "wifi")):
            kinds = ("password",) if any(each.kind == "password" for each in rows) else kinds
        return [each for each in self.live if each.kind in kinds] or ([] if kinds == ("switch",) else rows)

    def setting(self) -> Setting | None:
        found = [each for each in SETTINGS.values() if name_of(each.label) in self.labels]
        if not found and len(self.labels) > 1:  # `location for Chirp`, `the alarm to 40%`
            found = [
                each
                for each in SETTINGS.values()
                for name in self.labels
                if set() < words_of(name) <= words_of(each.label)
                and (self._context(each.page, name) or self.option_of(each))
            ]
        return self._likeliest(found)

    def chooser(self) -> Setting | None:
        """The setting that offers an option which is named."""
        found = [each for each in SETTINGS.values() if self.option_of(each)]
        near = [
            each
            for each in found
            if each.page == self.screen.page
            or each.key in self._wanted
            or self._context(each.page, name_of(self.option_of(each)))
        ]
        return self._likeliest(near)

    def option_of(self, setting: Setting) -> str:
        if setting.kind not in ("radio", "choice"):
            return ""
        named = [option for option in setting.options if name_of(option) in self.labels]
        if not (self.intent.verb or setting.page == self.screen.page or setting.key in self._wanted):
            named = [option for option in named if option not in PAGES]  # `Trail Map, under Apps`
        amount = self.intent.amount
        counted = [option for option in setting.options if option.split()[0] == f"{amount:g}"]
        return next(iter(named or counted), "")

    def page(self) -> str:
        found = [
            page.title
            for page in PAGES.values()
            if {name_of(page.title), name_of(page.label)} & set(self.labels)
        ]
        route = self.screen.layout.route

        def rank(title: str) -> tuple[int, bool, bool]:
            wanted = any(title in route(SETTINGS[key].page) for key in self._wanted)
            return self._context(title, ""), self._shared(title) > 2, wanted

        return max(found, key=rank, default="")

    def _likeliest(self, settings: Iterable[Setting]) -> Setting | None:
        def rank(each: Setting) -> tuple[int, ...]:
            option = self.option_of(each)
            named = self._context(each.page, name_of(option)), bool(option)
            near = each.key == self.screen.dialog, each.page == self.screen.page, self._shared(each.page) > 2
            return *named, *near, each.key in self._wanted

        ranked = sorted(settings, key=rank, reverse=True)
        return ranked[0] if ranked and (len(ranked) == 1 or rank(ranked[0]) > rank(ranked[1])) else None

    def _context(self, page: str, other_than: str) -> int:
        """How many of the labels that were said lie on the way to a page."""
        names = {name_of(name) for title in possible_route(page) for name in (title, PAGES[title].label)}
        return len(names.intersection(self.labels) - {other_than})

    def _shared(self, page: str) -> int:
        route = self.screen.layout.route
        return len(set(route(page)) & set(route(self.screen.page)))

    def _label_in_part(self) -> str:
        """`the guest network` for Maple Guest. One on the screen comes first, then one on this page."""
        said = set().union(
            *(words_of(mention.words) for mention in self.intent.mentions if not mention.ordinal)
        )
        said -= {word for name in self.names for word in words_of(name)} | {
            "option",
            "page",
            "screen",
            "text",
            "app",
        }
        if self.intent.verb not in ("type", "search", "set"):
            said |= words_of(self.intent.value)
        page = PAGES.get(self.screen.page)
        on_page = [each.label for each in page.settings] if page else []
        on_page += [
            slot.id for slot in self.screen.layout.slots.get(self.screen.page, ()) if slot.kind == "link"
        ]
        said = said - {"network"} or said
        for labels in ([each.label for each in self.live], on_page, sorted(LABELS)):
            scores = {label: len(said & words_of(label)) for label in labels}
            most = max(scores.values(), default=0)
            if most and len(best := [label for label, score in scores.items() if score == most]) == 1:
                return name_of(best[0])
        return ""

    def _beside(self) -> Control | None:
        """`the one below Camera`."""
        anchor = next((each for each in self.intent.mentions[1:] if _offset(each)), None)
        near = [each for each in self.intent.mentions if each.relation == "near"]
        if (
            len(ends := [at for at, each in enumerate(self.live) if name_of(each.label) in self.labels])
            == len(near)
            == 2
        ):
            return self.live[ends[0] + 1] if ends[1] - ends[0] == 2 else None  # `between A and B`
        if anchor is None or self.intent.act != "do":
            return None
        if (first := self.intent.mentions[0]).words == "it":
            return None  # `It is under Display` names a page.
        if not first.pronoun and (first.name in LABELS or not self.intent.verb):
            return None
        order = [
            at
            for at, each in enumerate(self.live)
            if set() < words_of(anchor.name or anchor.words) <= words_of(each.label)
        ]
        if not order:
            return None
        rest = self.live[order[0] + 1 :] if _offset(anchor) > 0 else self.live[: order[0]][::-1]
        return next((each for each in rest if each in self.pool()), None)

    def _in_order(self) -> Control | None:
        ordinal = next((mention.ordinal for mention in self.intent.mentions if mention.ordinal), 0)
        if set(self.labels) - {"wi-fi", "apps"} or (self.labels and not ordinal):
            return None
        if "bottom" in self.names:
            ordinal = -abs(ordinal) or -1
        elif "top" in self.names:
            ordinal = ordinal or 1
        pool = self.pool()
        if pool and "icon" in self.names and "row" in self.names:  # `the last icon in the top row`
            line = sorted({each.box[1] for each in pool})[-("bottom" in self.names)]
            pool, ordinal = [each for each in pool if each.box[1] == line], self.intent.mentions[0].ordinal
        return pool[ordinal - (ordinal > 0)] if 0 < abs(ordinal) <= len(pool) else None


def _offset(mention: Mention) -> int:
    after = mention.relation == "under" or "right of" in mention.words
    return 1 if after else -(mention.words.startswith("above ") or "left of" in mention.words)
