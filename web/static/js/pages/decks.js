// The decks that Tanteo has been taught, and each lesson in them.
import { attempt, download, form, get, post } from "../lib/api.js";
import { gameTitle, lastGame } from "../lib/games.js";
import { _, ngettext } from "../lib/i18n.js";
import { tell } from "../lib/toast.js";
import { boot, html, mount, screen, submitted, useState } from "../lib/view.js";
import { cardName, CardTag } from "../parts/card.js";
import { Button, Field, FileButton, GameChoice, PhotoButtons } from "../parts/controls.js";
import { ConfirmButton, Dialog } from "../parts/dialog.js";
import { useTeaching } from "../parts/teach.js";

const SHOWN_AT_ONCE = 16;

function Lesson({ lesson, forget }) {
  const card = cardName(lesson.card);
  return html`<li class="lesson">
    <img src=${lesson.url} alt=${card} width="160" height="248" loading="lazy" />
    <span class="card-key"><${CardTag} card=${lesson.card} /></span>
    ${lesson.source === "correction" && html`<small>${_("corrected")}</small>`}
    ${screen.host && html`<${ConfirmButton} kind="quiet" icon="trash"
      label=${_("Forget this picture of the {card}", { card })}
      question=${_("Forget this lesson?")}
        detail=${_("This picture will no longer be read as the {card}.", { card })}
      verb=${_("Forget")} onConfirm=${() => forget(lesson.id)} />`}
  </li>`;
}

const Missing = ({ cards }) =>
  html`<details open=${cards.length <= SHOWN_AT_ONCE}>
    <summary>${ngettext("{count} card is not taught yet.", "{count} cards are not taught yet.", cards.length)}</summary>
    <ul class="lessons missing">${cards.map((card) => html`<li key=${card} title=${cardName(card)}>
      <${CardTag} card=${card} /><span class="unseen">${cardName(card)}</span></li>`)}</ul>
  </details>`;

const NameDialog = ({ title, name, verb, onName, onClose, children }) =>
  html`<${Dialog} title=${title} onClose=${onClose}>${children}
    <form class="row ends" onSubmit=${submitted(({ to }) => onName(to))}>
      <${Field} name="to" label=${_("Name")} defaultValue=${name} maxlength="60" required autofocus />
      <${Button} type="submit" kind="primary">${verb}<//></form><//>`;

function Deck({ deck, look, change }) {
  const { name, lessons, missing } = deck;
  const [renaming, setRenaming] = useState(false);
  const rename = async (to) => (await change("rename", { name, to })) && setRenaming(false);
  return html`<section class="panel stack" data-deck=${name}>
    <div class="row"><h2>${name}</h2><span class="tag">${gameTitle(deck.game)}</span></div>
    <div class="row">
      <${PhotoButtons} onFile=${(file) => look(deck, file)}>${_("Teach more cards")}<//>
    </div>
    <div class="row">
      <${Button} icon="download" onClick=${() => attempt(download(`/ui/decks/export?name=${encodeURIComponent(name)}`))}>
        ${_("Export")}<//>
      <${Button} icon="edit" label=${_("Rename {name}", deck)} onClick=${() => setRenaming(true)} />
      ${screen.host && html`<${ConfirmButton} icon="trash" label=${_("Delete {name}", deck)}
        question=${_("Delete this deck?")}
        detail=${_("All that it was taught is deleted for good.")} verb=${_("Delete")}
          onConfirm=${() => change("delete", { name })} />`}
    </div>
    ${missing.length > 0 && html`<${Missing} cards=${missing} />`}
    ${lessons.length > 0 && html`<details open=${lessons.length <= SHOWN_AT_ONCE}>
      <summary>${ngettext("{count} lesson", "{count} lessons", lessons.length)}</summary>
      <ul class="lessons">${lessons.map((lesson) => html`<${Lesson} key=${lesson.id} lesson=${lesson}
        forget=${(id) => change("forget", { name, lesson: id })} />`)}</ul>
    </details>`}
    ${renaming && html`<${NameDialog} title=${_("Rename {name}", deck)} name=${name} verb=${_("Save")}
      onName=${rename} onClose=${() => setRenaming(false)} />`}
  </section>`;
}

function Decks() {
  const [decks, setDecks] = useState(boot.decks);
  const [game, setGame] = useState(lastGame);
  const [name, setName] = useState("");
  const [clashing, setClashing] = useState(null);
  const suggested = _("Our {game} deck", { game: gameTitle(game).replace("!", "") });
  const namesake = decks.find((deck) => deck.name.toLowerCase() === (name.trim() || suggested).toLowerCase());

  async function refresh() {
    const fresh = await attempt(get("/ui/decks"));
    if (fresh) setDecks(fresh.decks);
    return true;
  }
  const change = async (action, body) => (await attempt(post(`/ui/decks/${action}`, body))) !== undefined &&
    refresh();
  async function bringIn(file, as) {
    const answer = await attempt(post("/ui/decks/import", form({ file, name: as })).catch((error) => {
      if (error.body?.code !== "deck_exists" || as) throw error;
      setClashing({ file, why: error.message });
    }));
    if (!answer) return;
    const { imported } = answer;
    setDecks(answer.decks);
    setClashing(null);
    setTimeout(() => tell(ngettext("Imported “{name}”, with {count} lesson.", "Imported “{name}”, with {count} lessons.",
      imported.lessons.length, { name: imported.name })));
  }
  const [look, teaching] = useTeaching(async (deck, count) => {
    await refresh();
    // A deck takes a few photos, so the next one is for the same deck.
    setName(deck.name);
    setGame(deck.game);
    setTimeout(() => tell(ngettext("Learnt {count} card.", "Learnt {count} cards.", count)));
  });

  return html`<div class="page narrow">
    <div class="row apart"><h1>${_("Decks")}</h1>
      ${screen.host && html`<${FileButton} icon="upload" accept=""
        onFile=${bringIn}>${_("Import a deck")}<//>`}</div>
    <section class="panel stack">
      <h2>${_("Teach a deck")}</h2>
      <p>${_("If Tanteo misreads your cards, show them to it. Lay them face up in rows, not touching, and take a photo from above. A Spanish deck takes a few photos.")}</p>
      <${GameChoice} value=${game} onChoose=${setGame} />
      <${Field} label=${_("Name of the deck")} placeholder=${suggested} maxlength="60" value=${name}
        hint=${namesake && (namesake.game === game ? _("You have a deck with this name. The cards are added to it.")
          : _("The deck with that name is for the other game."))}
        onInput=${({ target }) => setName(target.value)} />
      <${PhotoButtons} kind="primary large"
        onFile=${(file) => look({ name: name.trim() || suggested, game }, file)}>${_("Photo of the cards")}<//>
    </section>
    ${decks.map((deck) => html`<${Deck} key=${deck.name} deck=${deck} look=${look} change=${change} />`)}
    ${teaching}
    ${clashing && html`<${NameDialog} title=${_("Import it under another name")} verb=${_("Import")}
      onName=${(to) => bringIn(clashing.file, to)} onClose=${() => setClashing(null)}><p>${clashing.why}</p><//>`}
  </div>`;
}

mount(Decks);
