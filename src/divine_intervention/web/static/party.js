// What the GM's forms for characters, gods and imports need beyond table.js.

const given = (box) => (box.type === "checkbox" ? box.checked : box.value.trim());

// `data-when` names boxes. Its fieldset is shown, and sent, only while one of them is filled in.
function reveal(form) {
  for (const fieldset of form?.querySelectorAll("fieldset[data-when]") ?? []) {
    const boxes = fieldset.dataset.when.split(" ").map((name) => form.elements[name]);
    fieldset.hidden = fieldset.disabled = !boxes.some((box) => box && given(box));
  }
}
document.addEventListener("input", ({ target }) => reveal(target.form));
document.addEventListener("answered", ({ target }) => reveal(target));

// An option's `data-gives` fills other boxes. Words that the GM typed are kept.
document.addEventListener("input", ({ target }) => {
  const gives = target.selectedOptions?.[0]?.dataset.gives;
  for (const [name, value] of Object.entries(JSON.parse(gives ?? "{}"))) {
    const box = target.form.elements[name];
    const typed = box.type === "text" && ![box.defaultValue, ""].includes(box.value);
    // It is what the option would store, so anything else in the box is a change, and is sent.
    box.defaultValue = value;
    if (!typed) box.value = value;
  }
});

document.addEventListener("formdata", ({ target: form, formData }) => {
  // A tick with `data-unticked` is sent under that name when it is off.
  const ticks = [...form.querySelectorAll("[data-unticked]")];
  for (const tick of ticks) {
    if (!tick.checked) formData.append(tick.dataset.unticked, tick.value);
  }
  // Until there are such ticks, each line of a box with `data-lines` is sent under that name.
  const lines = form.querySelector("[data-lines]");
  if (lines && !ticks.length) {
    for (const line of lines.value.split("\n")) formData.append(lines.dataset.lines, line);
  }
  // What is pasted into a box with `data-as-file` is sent as that file.
  const pasted = form.querySelector("[data-as-file]");
  if (pasted?.value.trim()) formData.set(pasted.dataset.asFile, new File([pasted.value], "The pasted table"));
});

// A form with `data-reads` shows what it read before it stores it. That goes as soon as it is out
// of date, and a file is read as soon as it is chosen.
function reread({ type, target }) {
  const form = target.form;
  if (!form?.dataset.reads || target.closest(".answer")) return;
  if (type === "click" && target.type !== "file") return;
  form.querySelector(".answer").replaceChildren();
  const [file, pasted] = [form.querySelector("[type=file]"), form.querySelector("[data-as-file]")];
  if (pasted) {
    // Only the later of the two counts.
    if (target === pasted) file.value = "";
    if (file.files.length) pasted.value = "";
    pasted.required = !file.files.length;
  }
  const ready = file.files.length || pasted?.value;
  if (type === "input" && ready && target.type !== "textarea") document.getElementById(form.dataset.reads).click();
}
document.addEventListener("click", reread);
document.addEventListener("input", reread);
