"""A server without its pages, and what its data folder holds."""

from contextlib import suppress

from wordheft.files.sources import Upload
from wordheft.progress import silent
from wordheft.project import adding_files, opening
from wordheft.project.data_folder import DataFolder
from wordheft.project.project_files import ReferenceFile
from wordheft.project.recent_projects import RecentProjects
from wordheft.project.session import Session
from wordheft.project.store import Store

BROWSER = "s3cr3t"
TEXTS = {"a.txt": "ferry ferry tide", "b.txt": "orchard tide", "c.txt": "frost dawn"}
REFERENCE = ReferenceFile("rare.csv", b"term,df,N\nferry,2,50\ntide,40,50\n")


class Server(RecentProjects):
    """Two on one path are two running wordhefts, or one before a restart and one after it."""

    def __init__(self, path):
        super().__init__(Store(), path and DataFolder(path))

    def tab(self, texts=None, browser=BROWSER):
        self.store.keep(session := Session(browser))
        if texts:
            add(session, texts)
        self.save_changes()
        return session

    def open(self, id=None):
        session = self.tab()
        opening.open_kept(
            session, self.find(BROWSER, id or next(iter(self.summaries(BROWSER))), silent), silent
        )
        return session

    def change(self, session, update):
        session.apply("change it", update(session.project), silent)
        self.save_changes()

    def hide(self, session, word):
        self.change(session, lambda project: project.hiding(word))

    def hidden_words(self):
        return sorted(self.open(id).listing.hidden for id in self.summaries(BROWSER))


def add(session, texts, **options):
    uploads = [Upload(name, text.encode() if isinstance(text, str) else text) for name, text in texts.items()]
    adding_files.add_files(session, uploads, silent, **options)


def on_disk(folder):
    while True:
        # A running app may rename or delete a file between the listing and the reading.
        with suppress(FileNotFoundError):
            return b" ".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())
