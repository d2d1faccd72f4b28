import pytest
from counting.counted import counts_of

from wordheft.counting import LANGUAGES, has_stemmer, stop_list
from wordheft.counting.rules import fold, tidy

SAMPLES = {
    "en": "The Bank of England met. Rates rose. Prices fell.",
    "de": "Der Hafen ist alt. Die Fähre kommt spät. Möwen kreisen.",
    "fr": "Le port est vieux. Le bac arrive tard. Les mouettes crient.",
    "es": "El puerto es viejo. El barco llega tarde. Las gaviotas gritan.",
    "it": "Il porto è vecchio. La nave arriva tardi. I gabbiani gridano nel cielo.",
    "pt": "O porto é velho. O barco chega tarde. As gaivotas gritam no céu.",
    "nl": "De haven is oud. Het veer komt laat. De meeuwen schreeuwen.",
    "sv": "Hamnen är gammal. Färjan kommer sent och vi går. Det är allt.",
    "ru": "Порт очень старый. Паром пришёл поздно, и мы ушли. Это всё.",
    "tr": "Bu liman çok eski. Vapur geç geldi ve gitti. Martılar için bir yer var.",
    "ar": "الميناء قديم. وصلت السفينة إلى الميناء في الليل. هذا كل شيء.",
    "hi": "बंदरगाह पुराना है। नाव देर से आती है। पक्षी आकाश में हैं।",
    "zh": "港口很旧。渡轮来晚了。海鸥在飞。",
    "ja": "港は古い。船が遅れて来た。鳥が飛んでいる。",
    "ko": "항구는 오래되었다. 배가 늦게 왔다. 새가 난다.",
    "th": "ท่าเรือเก่า เรือมาช้า นกบินอยู่บนฟ้า",
}


@pytest.mark.parametrize("code", SAMPLES)
def test_three_short_sentences_tell_the_language(code):
    assert counts_of(SAMPLES[code]).language == code
    assert len(stop_list(code)) > 100


@pytest.mark.parametrize(
    "text",
    [
        "apple banana cherry",
        "die cast metal",
        "a b c a b xx",
        "Bandari ni ya zamani. Meli imechelewa sana leo.",
    ],
)
def test_thin_evidence_tells_no_language(text):
    counts = counts_of(text)
    assert (counts.language, counts.stop_list) == (None, frozenset())
    assert "could not be told" in counts.notes[0]


def test_a_chosen_language_wins_over_the_detected_one():
    counts = counts_of(SAMPLES["en"], language="de")
    assert (counts.language, counts.detected_language, counts.notes) == ("de", "en", ())
    assert "the" in counts.terms


def test_a_missing_stemmer_or_list_is_noted():
    assert [has_stemmer(code) for code in ("de", "zh")] == [True, False]
    assert "no stemmer for Chinese" in counts_of(SAMPLES["zh"], stem=True).notes[0]
    assert "no stop list for Tamil" in counts_of("தமிழ் மொழி").notes[0]


@pytest.mark.parametrize(
    ("code", "function_words", "content_words"),
    [
        ("en", "will would whereas upon don't", "research system world work time"),
        ("de", "haben dass würde", "jahr recht mensch"),
        ("fr", "de être leurs", "état travail"),
        ("es", "de según están", "trabajo estado"),
        ("ru", "это который", "человек жизнь"),
        ("tr", "şey nasıl", "insan"),
    ],
)
def test_stop_lists_hold_function_words_only(code, function_words, content_words):
    assert stop_list(code) & {*function_words.split(), *content_words.split()} == set(function_words.split())


@pytest.mark.parametrize("code", LANGUAGES)
def test_every_language_has_a_tidy_list_or_a_stemmer(code):
    assert stop_list(code) or has_stemmer(code)
    assert all(word == fold(tidy(word)) for word in stop_list(code))
