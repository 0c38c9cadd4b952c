// Back may bring a page out of the browser's memory as it was left, with the score as it was then.
// A plain script in the head, since a page may have been left before its modules ran.
addEventListener("pageshow", (event) => event.persisted && location.reload());
