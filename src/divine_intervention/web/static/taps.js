// A finger means the button that it saw, and not one that has come under it since.

const DOUBLE_TAP = { ms: 500, px: 40 };
const GRAVE = "button.spend:not([type=button]), button.grave, button[data-grave]";
const HELD_FOR = 500;
const NUDGE = 6;
const LINGER = 1200;

// The table answers faster than a finger lifts, so a second tap would land on a new button.
let last = null;
export function isSecondTap(event) {
  if (!event.detail) return false;
  const near = last && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY);
  // The device's own count of clicks allows for a slow hand.
  const soon = last && (event.detail === 2 || event.timeStamp - last.timeStamp < DOUBLE_TAP.ms);
  const second = soon && near < DOUBLE_TAP.px;
  if (!second) last = event;
  return second;
}

// Where the finger last came down, if it did so a moment ago.
let finger = null;
document.addEventListener("pointerdown", (event) => (finger = event), true);
const lately = () => (finger && performance.now() - finger.timeStamp < LINGER ? finger : null);

export function isUnderFinger(element) {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const { clientX: x, clientY: y } = lately() ?? {};
  return left <= x && x <= right && top <= y && y <= bottom;
}

// What it does and where it is, or nothing while it is covered or out of sight.
function sighting(button) {
  const { x, y, width, height } = button.getBoundingClientRect();
  const corners = [[0.1, 0.2], [0.9, 0.2], [0.5, 0.5], [0.1, 0.8], [0.9, 0.8]];
  const showing = corners.filter(([across, down]) =>
    button.contains(document.elementFromPoint(x + width * across, y + height * down)),
  );
  return { x, y, showing: showing.length, deed: button.formAction + button.textContent };
}

function hold(button) {
  button.dataset.held = "";
  button.setAttribute("aria-disabled", "true");
  clearTimeout(button.holding);
  button.holding = setTimeout(() => {
    delete button.dataset.held;
    button.removeAttribute("aria-disabled");
  }, HELD_FOR);
}

// Makes a change to the page, and holds for a moment each spend that it adds, moves or uncovers.
export function steadily(change) {
  const sightings = () => new Map([...document.querySelectorAll(GRAVE)].map((button) => [button, sighting(button)]));
  const before = sightings();
  change();
  for (const [button, now] of sightings()) {
    const was = before.get(button);
    const same = was?.deed === now.deed && Math.hypot(was.x - now.x, was.y - now.y) < NUDGE;
    if (!same || now.showing > was.showing) hold(button);
  }
}

export const isHeld = (button, event) => event.detail > 0 && "held" in button.dataset;
