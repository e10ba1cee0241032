// The tab for one variant.

import { Tab } from "./tab.js";

const COUNTS = ["cases", "total_cases", "controls", "total_controls"];
const EXAMPLE = "example=1&cases=10&total_cases=10000&controls=2&total_controls=10000";

export class VariantTab extends Tab {
  // `onChange` is called whenever the form's values change.
  constructor(onChange) {
    super("variant");
    this.onChange = onChange;
    for (const name of COUNTS) this.form.named(name)[0].dataset.required = "";
    this.actions.example = () => this.replace(EXAMPLE);
    this.actions.clear = () => this.replace("");
    this.actions.copy = () => this.whenCurrent(() => this.copyRecord());
  }

  // Back returns to the inputs that are replaced.
  replace(query) {
    history.pushState(null, "", location.href);
    this.open(new URLSearchParams(query));
  }

  open(values) {
    this.form.fill(values);
    this.changed();
  }

  edited(field) {
    if (COUNTS.includes(field.name)) this.form.named("example")[0].value = "";
    this.changed();
  }

  changed() {
    if (this.form.filledValues().toString()) {
      super.changed();
    } else {
      this.stop("empty", "Type the carriers and the totals of a study, or show an example.");
      this.form.showProblems([]);
    }
    this.onChange();
  }

  // A page that is not served from this machine or over HTTPS cannot use the clipboard.
  async copyRecord() {
    const record = this.part("#record");
    try {
      await navigator.clipboard.writeText(record.textContent);
      this.notify("Copied.");
    } catch {
      getSelection().selectAllChildren(record);
      this.notify("The sentences are selected. Copy them with your browser.");
    }
  }
}
