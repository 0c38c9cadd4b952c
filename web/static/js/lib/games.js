// The card games, each as it describes itself. No script names one or knows its rules.
import { recall } from "./prefs.js";
import { embedded } from "./view.js";

export const GAMES = embedded("card-games");

export const gameNames = Object.keys(GAMES);

export const gameTitle = (game) => GAMES[game].title;

/** The description of the game that a draft, a ruling, a deck or a game in progress belongs to. */
export const described = ({ game }) => GAMES[game];

export const hasTarget = (draft) => described(draft).dice.length > 0;

/** The one last chosen in this browser. */
export const lastGame = () => gameNames.find((game) => game === recall("game")) ?? gameNames[0];
