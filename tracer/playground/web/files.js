// Files to and from Python, as { name, data } with the data in base64.

import { el } from "./dom.js";
import { say } from "./settings.js";

const MOST_MEGABYTES = 20;

export const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
export const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

export async function upload(file) {
  if (file.size > MOST_MEGABYTES * 2 ** 20) throw new Error(say("error.file_too_large", { most: MOST_MEGABYTES }));
  return { name: file.name, data: toBase64(new Uint8Array(await file.arrayBuffer())) };
}

// A place to drop a file on, or to click for one.
export function dropZone(id, accept, label, take) {
  const picker = el("input", { type: "file", id, accept });
  picker.onchange = () => {
    if (picker.files[0]) take(picker.files[0]);
    picker.value = ""; // so that the same file, corrected, can be chosen again
  };
  const ondrop = (event) => [event.preventDefault(), event.dataTransfer.files[0] && take(event.dataTransfer.files[0])];
  return el("label.zone", { ondrop, ondragover: (event) => event.preventDefault() }, picker, label);
}

export function save({ name, data }) {
  const href = URL.createObjectURL(new Blob([fromBase64(data)]));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
