// Saving a file. An iPhone's home-screen app shows a download with no way back, so there it is shared instead.
import { _ } from "./i18n.js";
import { complain, tell } from "./toast.js";

const TIME_TO_SAVE = 600_000;

/** @param {File} file */
export function save(file) {
  if ("standalone" in navigator && navigator.standalone) return share(file);
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), TIME_TO_SAVE);
}

/** @param {File} file */
function share(file) {
  const files = [file];
  // Browsers share files only over HTTPS.
  if (!navigator.canShare?.({ files }))
    return complain(_("Files cannot be saved from the home screen’s icon. Open Tanteo in Safari, or on the computer."));
  navigator.share({ files }).catch(({ name }) => {
    // The tap that asked for the file has expired while the file was being made.
    if (name === "NotAllowedError") tell(_("The file is ready."), { label: _("Save"), run: () => share(file) });
  });
}
