// What this browser remembers of a seat's page, such as the notices that have been dismissed.

const place = (name) => `${location.pathname} ${document.body.dataset.seat} ${name}`;

// A browser may refuse storage. What was chosen then lasts only as long as the page.
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(place(name)));
  } catch {
    return null;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(place(name), JSON.stringify(value));
  } catch {
    // As above.
  }
}

// Several are kept, since an undo brings back the prayer before.
let dismissed = recall("dismissed") ?? [];

function hideDismissed() {
  for (const notice of document.querySelectorAll("[data-notice]")) {
    notice.hidden = dismissed.includes(notice.dataset.notice);
  }
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-dismiss]")) return;
  dismissed = [...dismissed.slice(-29), target.closest("[data-notice]").dataset.notice];
  remember("dismissed", dismissed);
  hideDismissed();
});

document.addEventListener("drawn", hideDismissed);
hideDismissed();
