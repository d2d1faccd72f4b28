"""The pages, by the name of their module in `pages`. Addresses hold that name, so it must not change."""

IN_THE_BAR = {
    "keywords": "Keywords",
    "compare": "Rank shifts",
    "curves": "Curves",
    "groups": "Groups",
    "tune": "Tune",
    "corpus": "Corpus",
    "learn": "Learn",
    "share": "Share",
}
# A word's explanation opens from any word.
PAGES = IN_THE_BAR | {"word": "Word"}
# Addresses of earlier releases, with the page and the tab that they open now.
MOVED = {"documents": ("corpus", "matrix")}
