"""The English for the server's own refusals, and for what it prints in the terminal."""

from scorer.messages import N_, Sentence

SENTENCES: dict[str, Sentence] = {
    "host_only": N_("This can only be done on the computer that runs Tanteo."),
    "not_shared": N_("Phones are shut out. Tap “Let phones join” on the computer that runs Tanteo."),
    "cannot_share": N_("Phones cannot be let in: {detail}"),
    "no_network": N_("This computer is on no network that phones can reach. Connect it to their Wi-Fi."),
    "name_on_a_phone": N_("Another phone is already {name}."),
    "name_gone": N_("Nobody with that name is in this game."),
    "no_secret": N_("Scan the QR code on the host’s screen to join the table."),
    "no_secret.host": N_("Open the whole address that Tanteo printed in its terminal."),
    "foreign_host": N_("Tanteo does not answer to that host name."),
    "foreign_origin": N_("Tanteo does not accept requests from other sites."),
    "bad_json": N_("The request must be a JSON object in UTF-8."),
    "bad_json.syntax": N_("The request is not valid JSON (line {row}, column {column})."),
    "bad_json.repeated": N_("“{field}” is given twice."),
    "missing_file": N_("Send one file in the form field “{field}”."),
    "no_camera": N_("Start Tanteo with --camera to use a camera on this computer."),
    "not_found": N_("There is nothing at this address."),
    "wrong_method": N_("This address does not take {method} requests."),
    "too_large": N_("That is too large: the limit is {size}."),
    "bad_request": N_("The request could not be understood."),
    "disk_full.upload": N_("The disk is full, so nothing was saved. Free some space."),
    "internal": N_("Something went wrong inside Tanteo. Its terminal has the details."),
    # The terminal
    "serving": N_("Tanteo is at {url}"),
    "serving.already": N_("Tanteo is already running, at {url}"),
    "serving.flags_unused": N_("It keeps its own settings. Stop it first, or give --port to start a second."),
    "serving.data": N_("Games are kept in {path}. Press Ctrl+C to stop."),
    "serving.phones": N_("Phones on the same network scan this code, or open {url}"),
    "serving.other_network": N_("On this machine’s other network: {url}"),
    "port_in_use": N_("Cannot listen on port {port}: it is in use. Choose another with --port."),
    "port_refused": N_("Cannot listen on port {port}: {detail}. Choose another with --port."),
}
