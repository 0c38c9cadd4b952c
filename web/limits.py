"""How much the server accepts. docs/api.md quotes these."""

MB = 1024 * 1024

JSON_BYTES = 256 * 1024
#: The largest photo, and room for the form around it.
PHOTO_BYTES = 40 * MB + 64 * 1024
FRAME_BYTES = 8 * MB
#: A deck file. No request but an archive is even buffered beyond this.
UPLOAD_BYTES = 128 * MB
ARCHIVE_BYTES = 4096 * MB

#: Screens that wait on a thread for the next change. Further ones ask again and again instead.
WAITING_SCREENS = 24
#: Photos that may be read or waiting to be read.
WAITING_PHOTOS = 16
#: Both kinds of waiting together always leave threads free for the tally.
THREADS = WAITING_SCREENS + WAITING_PHOTOS + 8
