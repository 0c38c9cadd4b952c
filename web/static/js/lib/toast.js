// Short messages over the page, which screen readers speak too.
let timer;

/** A message sits at the top of the screen, or at the foot if it hides less of the page's fields there. */
function keepClear() {
  const toast = document.querySelector(".toast");
  if (!toast) return;
  const place = toast.parentNode;
  const hidden = (low) => {
    place.classList.toggle("low", low);
    const { top, bottom } = place.getBoundingClientRect();
    const under = [...place.parentNode.querySelectorAll("input")].filter((field) => {
      const box = field.getBoundingClientRect();
      return box.height > 0 && box.top < bottom && box.bottom > top;
    });
    return under.includes(document.activeElement) ? Infinity : under.length;
  };
  place.classList.toggle("low", hidden(true) < hidden(false));
}

for (const event of ["scroll", "focusin"]) addEventListener(event, keepClear, { capture: true, passive: true });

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
  keepClear();
  timer = setTimeout(dismiss, seconds * 1000);
}

export function dismiss() {
  clearTimeout(timer);
  for (const toast of document.querySelectorAll(".toast")) toast.remove();
}

/** `action` is an optional {label, run}, such as an undo. */
export const tell = (text, action) => show(text, "news", action ? 8 : 5, action);

export const complain = (text) => show(text, "error", 12);
