// Short messages over the page, which screen readers speak too.
let timer;

function show(text, kind, seconds, action) {
  // An open dialog covers the page and makes it inert, so the message goes inside it.
  const place = [...document.querySelectorAll("dialog[open] > .toasts")].at(-1) ?? document.getElementById("toasts");
  const toast = document.createElement("p");
  toast.className = `toast ${kind}`;
  if (kind === "error") toast.setAttribute("role", "alert");
  toast.append(text);
  if (action) {
    const button = document.createElement("button");
    button.textContent = action.label;
    button.addEventListener("click", action.run);
    toast.append(button);
  }
  toast.addEventListener("click", dismiss);
  dismiss();
  place.append(toast);
  timer = setTimeout(dismiss, seconds * 1000);
}

export function dismiss() {
  clearTimeout(timer);
  for (const toast of document.querySelectorAll(".toast")) toast.remove();
}

/** `action` is an optional {label, run}, such as an undo. */
export const tell = (text, action) => show(text, "news", action ? 8 : 5, action);

export const complain = (text) => show(text, "error", 12);
