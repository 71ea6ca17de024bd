// A table of marked work, or of grades.

import { el } from "../dom.js";
import { sign } from "./cell.js";

export function grid([title, head, rows]) {
  const box = ([text, , status, remark]) => el("td", { "data-status": status }, text, status && sign(status), remark && el("small", {}, remark));
  return el("div.scroll", { tabIndex: 0 }, el("table", {}, el("caption", {}, title),
    el("thead", {}, el("tr", {}, head.map((text) => el("th", { scope: "col" }, text)))),
    el("tbody", {}, rows.map((row) => el("tr", {}, row.map(box))))));
}
