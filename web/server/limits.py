"""How much the server accepts. docs/api.md quotes these."""

from web.play.changes import WAITING_SCREENS
from web.play.photos.worker import WAITING_PHOTOS

MB = 1024 * 1024

JSON_BYTES = 256 * 1024
#: The largest photo, and room for the form around it.
PHOTO_BYTES = 80 * MB + 64 * 1024
FRAME_BYTES = 8 * MB
#: A deck file. No request but an archive is even buffered beyond this.
UPLOAD_BYTES = 128 * MB
ARCHIVE_BYTES = 4096 * MB
#: The header with which waitress marks a request whose body the disk had no room for.
BODY_LOST = "TANTEO_BODY_LOST"

#: Screens and photos that wait always leave threads free for the tally.
THREADS = WAITING_SCREENS + WAITING_PHOTOS + 8
