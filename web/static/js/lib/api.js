// Calls to the server, by paths from Tanteo's own root. A failure is a Refusal whose message is ready to show.
import { _ } from "./i18n.js";
import { save } from "./save.js";
import { complain } from "./toast.js";
import { urlFor } from "./urls.js";
import { screen } from "./view.js";

export class Refusal extends Error {
  constructor(message, status = 0, body = {}) {
    super(message);
    this.status = status;
    this.body = body;
  }
}

function unanswered() {
  throw new Refusal(screen.host ? _("Tanteo is not answering. Check that it is running.")
    : _("Tanteo is not answering. If it was restarted, tap “Let phones join” on the computer. Otherwise check the Wi-Fi."));
}

const call = (url, options) => fetch(urlFor(url), options).then(answerIn, unanswered);

async function answerIn(response) {
  if (response.status === 204) return null;
  const body = await response.json().catch(() => null);
  if (response.ok) return body ?? unanswered(); // The connection broke part of the way through the answer.
  const fallback =
    response.status === 413
      ? _("That file is too large.")
      : _("Tanteo could not do that (error {status}).", { status: response.status });
  throw new Refusal(body?.error ?? fallback, response.status, body ?? {});
}

export const get = (url, signal) => call(url, { signal, cache: "no-store" });

export const remove = (url) => call(url, { method: "DELETE" });

/** With `patience`, in milliseconds, a call that hangs for so long counts as unanswered. */
export function post(url, body = {}, patience = 0) {
  if (body instanceof FormData || body instanceof Blob) return call(url, { method: "POST", body });
  const [headers, request] = [{ "Content-Type": "application/json" }, new AbortController()];
  const timer = patience && setTimeout(() => request.abort(), patience);
  return call(url, { method: "POST", headers, body: JSON.stringify(body), signal: request.signal })
    .finally(() => clearTimeout(timer));
}

/** Save a file, and give the server's warning about it. A plain link would show a refusal as raw JSON. */
export async function download(url) {
  const response = await fetch(urlFor(url)).catch(unanswered);
  if (!response.ok) return answerIn(response);
  const blob = await response.blob().catch(unanswered);
  const [, name] = /filename="?([^";]+)/.exec(response.headers.get("Content-Disposition"));
  save(new File([blob], name, { type: blob.type }));
  return decodeURIComponent(response.headers.get("Tanteo-Warning") ?? "");
}

export function form(fields) {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value != null) data.append(name, value);
  return data;
}

/** Wait for a call and show its refusal, if any. Gives the answer, or undefined. */
export async function attempt(promise) {
  try {
    return await promise;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    complain(error.message);
    return undefined;
  }
}

export const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));
