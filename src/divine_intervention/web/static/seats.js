// Keeps a knock's page and the Players dialog up to date, since no action tells of what they show.

import { morph, parse } from "./morph.js";
import { ask, pause } from "./request.js";
import { steadily } from "./taps.js";

const BETWEEN_ASKS = 1000;

async function refresh(place) {
  const { ok, html } = await ask(place.dataset.poll);
  if (!ok || !place.isConnected || html === place.shown) return;
  place.shown = html;
  const root = parse(html).firstElementChild;
  if (root.dataset.go) {
    delete place.dataset.poll;
    return location.replace(root.dataset.go);
  }
  if ("final" in root.dataset) delete place.dataset.poll;
  const answers = [...place.querySelectorAll(".answer")].map((answer) => [...answer.childNodes]);
  steadily(() => {
    morph(place, root.dataset.poll ? root.innerHTML : html);
    place.querySelectorAll(".answer").forEach((answer, n) => answer.replaceChildren(...answers[n]));
  });
}

document.addEventListener("click", ({ target }) => {
  const source = document.getElementById(target.dataset.copies);
  if (!source) return;
  // The newer clipboard API is withheld from a page that is not encrypted.
  getSelection().selectAllChildren(source);
  document.execCommand("copy");
});

document.getElementById("type-code")?.addEventListener("submit", (event) => {
  event.preventDefault();
  event.stopPropagation();
  location.assign(`/t/${encodeURIComponent(event.target.elements.code.value.split("/").pop().trim())}`);
});

async function keepAsking() {
  for (;;) {
    await pause(BETWEEN_ASKS);
    const place = document.querySelector("[data-poll]");
    if (place) await refresh(place);
  }
}

keepAsking();
