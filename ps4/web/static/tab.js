// A form and its result. The tab's `data-state` says what the style sheet shows:
//   empty, working (any result on the screen is out of date), current, failed or cancelled.
// An answer from the server may have a `status` to show, `progress` from 0 to 1, and `lists` for the form.
// The last has a `state`, and with it either `html` and `downloads`, or `problems`.

import { Channel, connection } from "./connection.js";
import { StudyForm } from "./form.js";

const TYPING_PAUSE_MS = 250;

export class Tab {
  constructor(name) {
    this.element = document.getElementById(`${name}_tab`);
    this.form = new StudyForm(this.part("form.inputs"));
    this.channel = new Channel(name, (message) => this.answered(message));
    this.wish = null;
    this.actions = {
      "add-study": () => {
        this.form.addStudy().querySelector("[name]").focus();
        this.changed();
      },
      "remove-study": (button) => {
        this.form.removeStudy(button.closest(".study"));
        this.part('[data-action="add-study"]').focus();
        this.changed();
      },
      cancel: () => {
        this.stop("cancelled", "Cancelled. There is no result.");
        this.part('[data-action="retry"]').focus();
      },
      retry: () => {
        this.changed();
        this.part(".output").focus({ preventScroll: true });
      },
      download: (button) => this.whenCurrent(() => this.download(button.dataset.ending)),
    };
    this.element.addEventListener("click", ({ target }) => this.actions[target.dataset.action]?.(target));
    this.form.element.addEventListener("input", ({ target }) => this.edited(target));
  }

  part(selector) {
    return this.element.querySelector(selector);
  }

  get state() {
    return this.element.dataset.state;
  }

  show(state, status, progress) {
    this.element.dataset.state = state;
    this.part(".status").textContent = status;
    this.part(".outcome").setAttribute("aria-busy", state === "working");
    if (progress === undefined) this.part("progress").removeAttribute("value");
    else this.part("progress").value = progress;
    if (state !== "working" && state !== "current") this.part(".result").replaceChildren();
    this.part(".stale").hidden = !(state === "working" && this.part(".result").firstChild);
  }

  notify(text) {
    this.part(".notice").textContent = text;
  }

  edited() {
    this.changed();
  }

  // The result is out of date from this moment, whenever the server may hear of it.
  changed() {
    clearTimeout(this.pause);
    this.channel.cancel();
    this.show("working", "Weighing…");
    if (!this.wish) this.notify("");
    this.pause = setTimeout(() => connection.token && this.ask(), TYPING_PAUSE_MS);
  }

  ask() {
    this.channel.ask(this.form.values().toString());
  }

  // Ends the work in hand without a result.
  stop(state, status) {
    clearTimeout(this.pause);
    this.channel.cancel();
    this.show(state, status);
    this.notify(this.wish ? "There is no result, so nothing was saved." : "");
    this.wish = null;
  }

  answered(message) {
    if (message.state) this.form.showProblems(message.problems ?? []);
    if (message.state === "failed") {
      this.stop("failed", message.status);
    } else if (message.state === "current") {
      this.part(".result").innerHTML = message.html;
      this.downloads = message.downloads;
      this.show("current", message.status);
      this.wish?.();
      this.wish = null;
    } else if (message.status) {
      this.show("working", message.status, message.progress);
    }
  }

  // A click on a result that is out of date is kept for the result that is on its way.
  whenCurrent(action) {
    if (this.state === "current") return action();
    this.wish = action;
    this.notify("That will be done as soon as the new result is ready.");
  }

  // The whole file is fetched first, so that a failure is a message and never an empty file.
  async download(ending) {
    this.notify("Downloading…");
    try {
      const response = await fetch(this.downloads[ending]);
      if (!response.ok) throw new Error(response.statusText);
      const link = document.createElement("a");
      link.href = URL.createObjectURL(await response.blob());
      link.download = `ps4${ending}`;
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60000);
      this.notify(`Downloaded ${link.download}.`);
    } catch {
      this.notify("The download failed, and nothing was saved. Try again.");
    }
  }
}
