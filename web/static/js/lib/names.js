// Players' names made shorter, in ways that still tell them from everyone else's at the table.
const segmenter = Intl.Segmenter && new Intl.Segmenter();

/** What a reader takes for single characters: an emoji is one, however many code points make it. */
const letters = (text) => (segmenter ? [...segmenter.segment(text)].map(({ segment }) => segment) : [...text]);

const folded = (text) => text.normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

/** For an avatar. "Player 1" and "Player 2" are told apart by their numbers. */
export const initial = (name) => / (\d)$/.exec(name)?.[1] ?? letters(name)[0].toUpperCase();

/** The "de los" of "María de los Ángeles" names nobody. */
const particle = (word) => /^(de|del|el|la|las|los|y|and|of|the|van|von)$/i.test(word);

/** The starts of a text, longest first, that leave out at least `dropped` letters. */
function starts(text, dropped, shortest) {
  const all = letters(text);
  return all.map((_letter, cut) => all.slice(0, all.length - cut)).slice(dropped)
    .filter((start) => start.length >= shortest && start.at(-1) !== " ").map((start) => start.join(""));
}

/** Every way to shorten a name, the most natural first. */
function abbreviations(name) {
  // An emoji beside a name is an ornament. It is kept only where nothing else tells two names apart.
  const spelt = name.split(" ").filter((word) => /[\p{L}\p{Nd}]/u.test(word));
  const words = spelt.length ? spelt : name.split(" ");
  const [first, ...others] = words;
  const later = others.filter((word) => !particle(word));
  const head = (word) => letters(word)[0];
  const dotted = (word) => (/\p{L}/u.test(head(word)) ? `${head(word)}.` : head(word));
  const cut = (text, shortest) => starts(text, 1, shortest).map((start) => `${start}…`);
  const ending = (count) => starts(name, count + 1, 1).map((start) => `${start}…${letters(name).slice(-count).join("")}`);
  return [
    ...(words.join(" ") === name ? [] : [words.join(" ")]),
    ...others.map((_word, dropped) => words.slice(0, -1 - dropped)).filter((kept, index) =>
      index === others.length - 1 || !particle(kept.at(-1))).map((kept) => kept.join(" ")),
    ...later.map((word) => `${dotted(first)} ${word}`),
    ...later.map((word) => `${first} ${dotted(word)}`),
    ...cut(first, 3),
    ...later,
    ...later.flatMap((word) => cut(word, 3)),
    ...[1, 2].flatMap(ending),
    ...cut(first, 2),
    ...(name.startsWith(first) ? [] : cut(name, 1)),
    [first, ...later].map(head).join(""),
    head(first),
  ];
}

const known = new Map();

/** The name, then those of its abbreviations that could stand for nobody else `among` these. */
export function shortForms(name, among) {
  const key = JSON.stringify([name, among]);
  if (!known.has(key)) {
    const others = among.filter((other) => other !== name);
    const theirs = new Set(others.flatMap((other) => [other, ...abbreviations(other)]).map(folded));
    const seat = String(among.indexOf(name) + 1);
    const forms = [...abbreviations(name), letters(name)[0] + seat, seat];
    known.set(key, [name, ...forms.filter((form) => !theirs.has(folded(form)))]);
  }
  return known.get(key);
}

function firstThat(fits, name, among) {
  const forms = shortForms(name, among);
  return forms.find(fits) ?? forms.at(-1);
}

/** In at `most` so many letters. */
export const shortName = (name, among, most) => firstThat((form) => letters(form).length <= most, name, among);

const ruler = document.createElement("canvas").getContext("2d");

/** In `room` pixels, when written in this CSS `font`. */
export function nameWithin(name, among, font, room) {
  ruler.font = font;
  return firstThat((form) => ruler.measureText(form).width <= room, name, among);
}
