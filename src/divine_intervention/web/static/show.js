// Where answers go: the toast, the dialog, and a question on top of either.

import { parse } from "./morph.js";
import { isUnderFinger, steadily } from "./taps.js";

export const dialog = document.getElementById("dialog");
export const toast = document.getElementById("toast");
const question = document.getElementById("question");
const WANTED = ["[autofocus], :is(input, select, textarea):invalid", ".generic :is(input, select)"];

export function note(text, kind = "refusal") {
  const content = parse(`<p class="${kind}" role="alert"></p>`);
  content.firstChild.textContent = text;
  return content;
}

let toastTimer;
export function hush() {
  clearTimeout(toastTimer);
  if (toast.firstChild) steadily(() => toast.replaceChildren());
}

export function say(content) {
  steadily(() => {
    toast.classList.remove("high");
    toast.replaceChildren(content);
    // It would take the next press of the same button.
    toast.classList.toggle("high", isUnderFinger(toast));
  });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(hush, toast.querySelector(".refusal, .warning") ? 12000 : 6000);
}

// The place in a form for its answer, if that can still be seen.
export function answerPlace(form) {
  return form?.isConnected && (dialog.contains(form) || !dialog.open) && form.querySelector(".answer");
}

// Beside the form that it is about. An open dialog would hide the toast.
export function tell(content, form) {
  let place = answerPlace(form);
  if (!place && dialog.open) {
    place = dialog.querySelector(".answer") ?? dialog.appendChild(parse(`<div class="answer"></div>`).firstChild);
  }
  if (!place) return say(content);
  const foreseen = form?.querySelector(".preview");
  steadily(() => {
    if (foreseen?.textContent.trim() === content.textContent.trim()) foreseen.replaceChildren();
    place.replaceChildren(content);
    place.scrollIntoView({ block: "nearest" });
  });
}

// The number of the latest action that the GM's screen shows.
export const latestShown = () => Number(document.getElementById("undo")?.dataset.stamp ?? 0);

export function present(content, address = "") {
  dialog.dataset.seen = latestShown();
  dialog.dataset.address = address;
  const again = dialog.open && document.activeElement.matches("button") && document.activeElement.id;
  steadily(() => {
    hush();
    dialog.replaceChildren(content);
    if (!dialog.open) dialog.showModal();
    // On a phone, a focused box would raise the keyboard over the dialog.
    const box = matchMedia("(pointer: fine)").matches && WANTED.map((selector) => dialog.querySelector(selector)).find(Boolean);
    ((again && document.getElementById(again)) || box || dialog.querySelector("h2")).focus();
  });
  dialog.dispatchEvent(new Event("presented", { bubbles: true }));
}

export const dismiss = () => steadily(() => dialog.close());

// Gives the arguments of the answer that was chosen. Enter and Escape both choose none.
export function asked(content) {
  steadily(() => {
    question.replaceChildren(content);
    question.showModal();
    question.querySelector("[autofocus]").focus();
  });
  return new Promise((resolve) => {
    question.returnValue = "";
    question.onclose = () => {
      question.replaceChildren();
      resolve(question.returnValue && JSON.parse(question.returnValue));
    };
  });
}

export const answerQuestion = (value) => steadily(() => question.close(value));

dialog.addEventListener("close", () => {
  if (dialog.open) return;
  // What it told of has put the page behind it out of date.
  if (dialog.querySelector("[data-stale]")) location.reload();
  dialog.replaceChildren();
});
