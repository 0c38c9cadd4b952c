// Everything on the page that is cut off, or wider than its place. `whole`: it must not scroll downwards either.
// `text` is the size that the browser's text was set to.
async ({ whole, text }) => {
  // Layout is all that counts, and painting it would take most of the time.
  if (!document.adoptedStyleSheets.length)
    document.adoptedStyleSheets = [await new CSSStyleSheet().replace("body, dialog, ::backdrop { opacity: 0 }")];
  await document.fonts.ready;
  // A resize is observed in one frame and drawn in the next, which may resize something else.
  for (let frames = 0; frames < 3; frames += 1) await new Promise(requestAnimationFrame);

  const faults = new Set();
  const page = document.documentElement;
  if (getComputedStyle(page).fontSize !== `${text}px`) faults.add("the text is not at the size asked for");
  const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const where = (element) => (element.classList.length || !element.parentElement
    ? [element.localName, ...element.classList].join(".") : `${where(element.parentElement)} > ${element.localName}`);
  if (page.scrollWidth > page.clientWidth) faults.add("the page is wider than the screen");
  if (whole && page.scrollHeight > page.clientHeight) faults.add("the page is taller than the screen");

  const BOXES = "button, .button, td, th, .short-name, .plaque, .panel, .notice, .tag, .toast, .chart";
  const limits = new Map([[page, [{ element: page, box: new DOMRect(0, 0, page.clientWidth, innerHeight), cuts: whole }]]]);
  /** The boxes that an element's content has to stay inside, or null if it is for screen readers only. */
  function limitsOf(element) {
    if (!limits.has(element)) {
      const style = getComputedStyle(element);
      const above = limitsOf(style.position === "fixed" ? page : element.parentElement);
      const bounds = style.overflowX !== "visible" || element.matches(BOXES);
      const own = bounds && element !== document.body && style.display !== "inline"
        ? [{ element, box: element.getBoundingClientRect(), cuts: style.overflowY === "hidden" }] : [];
      limits.set(element, above && style.clipPath !== "inset(50%)" ? [...above, ...own] : null);
    }
    return limits.get(element);
  }
  function check(element, boxes, what) {
    // A font's box is taller than its letters.
    const outside = (box, limit) => box.left < limit.box.left - 1 || box.right > limit.box.right + 1 || (limit.cuts &&
      (box.top < limit.box.top - box.height / 4 || box.bottom > limit.box.bottom + box.height / 4));
    const limit = limitsOf(element).findLast((each) => [...boxes].some((box) => outside(box, each)));
    if (limit) faults.add(`${what} goes outside ${limit.element === page ? "the screen" : where(limit.element)}`);
  }
  const shown = (element) => element.checkVisibility({ visibilityProperty: true }) && limitsOf(element);

  const range = document.createRange();
  for (const texts = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT); texts.nextNode();) {
    const { parentElement: element, data: words } = texts.currentNode;
    if (!words.trim() || element.closest("svg.card, .card-tag, .photo, .sprite, option") || !shown(element)) continue;
    // Spaces at the end of a line hang outside it.
    range.setStart(texts.currentNode, words.search(/\S/));
    range.setEnd(texts.currentNode, words.trimEnd().length);
    check(element, range.getClientRects(), `the text of ${where(element)}`);
    for (const { 0: digits, index } of words.matchAll(/[−+]?\b\d+\b/g)) {
      range.setStart(texts.currentNode, index);
      range.setEnd(texts.currentNode, index + digits.length);
      if (range.getClientRects().length > 1) faults.add(`a number in ${where(element)} is broken over two lines`);
    }
  }
  for (const element of scope.querySelectorAll("button, input, select, svg.card, .die, .qr")) {
    if (!shown(element)) continue;
    check(element.parentElement, [element.getBoundingClientRect()], where(element));
    if (/^-?\d+$/.test(element.value) && element.matches("input") && element.scrollWidth > element.clientWidth + 1)
      faults.add(`the number ${element.value} is cut off in its field`);
  }

  const meanings = new Map();
  for (const element of scope.querySelectorAll(".short-name")) {
    const [seen, { name }] = [element.firstChild.textContent, element.dataset];
    // In a list of games, names need only differ within each game.
    const key = JSON.stringify([element.closest(".game-link")?.href, seen]);
    if ((meanings.get(key) ?? name) !== name) faults.add(`“${seen}” stands for two players`);
    meanings.set(key, name);
  }
  return [...faults];
}
