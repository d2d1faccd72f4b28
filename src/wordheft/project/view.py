"""What the user is looking at. It changes no result, and is cheap to lose."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

from wordheft.groups.hit_scope import HitScope

HOME = "keywords"
TOPS = (5, 10, 15, 20, 30, 50, 100)


@dataclass(frozen=True)
class View:
    page: str = HOME
    # By name; empty for the corpus's opening document.
    document: str = ""
    word: str = ""
    top: int = 15
    # For each page, its own controls by name, the open "tab" among them. The values are those of JSON.
    choices: dict[str, dict[str, Any]] = field(default_factory=dict)
    # The documents in which the hits of `word` are shown, if not all. It goes when the word does.
    scope: HitScope | None = None

    def __post_init__(self) -> None:
        if self.top not in TOPS:
            object.__setattr__(self, "top", View.top)

    def choice(self, page: str, name: str) -> Any:
        return self.choices.get(page, {}).get(name)

    def choosing(self, page: str, /, **choices: Any) -> View:
        """None takes a choice back."""
        merged = self.choices.get(page, {}) | choices
        kept = {name: value for name, value in merged.items() if value is not None}
        return replace(self, choices=self.choices | {page: kept})

    def looking(self, **changes: Any) -> View:
        return replace(replace(self, scope=None) if "word" in changes else self, **changes)

    def of_page(self, page: str) -> View:
        return replace(self, page=page, choices={page: self.choices.get(page, {})})

    def for_another_project(self) -> View:
        """A page's controls may hold words and names of this one."""
        tabs = {page: {"tab": own["tab"]} for page, own in self.choices.items() if "tab" in own}
        return self.looking(word="", choices=tabs | {"folds": self.choices.get("folds", {})})
