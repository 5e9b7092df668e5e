// Brings part of the page up to date in place, so that typing, focus and scrolling survive.

const FRESH_FOR = 4000;
// What the server does not know about, and so may not take away.
const OURS = ["value", "open", "data-fresh", "data-held"];
const isOurs = (name, element) => OURS.includes(name) || (name === "aria-disabled" && "held" in element.dataset);

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

// Marks what has just arrived, for the style sheet to reveal.
export function freshen(element) {
  element.dataset.fresh = "";
  setTimeout(() => delete element.dataset.fresh, FRESH_FOR);
}

// Gives the elements with an id that were not there before.
export function morph(target, html) {
  const hadFocus = target.contains(document.activeElement);
  const named = () => [...target.querySelectorAll("[id]")];
  const before = new Set(named().map((element) => element.id));
  const beforeAttributeUpdated = (name, element, how) => how !== "remove" || !isOurs(name, element);
  Idiomorph.morph(target, parse(html), { morphStyle: "innerHTML", callbacks: { beforeAttributeUpdated } });
  if (hadFocus && !target.contains(document.activeElement)) {
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
  }
  return named().filter((element) => !before.has(element.id));
}
