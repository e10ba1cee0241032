// The tab for a table, and the preview of its rows.

import { Channel } from "./connection.js";
import { Tab } from "./tab.js";
import { Upload } from "./upload.js";

export class TableTab extends Tab {
  constructor() {
    super("table");
    this.counts = new Upload("file");
    this.controls = new Upload("controls_from");
    this.search = this.part("#preview form");
    this.preview = new Channel("preview", (message) => this.showPage(message));
    this.search.addEventListener("input", () => this.askPage(0));
    this.search.addEventListener("submit", (event) => event.preventDefault());
    this.actions.previous = () => this.askPage(this.page - 1);
    this.actions.next = () => this.askPage(this.page + 1);
    this.actions["remove-controls"] = () => {
      this.controls.remove();
      this.edited(this.controls.picker);
    };
    this.changed();
  }

  // Options belong to the file, or the sheet, for which they were chosen.
  edited(field) {
    const options = this.part(".options");
    if (field === this.counts.picker) {
      this.counts.forget();
      this.controls.remove();
      this.form.clear(options);
      this.offer({ sheets: [], columns: [] });
      this.search.reset();
      this.stop("empty", "");
    } else if (field === this.controls.picker) {
      this.controls.forget();
      this.form.clear(field.closest("details"));
    } else if (field.name === "sheet") {
      const sheet = field.value;
      this.form.clear(options);
      field.value = sheet;
    }
    this.changed();
  }

  offer({ sheets, columns }) {
    this.form.offer("sheet", sheets, "");
    this.form.offer("column", columns, "column:");
    this.part(".sheets").hidden = sheets.length < 2;
    this.part(".options").hidden = !sheets.length && !columns.length;
  }

  changed() {
    this.counts.abort();
    this.controls.abort();
    this.preview.cancel();
    if (this.counts.file) super.changed();
    else this.stop("empty", "Choose a file. A table is not kept in the page's address, or after the page is closed.");
  }

  // The server has a new, empty folder for this page.
  reconnected() {
    this.counts.forget();
    this.controls.forget();
    if (this.state !== "cancelled") this.changed();
  }

  async ask() {
    const onProgress = (name, share) => this.show("working", `Uploading ${name}…`, share);
    try {
      await this.counts.send(onProgress);
      await this.controls.send(onProgress);
    } catch (error) {
      return this.stop("failed", error.message);
    }
    super.ask();
  }

  show(state, status, progress) {
    super.show(state, status, progress);
    // On a phone the result is far below, so its state is repeated under the picker.
    this.counts.say(state === "empty" ? "" : status, state === "failed");
    if (state !== "working") {
      this.part(".rows").replaceChildren();
      this.part(".place").replaceChildren();
    }
  }

  stop(state, status) {
    this.counts.abort();
    this.controls.abort();
    super.stop(state, status);
  }

  answered(message) {
    if (message.lists) this.offer(message.lists);
    super.answered(message);
    if (message.state === "current") this.askPage(0);
  }

  askPage(page) {
    if (this.state !== "current") return;
    this.page = page;
    const values = new URLSearchParams(new FormData(this.search));
    values.set("page", page);
    this.preview.ask(values.toString());
  }

  // The buttons are never `disabled`, which would take the focus from them.
  showPage({ html, place, page, isLast }) {
    this.page = page;
    this.part(".rows").innerHTML = html;
    this.part(".place").textContent = place;
    this.part('[data-action="previous"]').setAttribute("aria-disabled", page === 0);
    this.part('[data-action="next"]').setAttribute("aria-disabled", isLast);
  }
}
