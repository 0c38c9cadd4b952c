"""The app as a computer runs it: with threads, a lock on its data folder, a camera, and phones around it."""

from pathlib import Path

from flask import Flask

from scorer.ledger import Ledger
from vision.decks.store import DeckStore
from vision.recogniser import Recogniser
from vision.weights_folder import WEIGHTS
from web.play.changes import Changes
from web.play.photos.worker import ThreadWorker
from web.play.service import Play
from web.server import access
from web.server.flask_app import build_app
from web.server.folder_lock import FolderLock
from web.server.phones import Phones
from web.server.routes.phones import blueprint as phone_routes
from web.server.services import Services


def create_app(
    data_dir: Path,
    *,
    lan: bool = False,
    camera: str | None = None,
    weights: Path = WEIGHTS,
    recogniser: Recogniser | None = None,
) -> Flask:
    """Photos are read by `recogniser`, or else by the models in the folder `weights`."""
    folder = Path(data_dir).absolute()
    # First, so that a camera that is named wrongly leaves no data folder behind.
    source = None
    if camera is not None:
        from vision.live.camera import Camera  # It loads OpenCV.

        source = Camera(camera)
    worker = ThreadWorker(recogniser or Recogniser(weights))
    play = Play(Ledger(folder), DeckStore(folder), worker, FolderLock(folder / "play.lock"), Changes())
    phones = Phones(folder, play)
    if lan:
        phones.let_in()
    app = build_app(Services(play, source, phones))
    access.install(app)
    app.register_blueprint(phone_routes)
    return app
