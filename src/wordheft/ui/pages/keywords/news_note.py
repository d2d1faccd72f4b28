"""What a pull or an experiment has to say. It stands above the list, in place of the usual note."""

from wordheft.project.session import Session


def announce(session: Session, sentence: str) -> None:
    session.remember("news", (_looked_at(session), sentence))


def announced(session: Session) -> str:
    """For as long as the project, the open document and its top are the same."""
    looked_at, sentence = session.remembered("news") or (None, "")
    return sentence if looked_at == _looked_at(session) else ""


def _looked_at(session: Session) -> tuple[int, int]:
    return session.document, session.view.top
