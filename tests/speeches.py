"""Texts that open with a greeting, and the same texts under a title."""

SUBJECTS = {"a.txt": "night ferry", "b.txt": "flood wall", "c.txt": "apple orchard"}
_GUESTS = {"a.txt": "Bishop Okoro", "b.txt": "Captain Marsh", "c.txt": "Doctor Lund"}
_FILLER = "It is as it was, and so it will be for all of us. " * 12


def _body(subject):
    return f"{_FILLER}We need the {subject} now. {_FILLER}"


SPEECHES = {
    name: f"{_GUESTS[name]}, thank you. {_FILLER * 6}{_body(subject)}Where is the {subject}?"
    for name, subject in SUBJECTS.items()
}
PAPERS = {f"paper-{name}": f"The {subject}\n\n{_body(subject)}" for name, subject in SUBJECTS.items()}
