// What a form sends, and filling it in or clearing it.

const ticks = (control) => control.type === "checkbox" || control.type === "radio";

function touched(control) {
  if (control.options) {
    const first = [...control.options].find((option) => option.defaultSelected) ?? control.options[0];
    return control.value !== (first?.value ?? "");
  }
  return ticks(control) ? control.checked !== control.defaultChecked : control.value !== control.defaultValue;
}

// A box that was empty and still is has not been given. With `data-changes`, nor has any control
// that was left alone, so a form that has gone stale overwrites nothing.
export function valuesOf(form) {
  const values = new FormData(form);
  const controls = [...form.elements].filter((control) => control.name && control.matches("input, select, textarea"));
  for (const name of new Set(controls.map((control) => control.name))) {
    const group = controls.filter((control) => control.name === name && !control.disabled);
    if (group.some((control) => control.type === "hidden")) continue;
    if (!group.some(touched)) {
      if ("changes" in form.dataset || values.getAll(name).every((value) => value === "")) values.delete(name);
    } else if ("changes" in form.dataset && !values.has(name) && group[0].value === "true") {
      values.set(name, "false");
    }
  }
  return values;
}

// A browser will not read a file again once it has changed on disk, so it must be chosen again.
export async function changedFile(form) {
  for (const input of form.querySelectorAll("[type=file]")) {
    for (const file of input.files) {
      try {
        await (file.size ? file.slice(0, 1) : file).arrayBuffer();
      } catch {
        return { input, name: file.name };
      }
    }
  }
  return null;
}

export function fill(form, values) {
  for (const [name, value] of Object.entries(values)) {
    const control = form.elements[name];
    if (control) control[typeof value === "boolean" ? "checked" : "value"] = value;
  }
}

export function clear(form) {
  const kept = form.dataset.keep?.split(" ") ?? [];
  for (const control of form.querySelectorAll("input, textarea, select")) {
    if (kept.includes(control.name)) continue;
    if (control.options) for (const option of control.options) option.selected = option.defaultSelected;
    else if (ticks(control)) control.checked = control.defaultChecked;
    else control.value = control.defaultValue;
  }
}

// Otherwise choosing the same file again, corrected, would count as no choice.
document.addEventListener("click", ({ target }) => {
  if (target.type === "file") target.value = "";
});
