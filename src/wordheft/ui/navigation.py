"""The pages, by the name of their module in `pages`. Links hold that name, so it must not change."""

PAGES = {
    "keywords": "Keywords",
    "compare": "Compare",
    "curves": "Curves",
    "groups": "Groups",
    "learn": "Learn",
    "word": "Word",
    "documents": "Documents",
    "tune": "Tune",
    "corpus": "Corpus",
    "share": "Save and share",
}
MAIN_PAGES = ("keywords", "compare", "curves", "groups", "learn")
