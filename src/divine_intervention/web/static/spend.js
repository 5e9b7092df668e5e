// What the boxes of Spend a point come to, as the command takes it.

const signed = (modifier) => (/^\d/.test(modifier) ? `+${modifier}` : modifier);

document.addEventListener("formdata", ({ target: form, formData }) => {
  if (!form.matches(".spending")) return;
  // An offer's choice carries the arguments that it adds.
  for (const [name, value] of Object.entries(JSON.parse(formData.get("choice") ?? "{}"))) formData.set(name, value);
  formData.delete("choice");
  const below = form.querySelector(".below");
  if (below?.value) formData.set("at", 0 - Number(below.value.replace(/\D/g, "")));
  const modifier = form.querySelector(".old-roll .modifier")?.value.trim();
  if (modifier && formData.get("was")) formData.set("was", formData.get("was") + signed(modifier));
}, true);

// A bare number beside an AC or DC may be a total, so the modifier must be said, even if it is 0.
document.addEventListener("input", ({ target }) => {
  const modifier = target.form?.querySelector(".old-roll .modifier");
  if (!modifier) return;
  const { was, vs } = target.form.elements;
  modifier.required = Boolean(vs?.value) && /^\s*\d+\s*$/.test(was.value);
  was.required = Boolean(vs?.value || modifier.value);
});

// A browser cannot point at a box that is folded away.
document.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);
