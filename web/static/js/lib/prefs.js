// Choices that this browser remembers. Where storage is blocked they last until the page closes.
import { useState } from "./view.js";

export function recall(key, fallback, store = "localStorage") {
  try {
    return JSON.parse(window[store].getItem(`tanteo.${key}`)) ?? fallback;
  } catch {
    return fallback;
  }
}

export function remember(key, value, store = "localStorage") {
  try {
    window[store].setItem(`tanteo.${key}`, JSON.stringify(value));
  } catch {
    // Blocked or full: the choice still holds on this page.
  }
}

export function useRemembered(key, fallback, store) {
  const [value, setValue] = useState(() => recall(key, fallback, store));
  const change = (next) => {
    remember(key, next, store);
    setValue(next);
  };
  return [value, change];
}
