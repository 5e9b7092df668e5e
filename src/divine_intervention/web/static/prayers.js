// What a prayer's form fills in, and which of their own answers a player has dismissed.

// The god follows who prays, until the GM chooses one.
document.addEventListener("input", ({ target }) => {
  const form = target.form;
  if (!form?.dataset.gods) return;
  const { who, to } = form.elements;
  if (target === to) to.chosen = to.value !== "";
  if (target !== who || to.chosen) return;
  to.value = JSON.parse(form.dataset.gods)[who.value] ?? "";
  if (to.selectedIndex < 0) to.value = "";
});

// Several are kept, since an undo brings back the prayer before.
const KEY = `seen ${location.pathname}`;
let seen = [];
try {
  seen = localStorage.getItem(KEY)?.split(" ") ?? [];
} catch {
  // Where a browser keeps nothing, a dismissal lasts until the page is loaded again.
}

function hideSeen() {
  const own = document.getElementById("own-prayer");
  if (own) own.hidden = seen.includes(own.dataset.prayer);
}

document.addEventListener("click", (event) => {
  const own = event.target.closest("[data-seen]")?.parentElement;
  if (!own) return;
  seen = [...seen.slice(-19), own.dataset.prayer];
  hideSeen();
  try {
    localStorage.setItem(KEY, seen.join(" "));
  } catch {
    // As above.
  }
});

document.addEventListener("news", hideSeen);
hideSeen();
document.documentElement.classList.add("recalled");
