"""Short ways to count a few texts."""

from hypothesis import strategies as st

from wordheft.corpus.corpus import Corpus
from wordheft.references.named_references import count


def counts_of(*texts, **options):
    return count(Corpus.from_texts(texts), **options)


def row(counts, document=0):
    found = counts.matrix[document]
    return {counts.terms[term]: times for term, times in zip(found.indices, found.data.tolist(), strict=True)}


def terms_of(text, stop_words="none", **options):
    return row(counts_of(text, stop_words=stop_words, **options))


# Random characters seldom meet the rules, so these are mixed in.
_TRICKY = [
    *"  \n\n\r\t-'’.,:*_/@&\xad\x1e\x1f\xa0\u2010\ufffe\u200c\u200d\u0308\u0301。，“(ΣİıI1é",
    *["-\n", "- \r\n  ", "und", "innen", "Tier", "ferry", "the", "'s", "l'", "3.5", "ﬁ", "www.", "a@b.org"],
    *["=", ")", "–", "--", "U.S", "C", "#", "++", "NET", ".js", ".com", "bit.ly/"],
    *["https://", "中文", "学习", "ภาษาไทย", "がっこう", "한글", "हिन्दी", "ΟΔΟΣ", "𝐀", "𠮷"],
    *["ёлка", "елка", "οδός", "צה", "ל", '"', "״", "\u064e", "کی"],
]
any_text = st.lists(st.sampled_from(_TRICKY) | st.text(max_size=3), max_size=40).map("".join)
# The last text is a sure word, since a corpus without one is refused.
any_texts = st.lists(any_text.filter(str.strip), max_size=4).map(lambda texts: [*texts, "harbour"])
