// What a prayer's form fills in.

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
