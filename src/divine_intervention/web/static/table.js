// Buttons, forms and dialogs. The server draws everything, and these scripts put it in its place.
//
// A script listens on `document`: for "presented" when a dialog is drawn, "news" after the live
// regions are, and "answered" when a form's command is done. The shared scripts read these marks:
//
// - `data-preview` on a form: the address of what its `.preview` shows, for the values typed so far.
// - `data-live` on a dialog: it is drawn again at each piece of news.
// - `data-urgent` on an element with an id: it comes into view when it arrives.
// - `data-grave` on a button, or the class `spend`: a finger cannot press it as it appears or moves.

import { fill, valuesOf } from "./forms.js";
import { follow } from "./live.js";
import { morph } from "./morph.js";
import "./notices.js";
import { awaited, open, submit } from "./press.js";
import { ask } from "./request.js";
import "./spend.js";
import { answerQuestion, dialog, dismiss, hush, note, tell, toast } from "./show.js";
import { isHeld, isSecondTap, steadily } from "./taps.js";

const HELD = "That button had only just come under your finger. Press it again if you mean it.";

async function preview(form) {
  const url = new URL(form.dataset.preview, location);
  for (const [name, value] of valuesOf(form)) {
    if (form.elements[name]?.tagName !== "TEXTAREA") url.searchParams.append(name, value);
  }
  const mine = (form.previewing = {});
  const { html } = await ask(url);
  if (form.previewing !== mine) return;
  const place = form.querySelector(".preview");
  steadily(() => morph(place, html));
}

// `data-live` gives the address of what an element shows. On a whole dialog, that is its own.
async function redraw(element) {
  const { ok, html } = await ask(element.dataset.live || dialog.dataset.address);
  if (ok && element.isConnected) steadily(() => morph(element.dataset.live ? element : dialog, html));
}

function refresh({ type }) {
  dialog.querySelectorAll("form[data-preview]").forEach(preview);
  for (const element of dialog.querySelectorAll("[data-live]")) {
    if (type === "news" || element.dataset.live) redraw(element);
  }
}

document.addEventListener("submit", (event) => {
  event.preventDefault();
  submit(event.target, event.submitter);
});

// It captures, so that a press which is not meant reaches no part's script either.
document.addEventListener("click", (event) => {
  if (toast.contains(event.target)) {
    isSecondTap(event);
    return hush();
  }
  const button = event.target.closest("button");
  if (!button) return;
  const second = isSecondTap(event) && !button.dataset.stamp;
  if (second || isHeld(button, event)) {
    event.preventDefault();
    event.stopPropagation();
    if (!second && !button.dataset.answer) tell(note(HELD, "warning"), button.form);
    return;
  }
  if ("answer" in button.dataset) answerQuestion(button.dataset.answer);
  if ("close" in button.dataset) dismiss();
  if (button.dataset.dialog) awaited(button, open(button.dataset.dialog));
  if (button.dataset.take) fill(button.form, JSON.parse(button.dataset.take));
  if (button.dataset.next) button.form.elements[button.dataset.next].focus();
}, true);

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) event.preventDefault();
});

document.addEventListener("input", ({ target }) => {
  const form = target.form;
  if (!form?.dataset.preview || target.tagName === "TEXTAREA") return;
  // A choice made of the old value does not hold for the new.
  for (const option of form.querySelectorAll(`[data-follows~="${CSS.escape(target.name)}"] input`)) {
    option.checked = false;
  }
  form.previewing = null;
  clearTimeout(form.timer);
  form.timer = setTimeout(() => preview(form), 60);
});

document.addEventListener("news", refresh);
document.addEventListener("presented", refresh);

// A reload keeps this seat, whatever links other tabs have opened.
if (document.body.dataset.seat) {
  const url = new URL(location);
  url.searchParams.set("as-seat", document.body.dataset.seat);
  history.replaceState(null, "", url);
}

if (document.body.dataset.stream) follow(document.body.dataset.stream);
// A form may have been changed before this script had loaded.
document.querySelectorAll("form[data-preview]").forEach(preview);
document.documentElement.classList.add("loaded");
