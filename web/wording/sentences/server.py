"""The English for the server's own refusals."""

from scorer.messages import N_, Sentence

SENTENCES: dict[str, Sentence] = {
    "host_only": N_("This can only be done on the computer that runs Tanteo."),
    "not_shared": N_("Start Tanteo with --lan to use it from another device."),
    "no_secret": N_("Scan the QR code on the host’s screen to join the table."),
    "no_secret.host": N_("Open the whole address that Tanteo printed in its terminal."),
    "foreign_host": N_("Tanteo does not answer to that host name."),
    "foreign_origin": N_("Tanteo does not accept requests from other sites."),
    "bad_json": N_("The request must be a JSON object in UTF-8."),
    "bad_json.syntax": N_("The request is not valid JSON (line {row}, column {column})."),
    "bad_json.repeated": N_("“{field}” is given twice."),
    "missing_file": N_("Send one file in the form field “{field}”."),
    "no_camera": N_("Start Tanteo with --camera to use a camera on this computer."),
    "no_photos": N_("There are no confirmed photos of this game yet. Record a round from photos first."),
    "not_found": N_("There is nothing at this address."),
    "wrong_method": N_("This address does not take {method} requests."),
    "too_large": N_("That is too large: the limit is {size}."),
    "bad_request": N_("The request could not be understood."),
    "disk_full.upload": N_("The disk is full, so nothing was saved. Free some space."),
    "internal": N_("Something went wrong inside Tanteo. Its terminal has the details."),
}
