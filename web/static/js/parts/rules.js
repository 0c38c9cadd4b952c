// Choosing the rules: by a few plain questions, as saved house rules, or each option on its own.
import { post } from "../lib/api.js";
import { GAMES } from "../lib/games.js";
import { _, ngettext } from "../lib/i18n.js";
import { html, useId, useState } from "../lib/view.js";
import { askingFirst } from "../tally/asking.js";
import { Button, Choice, Field } from "./controls.js";
import { Dialog } from "./dialog.js";

const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

const changes = (game, rules, from) => GAMES[game].options.filter(({ name }) => !same(rules[name], from[name])).length;

const savedRules = (game, setup) =>
  setup.house_rules.filter((saved) => saved.game === game).map((saved) => ({ ...saved, label: saved.name }));

/** Every set of rules that has a name: [{name, label, rules}]. */
const namedRules = (game, setup) => [...GAMES[game].presets, ...savedRules(game, setup)];

/** `rules` is a name or a set of values. Gives the named rules that it equals, if any. */
export function namedAs(game, setup, rules) {
  return namedRules(game, setup).find((named) =>
    (typeof rules === "string" ? named.name === rules : !changes(game, rules, named.rules)));
}

/** The values of `rules`, whether it is a name or values. */
export const valuesOf = (game, setup, rules) =>
  (typeof rules === "string" ? namedAs(game, setup, rules)?.rules : { ...GAMES[game].rules, ...rules });

function Option({ option, value, onChange }) {
  const { label, help, kind, optional, choices } = option;
  const id = useId();
  const tick = (checked, change) => html`<label class="tick"><input type="checkbox" checked=${checked}
    onChange=${({ target }) => change(target.checked)} /><span id=${id}>${label}</span></label>`;
  if (kind === "choice")
    return html`<${Field} label=${label} hint=${help}
      value=${choices.findIndex((choice) => same(choice.value, value))}
      onChange=${({ target }) => onChange(choices[target.value].value)}>
      ${choices.map((choice, index) => html`<option value=${index}>${choice.label}</option>`)}<//>`;
  if (option.usual.length) {
    const offered = [...new Set([...option.usual, Number(value)])].sort((a, b) => a - b);
    return html`<div class="option stack tight"><h3>${label}</h3>
      <${Choice} label=${label} options=${offered.map((number) => [number, String(number)])}
        value=${Number(value)} onChoose=${onChange} />
      <small>${help}</small></div>`;
  }
  const amount = html`<input type="number" name=${option.name} required step="1" min=${option.min}
    max=${option.max} aria-labelledby=${id}
    value=${value} onInput=${({ target }) => onChange(target.value)} />`;
  return html`<div class="option">
    <div class="row">
      <span class="grow">${kind === "bool" ? tick(value, onChange)
        : optional ? tick(value !== null, (on) => onChange(on ? option.suggested : null))
        : html`<span id=${id}>${label}</span>`}</span>
      ${kind === "int" && value !== null && amount}
    </div>
    <small>${help}</small>
  </div>`;
}

/** `onUse(rules, setup)` gets the values, or their name and a fresh setup if they were saved. */
export function RulesDialog({ game, setup, rules, name = "", mustName, onUse, onClose }) {
  const [values, setValues] = useState(rules);
  const { options, presets, main_options: main } = GAMES[game];
  const formId = useId();
  const rest = options.filter((option) => !main.some(({ names }) => names.includes(option.name)));
  const fields = (heading, shown) => html`<section class="rule-group"><h3>${heading}</h3>${shown.map((option) =>
    html`<${Option} key=${option.name} option=${option} value=${values[option.name]}
      onChange=${(value) => setValues({ ...values, [option.name]: value })} />`)}</section>`;
  const others = [...new Set(rest.map(({ section }) => section))].map((section) =>
    fields(section, rest.filter((option) => option.section === section)));
  // A browser cannot point to a wrong value that is folded away.
  const unfold = ({ currentTarget }) => (currentTarget.open = true);

  async function use(event) {
    event.preventDefault();
    const chosen = { ...values };
    for (const option of options) if (option.kind === "int" && chosen[option.name] !==
      null) chosen[option.name] = Number(chosen[option.name]);
    const title = new FormData(event.currentTarget).get("title").trim();
    if (!title) return onUse(chosen, setup);
    // Whoever opened saved rules to edit them means to replace those.
    const save = (confirmed) => post("/ui/house-rules", { name: title, game, rules: chosen, confirmed: confirmed || title === name });
    const saved = await askingFirst(save, _("Replace them"));
    if (saved) onUse(namedAs(game, saved, title) ? title : chosen, saved);
  }

  const footer = html`<${Button} type="submit" form=${formId} kind="primary">
    ${mustName ? _("Save") : _("Use these rules")}<//>`;
  const naming = html`<${Field} name="title" defaultValue=${name} maxlength="40" required=${mustName}
    label=${mustName ? _("Name") : _("Name them, to keep them for next time")} placeholder=${_("At Grandma's")} />`;
  const preset = presets.find((each) => !changes(game, values, each.rules));
  return html`<${Dialog} wide firm title=${_("House rules")} onClose=${onClose} footer=${footer}>
    <form id=${formId} class="stack" onSubmit=${use}>
      ${mustName && naming}
      <${Field} label=${_("Start from")} value=${preset?.name ?? ""}
        onChange=${({ target }) => setValues(valuesOf(game, setup, target.value))}>
        ${!preset && html`<option value="" disabled>${_("Our own")}</option>`}
        ${presets.map((each) => html`<option value=${each.name}>${each.summary} (${each.label})</option>`)}<//>
      <div class="rule-groups">${main.length ? main.map(({ heading, names }) =>
        fields(heading, options.filter((option) => names.includes(option.name)))) : others}</div>
      ${main.length > 0 && html`<details onInvalidCapture=${unfold}>
        <summary>${ngettext("{count} more rule", "{count} more rules", rest.length)}</summary>
        <div class="rule-groups">${others}</div></details>`}
      ${!mustName && naming}
    </form>
  <//>`;
}

/** An answer's `values` are [option, value] pairs, and the first says whether these rules give it. */
const answerTo = ({ answers }, rules) => answers.find(({ values: [[name, value]] }) => same(rules[name], value));

/** The rules with another answer. An option that the table has set for itself stays as it is. */
function answering(question, answer, rules) {
  const before = Object.fromEntries(answerTo(question, rules)?.values ?? []);
  const follows = ([name], index) => index === 0 || !(name in before) || same(rules[name], before[name]);
  return { ...rules, ...Object.fromEntries(answer.values.filter(follows)) };
}

function Question({ question, rules, onChoose }) {
  const { text, answers } = question;
  const given = answerTo(question, rules);
  const wholly = given?.values.every(([name, value]) => same(rules[name], value));
  return html`<div class="rule-question">
    <h3>${text}</h3>
    <${Choice} label=${text} options=${answers.map((answer) => [answer, answer.label])} value=${given}
      onChoose=${(answer) => answer !== given && onChoose(answering(question, answer, rules))} />
    ${wholly && html`<small>${given.help}</small>`}
  </div>`;
}

function RulesByQuestions({ game, setup: first, rules, onChoose, onSaved }) {
  const [saved, setSetup] = useState(null);
  const setup = saved ?? first;
  const [editing, setEditing] = useState(false);
  const { questions, rules: defaults } = GAMES[game];
  const values = valuesOf(game, setup, rules);
  const named = savedRules(game, setup);
  const answered = Object.fromEntries(questions.flatMap((question) => answerTo(question, values)?.values ?? []));
  const others = changes(game, values, { ...defaults, ...answered });
  async function use(chosen, fresh) {
    setSetup(fresh);
    onSaved?.(fresh);
    if ((await onChoose(chosen)) !== false) setEditing(false);
  }
  return html`<div class="stack tight" role="group" aria-label=${_("Rules")}>
    ${named.length > 0 && html`<${Choice} kind="chips" label=${_("House rules")} onChoose=${onChoose}
      options=${named.map(({ name }) => [name, name])} value=${namedAs(game, setup, rules)?.name} />`}
    ${questions.map((question) => html`<${Question} question=${question} rules=${values} onChoose=${onChoose} />`)}
    <div class="row">
      <${Button} kind="quiet" icon="sliders" onClick=${() => setEditing(true)}>${_("House rules…")}<//>
      ${others > 0 && html`<small>${ngettext("{count} other rule is changed.", "{count} other rules are changed.",
        others)}</small>`}</div>
    ${editing && html`<${RulesDialog} game=${game} setup=${setup} rules=${values} onUse=${use}
      onClose=${() => setEditing(false)} />`}
  </div>`;
}

/** A game with no questions has so few options that they are shown as they are. */
export function RulesChoice(props) {
  const { game, rules, onChoose } = props;
  if (GAMES[game].questions.length) return html`<${RulesByQuestions} ...${props} />`;
  const values = valuesOf(game, props.setup, rules);
  return html`<div class="stack tight">${GAMES[game].options.map((option) => html`<${Option} option=${option}
    value=${values[option.name]} onChange=${(value) => onChoose({ ...values, [option.name]: value })} />`)}</div>`;
}
