// A form with any number of studies: its values, its lists, and the messages beside its fields.

let nextId = 0;

export class StudyForm {
  constructor(element) {
    this.element = element;
    this.studies = element.querySelector(".studies");
    element.addEventListener("submit", (event) => event.preventDefault());
    element.addEventListener("input", ({ target }) => (target.dataset.touched = "yes"));
  }

  named(name) {
    return [...this.element.querySelectorAll(`[name="${CSS.escape(name)}"]`)];
  }

  values() {
    return new URLSearchParams(new FormData(this.element));
  }

  // The values without the fields that are blank in every study.
  filledValues() {
    const values = this.values();
    return new URLSearchParams([...values].filter(([name]) => values.getAll(name).some(Boolean)));
  }

  // Blanks the fields inside `part`, and leaves one study there. Uploads look after their own fields.
  clear(part = this.element) {
    for (const study of [...part.querySelectorAll(".study")].slice(1)) study.remove();
    for (const field of part.querySelectorAll("[name]")) {
      if (field.closest(".upload")) continue;
      if (field.type === "checkbox") field.checked = false;
      else field.value = "";
      delete field.dataset.touched;
    }
    this.showProblems([], part);
  }

  fill(values) {
    this.clear();
    const fields = [...this.studies.querySelectorAll("[name]")];
    const studies = Math.max(...fields.map((field) => values.getAll(field.name).length));
    while (this.studies.children.length < studies) this.addStudy();
    for (const name of new Set(values.keys())) {
      this.named(name).forEach((field, index) => {
        const value = values.getAll(name)[index] ?? "";
        if (field.type === "checkbox") field.checked = value === field.value;
        else field.value = value;
        // No value that bears on the result may be folded out of sight.
        if (value) field.closest("details")?.setAttribute("open", "");
      });
    }
  }

  addStudy() {
    const study = this.studies.firstElementChild.cloneNode(true);
    this.clear(study);
    this.studies.append(study);
    this.numberStudies();
    return study;
  }

  removeStudy(study) {
    study.remove();
    this.numberStudies();
  }

  numberStudies() {
    this.studies.querySelectorAll("legend").forEach((legend, i) => (legend.textContent = `Study ${i + 1}`));
  }

  // Gives every list of a kind these choices. A list that has them already is left alone, as it may be open.
  offer(kind, choices, prefix) {
    for (const list of this.element.querySelectorAll(`select[data-kind^="${kind}"]`)) {
      const old = [...list.querySelectorAll(".offered")];
      if (old.length === choices.length && old.every((one, i) => one.value === prefix + choices[i])) continue;
      const chosen = list.value;
      for (const option of old) option.remove();
      for (const choice of choices) {
        const option = new Option(choice, prefix + choice, false, prefix + choice === chosen);
        option.className = "offered";
        list.append(option);
      }
    }
  }

  showProblems(problems, part = this.element) {
    for (const field of part.querySelectorAll(".field [aria-invalid]")) {
      field.removeAttribute("aria-invalid");
      field.removeAttribute("aria-describedby");
      field.closest(".field").querySelector(".problem").textContent = "";
    }
    for (const { name, study, message } of problems) {
      let field = this.named(name)[study];
      if (!field?.closest(".field")) continue;
      if (field.dataset.kind && field.value === "number") field = this.named(`${name}_number`)[study];
      // A count that has not been reached yet is not a mistake.
      if (field.dataset.required !== undefined && !field.value && !field.dataset.touched) continue;
      const note = field.closest(".field").querySelector(".problem");
      note.textContent = message;
      note.id = `problem_${nextId++}`;
      field.setAttribute("aria-invalid", "true");
      field.setAttribute("aria-describedby", note.id);
      field.closest("details")?.setAttribute("open", "");
    }
  }
}
