// Sending a press, one at a time, and putting its answer in its place.

import { forget, inDoubt, leftInDoubt, record, settle } from "./doubt.js";
import { changedFile, clear, fill, valuesOf } from "./forms.js";
import { freshen, parse } from "./morph.js";
import { ask, pause } from "./request.js";
import { answerPlace, asked, dialog, dismiss, latestShown, note, present, say, tell } from "./show.js";

const UPLOADING = 300000;
const LOST = "The table did not answer. Once it is back, this page will say whether that went through.";
const UNKNOWN = "The table did not answer. Reload the page to see whether that was done.";
const NOT_SENT = "That was not sent: this page must first learn what became of your last press.";

let waiting = 0;
export async function awaited(button, work) {
  button?.classList.add("busy");
  document.body.classList.toggle("waiting", ++waiting > 0);
  try {
    return await work;
  } finally {
    button?.classList.remove("busy");
    document.body.classList.toggle("waiting", --waiting > 0);
  }
}

export async function open(url) {
  const { ok, lost, html } = await ask(url);
  if (ok) return present(parse(html), url);
  if (!lost) dismiss();
  tell(parse(html));
}

function save({ file, blob }) {
  const link = Object.assign(document.createElement("a"), { download: file });
  link.href = URL.createObjectURL(blob);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

// Rolling damage takes no hp, so its total is put beside the target, one key from being dealt.
function handOn(hint) {
  const form = hint && document.getElementById(hint.dataset.harm);
  if (!form) return hint?.remove();
  fill(form, { expression: hint.dataset.total });
  form.elements.expression.focus();
}

async function place(content, form, button) {
  const { show, go } = content.firstElementChild.dataset;
  if (go) return location.assign(go);
  if (show === "reload") return location.reload();
  if (show === "form") return tell(content, form);
  const own = answerPlace(form);
  if (own) own.replaceChildren();
  clear(form);
  form.dispatchEvent(new Event("answered", { bubbles: true }));
  if (show === "dialog") {
    content.querySelectorAll(".ceremony").forEach(freshen);
    return present(content);
  }
  const then = form.closest("[data-then]");
  if (then) return open(then.dataset.then);
  if (own && button && "stay" in button.dataset) {
    own.replaceChildren(content);
    return form.querySelector("input").focus();
  }
  if (dialog.contains(form)) dismiss();
  handOn(content.querySelector("[data-harm]"));
  say(content);
}

async function learn(press, form) {
  const content = parse((await settle(press)).html);
  if (form && "done" in content.firstElementChild.dataset) {
    clear(form);
    if (dialog.contains(form)) dismiss();
    form = null;
  }
  tell(content, form);
}

// This page's own presses are no news to it, though the stream may not have told of them yet.
let latestOwn = 0;

// Whether it was done.
async function send(press) {
  const { url, body, form, button, seen } = press;
  if (seen) body.set("seen", Math.max(seen, latestOwn));
  if (inDoubt()) return tell(note(NOT_SENT), form);
  const changed = await changedFile(form);
  if (changed) {
    changed.input.click();
    return tell(note(`${changed.name} has changed since you chose it. Choose it again.`, "warning"), form);
  }
  const sent = record(url);
  const headers = { "Idempotency-Key": sent.key };
  const patience = form.querySelector("[type=file]") ? UPLOADING : undefined;
  const answer = await ask(url, { method: "POST", body, headers, patience });
  if (answer.lost && sent.url) {
    tell(note(LOST), form);
    learn(sent, form);
    return false;
  }
  forget();
  if (answer.lost) return tell(note(UNKNOWN), form);
  if (answer.file) return save(answer);
  latestOwn = answer.action || latestOwn;
  const content = parse(answer.html);
  if (answer.ok) await place(content, form, button);
  else if ("question" in content.firstElementChild.dataset) askThenSend(content, press);
  else tell(content, form);
  return answer.ok;
}

async function askThenSend(question, press) {
  const added = await asked(question);
  if (!added) return;
  for (const [name, value] of Object.entries(added)) press.body.set(name, value);
  enqueue(press, () => send(press));
}

let queue = Promise.resolve();
function enqueue({ button }, work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return awaited(button, done);
}

// Each press of Undo or Redo counts. One that has had to wait takes the next step down, and never
// something that has happened since.
let stepping = null;
function step(form, button) {
  const run = stepping?.id === button.id ? stepping : (stepping = { id: button.id, left: 0, stamp: Infinity });
  run.left++;
  return enqueue({ button }, async () => {
    const now = () => document.getElementById(run.id);
    const stamp = () => Number(now()?.dataset.stamp);
    const caughtUp = async () => {
      for (let tries = 150; tries && stamp() === run.stamp; tries--) await pause(20);
    };
    if (!run.ended && stamp() < run.stamp) {
      run.stamp = stamp();
      run.ended = !(await send({ url: now().getAttribute("formaction"), body: new FormData(), form }));
      if (!run.ended) await caughtUp();
    } else {
      run.missed = (run.missed ?? 0) + 1;
      const why = stamp() ? "the table has moved on, or is out of reach" : "there was nothing left";
      const presses = run.missed > 1 ? `${run.missed} more presses` : "One more press";
      say(note(`${presses} of ${button.textContent} did nothing: ${why}.`, "warning"));
    }
    if (!--run.left && stepping === run) stepping = null;
  });
}

// The same press again, before its answer, is one press.
const underWay = new Set();
export async function submit(form, button) {
  if (button?.dataset.stamp) return step(form, button);
  const url = button?.getAttribute("formaction") ?? form.getAttribute("action");
  const seen = dialog.open ? Number(dialog.dataset.seen) : latestShown();
  // A form that sends only its changes does no harm by coming second.
  const addsUp = url.includes("/do/") && !("changes" in form.dataset);
  const press = { url, body: valuesOf(form), form, button, seen: addsUp && seen };
  const same = JSON.stringify([url, ...press.body]);
  if (underWay.has(same)) return;
  underWay.add(same);
  await enqueue(press, () => send(press)).finally(() => underWay.delete(same));
}

const left = leftInDoubt();
if (left) learn(left);
