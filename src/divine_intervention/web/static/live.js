// Follows the table's stream, says when it cannot, and comes back by itself.

import { freshen, morph, parse } from "./morph.js";
import { ask, pause } from "./request.js";
import { hush } from "./show.js";
import { steadily } from "./taps.js";

// The server speaks at least every 15 seconds.
const SILENCE = 35000;
// It speaks first at once. A stream that does not is taken to be held back on the way.
const FIRST_WORD = 3000;
// Far inside a seat's limit of requests, however busy the table.
const BETWEEN_ASKS = 400;
const BEFORE_RETRY = 1000;
const URGENT = "[id^=live-] :is([data-urgent], .ceremony)";
const RECAP_KEEPS = 3600000;
const TYPING = 1500;
const OFFLINE = "Offline, and trying again. What you see may be out of date.";
const signal = document.getElementById("signal");

function show(state, text) {
  if (signal.textContent === text) return;
  steadily(() => {
    document.body.dataset.signal = state;
    signal.textContent = text;
  });
}

let typed = -Infinity;
document.addEventListener("input", () => (typed = performance.now()));
document.addEventListener("submit", () => (typed = -Infinity));

// It waits for a pause in typing. The first on the page is the one that must be seen.
function bringIntoView(elements) {
  if (!elements.length) return;
  if (performance.now() - typed < TYPING) return setTimeout(bringIntoView, 200, elements);
  steadily(() => [...elements].reverse().forEach((element) => element.scrollIntoView({ block: "nearest" })));
}

// Each region's HTML as it last came. One that comes again unchanged keeps its ticks.
const drawn = {};

// A tab may be left open, or asleep, from one night to the next.
let recapRead = Date.now();
async function renewRecap() {
  if (Date.now() - recapRead < RECAP_KEEPS) return;
  recapRead = Date.now();
  const place = document.getElementById("since");
  const { ok, html } = await ask(place.dataset.address);
  if (!ok) return;
  steadily(() => {
    morph(place, html);
    document.dispatchEvent(new Event("drawn"));
  });
}

function apply({ base, regions }) {
  renewRecap();
  if (!regions) return;
  // The campaign has been renamed.
  if (`${base}/live` !== document.body.dataset.stream) return location.replace(base + location.search);
  const urgent = () => [...document.querySelectorAll(URGENT)];
  const before = new Set(urgent().map((element) => element.id));
  steadily(() => {
    for (const [name, html] of Object.entries(regions)) {
      const region = document.getElementById(`live-${name}`);
      if (region && html !== drawn[name]) morph(region, html).forEach(freshen);
      drawn[name] = html;
    }
    document.dispatchEvent(new Event("drawn"));
  });
  show("live", "Live");
  const arrived = urgent().filter((element) => !before.has(element.id));
  if (arrived.some((element) => element.matches(".ceremony"))) hush();
  bringIntoView(arrived);
  document.dispatchEvent(new Event("news"));
}

// Gives how the stream ended: "broken", "silent", or "dropped" by this page.
function listen(url, line) {
  const source = new EventSource(`${url}?as-seat=${document.body.dataset.seat}`);
  let watchdog;
  return new Promise((end) => {
    watchdog = setTimeout(end, FIRST_WORD, "silent");
    source.onmessage = ({ data }) => {
      clearTimeout(watchdog);
      watchdog = setTimeout(end, SILENCE, "silent");
      apply(JSON.parse(data));
    };
    source.onerror = () => end("broken");
    line.signal.onabort = () => end("dropped");
  }).finally(() => {
    clearTimeout(watchdog);
    source.close();
  });
}

// Waits for the page that comes after `mark`, and gives its own mark. Otherwise it says why not,
// which a broken stream cannot.
async function askForNews(url, mark, line) {
  const answer = await ask(`${url}?after=${mark}`, { patience: mark ? SILENCE : undefined, line });
  if (line.signal.aborted) return null;
  if (answer.ok) {
    const news = JSON.parse(answer.html);
    apply(news);
    return news.mark ?? mark;
  }
  const refusal = parse(answer.html).firstElementChild;
  // The host is led to the way back. Anyone else waits here for it.
  if (answer.status === 401 || "ailing" in refusal.dataset) location.reload();
  else show("offline", answer.lost ? OFFLINE : refusal.textContent);
  return null;
}

async function stayInTouch(url, line) {
  while (!line.signal.aborted) {
    const end = await listen(url, line);
    recapRead = 0;
    if (end === "dropped") return;
    if (end === "silent") show("waiting", "Connecting");
    let mark = await askForNews(url, "", line);
    // Some proxies hold back a stream until it ends. So ask for one change at a time, while that works.
    while (mark && end === "silent") {
      [mark] = await Promise.all([askForNews(url, mark, line), pause(BETWEEN_ASKS)]);
    }
    await pause(BEFORE_RETRY);
  }
}

export function follow(url) {
  let line = null;
  function connect() {
    line?.abort();
    // A browser has only six connections to a server, so hidden tabs give theirs up.
    if (document.hidden) return show("waiting", "Connecting");
    line = new AbortController();
    stayInTouch(url, line);
  }
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", connect);
  connect();
}
