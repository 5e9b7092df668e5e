// Brings part of the page up to date in place, so that typing, focus and scrolling survive.

const FRESH_FOR = 4000;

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

export function morph(target, html, arrived = () => {}) {
  const hadFocus = target.contains(document.activeElement);
  children(target, parse(html), arrived);
  if (hadFocus && !target.contains(document.activeElement)) {
    if (!target.hasAttribute("tabindex")) target.tabIndex = -1;
    target.focus({ preventScroll: true });
  }
}

function children(old, wanted, arrived) {
  const ids = new Set([...wanted.children].map((each) => each.id));
  for (const each of [...old.children]) if (each.id && !ids.has(each.id)) each.remove();
  let at = old.firstChild;
  for (const node of [...wanted.childNodes]) {
    let match = at;
    while (node.id && match && match.id !== node.id) match = match.nextSibling;
    if (!match || match.nodeName !== node.nodeName || (match.id ?? "") !== (node.id ?? "")) {
      old.insertBefore(node, at);
      if (node.id) arrived(node);
      continue;
    }
    // What lies between is dropped, since moving the match instead would lose its focus.
    at = dropUntil(at, match).nextSibling;
    update(match, node, arrived);
  }
  dropUntil(at, null);
}

function dropUntil(node, end) {
  while (node !== end) {
    const next = node.nextSibling;
    node.remove();
    node = next;
  }
  return end;
}

function update(old, node, arrived) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (name !== "data-fresh" && !node.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of node.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  children(old, node, arrived);
}
