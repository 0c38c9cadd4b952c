// The queue that carries a round's changes to the server, with the network and the clock in the test's hands.
import assert from "node:assert/strict";
import { beforeEach, mock, test } from "node:test";

const lib = (name) => new URL(`../../web/static/js/lib/${name}.js`, import.meta.url).href;

let complaints, requests, remembered;

function useMemo(make, inputs) {
  const key = JSON.stringify(inputs);
  if (remembered?.key !== key) remembered = { key, value: make() };
  return remembered.value;
}

const standIns = {
  view: { screen: {}, useMemo, useState: () => [undefined, () => {}] },
  toast: { complain: (text) => void complaints.push(text) },
  i18n: { _: (text) => text },
  names: { shortName: (name) => name },
  pictures: { shrink: async (file) => file },
  urls: { urlFor: (path) => path },
  save: { save: () => {} },
};
for (const [name, namedExports] of Object.entries(standIns)) mock.module(lib(name), { namedExports });
const { useDraftActions } = await import(lib("draft"));

const draftAt = (version) => ({ id: "d", number: 1, version, hands: [] });

/** Lets time pass, in steps short enough for whatever is due to start the next thing. */
async function pass(milliseconds = 0) {
  for (let passed = 0; passed <= milliseconds; passed += 50) {
    await new Promise(setImmediate);
    mock.timers.tick(50);
  }
  await new Promise(setImmediate);
}

globalThis.fetch = (url, { body, signal }) =>
  new Promise((resolve, reject) => {
    signal?.addEventListener("abort", reject);
    requests.push({
      action: url.split("/").at(-1),
      body: typeof body === "string" ? JSON.parse(body) : body,
      answer(content, status = 200) {
        resolve({ status, ok: status < 400, json: async () => content });
        return pass();
      },
      drop() {
        reject(new TypeError("Failed to fetch"));
        return pass();
      },
    });
  });

const pointsSent = () => requests.map(({ body }) => body.points);
const screenShowing = (version, accept = () => {}) => useDraftActions(draftAt(version), accept);

async function settled(actions) {
  const settling = actions.settle();
  await pass();
  return settling;
}

beforeEach(() => {
  [complaints, requests, remembered] = [[], [], undefined];
  mock.timers.reset();
  mock.timers.enable({ apis: ["setTimeout"] });
});

test("changes go one at a time, in the order they were made, even after a refusal", async () => {
  const actions = screenShowing(1);
  actions.send("add", { player: "Ana" });
  actions.send("closer", { player: "Luis" });
  await pass();
  assert.equal(requests.length, 1);
  await requests[0].answer({ error: "No such card." }, 400);
  assert.deepEqual(requests.map(({ action }) => action), ["add", "closer"]);
  assert.deepEqual(complaints, ["No such card."]);
});

test("only the number that the typing ends on is sent", async () => {
  const actions = screenShowing(1);
  actions.type("Ana", 2);
  await pass(50);
  actions.type("Ana", 25);
  await pass(1000);
  await requests[0].answer(draftAt(2));
  assert.deepEqual(pointsSent(), [25]);
  assert.equal(actions.unsent.size, 0);
});

test("points are sent again after a dropped or hanging connection, until they are answered", async () => {
  const actions = screenShowing(1);
  actions.type("Ana", 25);
  await pass(500);
  await requests[0].drop();
  assert.equal(actions.unsent.get("Ana").stuck, true);
  await pass(30_000);
  await requests[2].answer(draftAt(2));
  await pass(5000);
  assert.deepEqual(pointsSent(), [25, 25, 25]);
  assert.equal(actions.unsent.size, 0);
});

test("a retry never brings back points that have been typed over", async () => {
  const actions = screenShowing(1);
  actions.type("Ana", 25);
  await pass(500);
  actions.type("Ana", 7);
  await requests[0].drop();
  await pass(500);
  await requests[1].answer(draftAt(2));
  await pass(5000);
  assert.deepEqual(pointsSent(), [25, 7]);
});

test("cards given for a hand cancel its points that never arrived", async () => {
  const actions = screenShowing(1);
  actions.type("Ana", 25);
  await pass(500);
  await requests[0].drop();
  actions.send("cards", { player: "Ana", cards: ["1o"] });
  await pass();
  await requests[1].answer(draftAt(2));
  await pass(5000);
  assert.deepEqual(requests.map(({ action }) => action), ["points", "cards"]);
});

test("refused points are reported, and not sent again", async () => {
  screenShowing(1).type("Ana", 9999);
  await pass(500);
  await requests[0].answer({ error: "Too many." }, 400);
  await pass(5000);
  assert.equal(requests.length, 1);
  assert.match(complaints.join(), /Too many/);
});

test("an older state of the draft, or another draft, is never shown", () => {
  const shown = [];
  const actions = screenShowing(3, ({ version }) => shown.push(version));
  for (const arrived of [draftAt(5), draftAt(4), { ...draftAt(9), id: "other" }]) actions.take(arrived);
  assert.deepEqual(shown, [5]);
});

const ENDINGS = {
  "taken": [(request) => request.answer(draftAt(2)), draftAt(2)],
  "lost on the way": [(request) => request.drop(), undefined],
  "refused": [(request) => request.answer({ error: "Too many." }, 400), undefined],
  "taken after a change on another screen": [(request) => request.answer(draftAt(3)), undefined],
};
for (const [ending, [end, expected]] of Object.entries(ENDINGS))
  test(`Record, pressed as points are typed that are then ${ending}, ${expected ? "goes on" : "stops"}`, async () => {
    const actions = screenShowing(1);
    actions.type("Ana", 25);
    const settling = actions.settle();
    await pass();
    await end(requests[0]);
    await pass();
    assert.deepEqual(await settling, expected);
    assert.equal(complaints.length, expected ? 0 : 1);
  });

test("a round is not recorded while a photo is being read", async () => {
  const actions = screenShowing(1);
  actions.sendPhoto(new Blob(["photo"]), "Ana");
  assert.equal(await settled(actions), undefined);
  assert.equal(complaints.length, 1);
  await requests[0].answer(draftAt(2));
  assert.deepEqual(await settled(screenShowing(2)), draftAt(2));
});

test("a record whose answer is lost is asked again for the same version", async () => {
  const recording = screenShowing(4).record(draftAt(4));
  await pass();
  await requests[0].drop();
  await pass(2000);
  await requests[1].answer({ game: "recorded" });
  assert.deepEqual(await recording, { game: "recorded" });
  assert.deepEqual(requests.map(({ body }) => body.version), [4, 4]);
  assert.deepEqual(complaints, []);
});

test("a record that is never answered ends by saying that it may be in", async () => {
  const recording = screenShowing(4).record(draftAt(4));
  await pass(200_000);
  assert.equal(await recording, undefined);
  assert.match(complaints.join(), /may or may not be in/);
});
