// The GM's fight tools: whether they show, the roll form, and area damage.

import { recall, remember } from "./notices.js";

// They stay as the GM left them. Until then they come by themselves, for a table that keeps hp here.
let wanted = recall("fight tools");
function showTools() {
  const toggle = document.getElementById("fight-switch");
  const open = Boolean(toggle) && (wanted ?? "tracked" in toggle.dataset);
  document.body.classList.toggle("fighting", open);
  toggle?.setAttribute("aria-expanded", open);
}
document.addEventListener("drawn", showTools);
showTools();

document.addEventListener("click", ({ target }) => {
  if (target.id !== "fight-switch") return;
  wanted = !document.body.classList.contains("fighting");
  remember("fight tools", wanted);
  showTools();
  if (wanted) document.getElementById("fight-tools").scrollIntoView({ block: "nearest" });
});

const rollbox = document.getElementById("rollbox");
const ALWAYS_KEPT = rollbox.dataset.keep;
const KEPT_FOR_SAVES = ["vs", "together", "secret"];
let saving = false;

// A run of saves shares its DC, and is rolled together. The roll after it must inherit neither.
rollbox.addEventListener("submit", () => {
  saving = rollbox.elements.kind.value === "save";
  rollbox.dataset.keep = [ALWAYS_KEPT, ...(saving ? KEPT_FOR_SAVES : [])].join(" ");
});

// Only the name differs for the next of them, or its modifier too.
rollbox.addEventListener("answered", () => {
  if (!saving || !rollbox.elements.together.checked || !matchMedia("(pointer: fine)").matches) return;
  rollbox.elements.who.focus();
  rollbox.elements.who.select();
});

function endSaves() {
  if (!saving) return;
  saving = false;
  rollbox.elements.vs.value = "";
  rollbox.elements.together.checked = false;
}

rollbox.addEventListener("change", ({ target }) => target.name === "kind" && endSaves());

// Once anything else has been done, such as their damage, the next save is against something new.
document.addEventListener("answered", ({ target }) => target !== rollbox && endSaves(), true);

// In the modifier's box, "4" is +4, where the command would take it for a die.
function save(row) {
  const [typed, thrown] = [".modifier", ".face"].map((box) => row.querySelector(box).value.trim());
  const faces = thrown.split(/[\s,]+/).join(",");
  const startsWithTerm = faces ? /^(\d|d\d)/i : /^\d+(?![\dd])/i;
  let modifier = startsWithTerm.test(typed) ? `+${typed}` : typed;
  if (faces && /^[a-z]/i.test(modifier)) modifier = `+0 ${modifier}`;
  return `${row.dataset.who}=${faces}${modifier}`;
}

const tick = (row) => row.querySelector("[type=checkbox]");

document.addEventListener("input", ({ target }) => {
  if (target.matches(".caught td input") && target.value) tick(target.closest("tr")).checked = true;
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-everyone]")) return;
  const ticks = [...target.form.querySelectorAll("[data-who]")].map(tick);
  const all = ticks.every((box) => box.checked);
  for (const box of ticks) box.checked = !all;
});

document.addEventListener("formdata", ({ target, formData }) => {
  for (const row of target.querySelectorAll(".caught [data-who]")) {
    if (tick(row).checked) formData.append("save", save(row));
  }
}, true);
