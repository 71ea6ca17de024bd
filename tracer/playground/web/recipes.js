// What picks an exercise: its algorithm, its teaching point and its seed.

import { choices, el } from "./dom.js";
import { say } from "./settings.js";

const SEEDS = 1e6;

export const anySeed = () => Math.floor(Math.random() * SEEDS);
export const teachingPoints = (points = []) => choices([["", say("work.any")], ...points]);

export function recipeGroups(families, recipes) {
  return families.map(([label, members]) => [label, members.filter(({ name }) => name in recipes)]).filter(([, members]) => members.length)
    .map(([label, members]) => el("optgroup", { label }, choices(members.map(({ name, title }) => [name, title]))));
}
