// Phones, saved house rules, and taking everything in and out.
import { attempt, download, form, post } from "../lib/api.js";
import { gameNames, GAMES, gameTitle } from "../lib/games.js";
import { _ } from "../lib/i18n.js";
import { boot, html, mount, screen, useState } from "../lib/view.js";
import { Button, FileButton, Note } from "../parts/controls.js";
import { ConfirmButton } from "../parts/dialog.js";
import { Phones } from "../parts/phones.js";
import { RulesDialog } from "../parts/rules.js";

const withPresets = gameNames.filter((game) => GAMES[game].presets.length);

function HouseRules({ setup, setSetup }) {
  const [editing, setEditing] = useState(null);
  const forget = async (name) => setSetup((await attempt(post("/ui/house-rules/delete", { name }))) ?? setup);
  const saved = (_rules, fresh) => {
    setSetup(fresh);
    setEditing(null);
  };
  return html`<section class="panel stack tight"><h2>${_("House rules")}</h2>
    ${setup.house_rules.map(({ name, game, rules }) =>
      html`<div class="row" key=${name}><b class="grow">${name}</b>
      <${Button} icon="edit" label=${_("Edit {name}", { name })} onClick=${() => setEditing({ name, game, rules })} />
      ${screen.host && html`<${ConfirmButton} icon="trash" label=${_("Delete {name}", { name })}
        question=${_("Delete these house rules?")}
        detail=${_("Games that use them are not changed.")} verb=${_("Delete")}
          onConfirm=${() => forget(name)} />`}</div>`)}
    <div class="row">${withPresets.map((game) =>
      html`<${Button} icon="plus" onClick=${() => setEditing({ game, rules: GAMES[game].rules })}>
        ${_("New house rules")}${withPresets.length > 1 && ` (${gameTitle(game)})`}<//>`)}</div>
    ${editing && html`<${RulesDialog} mustName setup=${setup} ...${editing} onUse=${saved}
      onClose=${() => setEditing(null)} />`}
  </section>`;
}

function Archive({ setSetup }) {
  const [report, setReport] = useState(null);
  const [warning, setWarning] = useState(null);
  const save = async (url) => setWarning(await attempt(download(url)));
  async function restore(file) {
    const answer = await attempt(post("/ui/archive", form({ file })));
    setReport(answer?.text);
    setWarning(answer?.warning);
    if (answer) setSetup(answer.setup);
  }
  return html`<section class="panel stack"><h2>${_("Your data")}</h2>
    <p>${_("One archive holds every game, photo, deck and house rule. Importing adds to what is here and overwrites nothing.")}</p>
    <div class="row">
      <${Button} icon="download" onClick=${() => save("/ui/archive")}>${_("Export everything")}<//>
      ${screen.host && html`<${FileButton} icon="upload" accept="" onFile=${restore}>${_("Import an archive")}<//>`}
    </div>
    <div role="status" class="stack tight">
      ${warning && html`<${Note} kind="warning">${warning}<//>`}${report && html`<${Note}>${report}<//>`}</div>
    <details><summary>${_("For training a model")}</summary><div class="stack tight">
      <p>${_("The photos of recorded rounds, with their confirmed cards, as a YOLO data set.")}</p>
      <div class="row">
        ${gameNames.map((game) => html`<${Button} icon="download"
          onClick=${() => save(`/ui/dataset?game=${game}`)}>${gameTitle(game)}<//>`)}
      </div>
    </div></details>
  </section>`;
}

function Settings() {
  const [setup, setSetup] = useState(boot.setup);
  return html`<div class="page narrow"><h1>${_("Settings")}</h1>
    ${!screen.alone && html`<section class="panel stack"><h2>${_("Phones")}</h2><${Phones} /></section>`}
    <${HouseRules} setup=${setup} setSetup=${setSetup} /><${Archive} setSetup=${setSetup} />
  </div>`;
}

mount(Settings);
