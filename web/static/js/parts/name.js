// A player's name in whatever room there is: whole if it fits, and otherwise shorter but still distinct.
import { nameWithin, shortForms } from "../lib/names.js";
import { html, useLayoutEffect, useRef, useState } from "../lib/view.js";

function fitting(name, among, box) {
  const { fontStyle, fontWeight, fontSize, fontFamily, width } = getComputedStyle(box);
  return nameWithin(name, among, `${fontStyle} ${fontWeight} ${fontSize} ${fontFamily}`, parseFloat(width) + 0.5);
}

/** `among` are the names at the table. The box asks for the whole name's width, whichever form it shows. */
export function Name({ name, among }) {
  const box = useRef();
  const [short, setShort] = useState(null);
  const forms = shortForms(name, among);
  useLayoutEffect(() => {
    const fit = () => setShort(box.current.offsetHeight ? fitting(name, among, box.current) : null);
    const watcher = new ResizeObserver(fit);
    watcher.observe(box.current);
    document.fonts.addEventListener("loadingdone", fit);
    return () => {
      watcher.disconnect();
      document.fonts.removeEventListener("loadingdone", fit);
    };
  }, [forms]);
  const whole = short === name || !forms.includes(short);
  return html`<span class="short-name" ref=${box} data-name=${name} title=${whole ? undefined : name}>${whole ? name
    : html`<span aria-hidden="true">${short}</span><span class="unseen">${name}</span>`}</span>`;
}
