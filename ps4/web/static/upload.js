// A file picker. It keeps its file, so that it can send it again to a server that has lost it.

import { connection } from "./connection.js";

export class Upload {
  constructor(name) {
    this.name = name;
    const element = document.getElementById(`upload_${name}`);
    [this.picker, this.key, this.fileName] = element.querySelectorAll("input");
    this.note = element.querySelector(".upload-note");
    this.note.id = `${name}_note`;
    this.picker.setAttribute("aria-describedby", this.note.id);
    // Choosing the same path again fires only `cancel`, though its owner may have corrected the file since.
    this.picker.addEventListener("input", () => (this.chosen = this.file));
    this.picker.addEventListener("cancel", () => {
      if (this.file && this.file !== this.chosen) this.picker.dispatchEvent(new Event("input", { bubbles: true }));
    });
  }

  get file() {
    return this.picker.files[0];
  }

  say(text, isProblem = false) {
    this.note.textContent = text;
    this.note.classList.toggle("problem", isProblem);
    this.picker.setAttribute("aria-invalid", isProblem);
  }

  // Stops an upload that is under way. One that has arrived stays.
  abort() {
    this.request?.abort();
    this.request = null;
  }

  // The server does not have the picker's file, or not any more.
  forget() {
    this.abort();
    this.key.value = this.fileName.value = "";
    this.say("");
  }

  remove() {
    this.picker.value = "";
    this.forget();
  }

  // Resolves once the server has the file. If it is aborted, it never settles.
  send(onProgress) {
    const { file } = this;
    return new Promise((resolve, reject) => {
      if (!file || this.key.value) return resolve();
      const fail = (cause) => {
        this.say(`${file.name} was not uploaded: ${cause}`, true);
        reject(new Error(this.note.textContent));
      };
      if (file.size > Number(this.picker.dataset.maxBytes)) return fail(this.picker.dataset.tooLarge);
      this.abort();
      const request = (this.request = new XMLHttpRequest());
      request.open("PUT", `files/${connection.token}/${this.name}`);
      request.upload.onprogress = ({ loaded, total }) => onProgress(file.name, total ? loaded / total : 0);
      request.onerror = () => fail("the connection failed, or the file has changed since it was chosen.");
      request.onload = () => {
        if (request.status !== 200) return fail(request.responseText || "the server refused it.");
        this.key.value = request.responseText;
        this.fileName.value = file.name;
        resolve();
      };
      request.send(file);
    });
  }
}
