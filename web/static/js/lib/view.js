// What every component is built with. Values put into html`…` become text nodes, never markup.
import { h, render } from "../vendor/preact.js";
import htm from "../vendor/htm.js";

export { useEffect, useId, useLayoutEffect, useMemo, useRef, useState } from "../vendor/hooks.js";

export const html = htm.bind(h);

export const embedded = (id) => JSON.parse(document.getElementById(id).textContent);

/** The data that the server put in this page. */
export const boot = embedded("boot");

/** What this screen may do: {host, camera}. */
export const screen = embedded("screen");

export const mount = (Page) => render(h(Page), document.getElementById("app"));

export const classes = (...names) => names.filter(Boolean).join(" ");

/** Whether this person has asked for no animation. */
export const calm = matchMedia("(prefers-reduced-motion: reduce)");

export const reveal = (element) => element?.scrollIntoView({ behavior: calm.matches ? "auto" : "smooth" });

/** A submit handler that stays on the page and gets the form's fields. */
export const submitted = (handle) => (event) => {
  event.preventDefault();
  handle(Object.fromEntries(new FormData(event.currentTarget)), event.currentTarget);
};
