// The link to the server: requests with tickets, and what happens when the link is lost.

const RETRY_MS = 1000;
const SILENCE_MS = 15000;
const openListeners = [];
let silence;

// `token` names this visit's folder on the server. It is null while there is no connection.
export const connection = { token: null };

function showLost(isLost) {
  document.body.classList.toggle("lost", isLost);
}

// Calls `listener` for the first connection and for each later one. The server has forgotten everything by then.
export function whenConnected(listener) {
  openListeners.push(listener);
}

// One kind of request. Only the answers to the latest one are passed on.
export class Channel {
  constructor(name, onAnswer) {
    this.name = name;
    this.ticket = 0;
    Shiny.addCustomMessageHandler(name, (message) => {
      clearTimeout(silence);
      if (connection.token) showLost(false);
      if (message.ticket === this.ticket) onAnswer(message);
    });
  }

  // Drops whatever is still on its way, and stops the server's work on it.
  cancel() {
    clearTimeout(silence);
    this.send(null);
  }

  ask(query) {
    this.send(query);
    // A network that just goes quiet closes nothing. The server acknowledges each request at once.
    clearTimeout(silence);
    silence = setTimeout(() => showLost(true), SILENCE_MS);
  }

  send(form) {
    this.ticket += 1;
    if (connection.token) Shiny.setInputValue(this.name, { ticket: this.ticket, form });
  }
}

Shiny.addCustomMessageHandler("ready", (message) => {
  connection.token = message.token;
  clearTimeout(silence);
  showLost(false);
  for (const listener of openListeners) listener();
});

$(document).on("shiny:disconnected", () => {
  connection.token = null;
  showLost(true);
});

// Shiny gives up after a lost connection. `$initialInput` is set once it has made its first attempt.
setInterval(() => {
  if (Shiny.shinyapp?.$initialInput && !Shiny.shinyapp.isConnected()) {
    showLost(true);
    Shiny.shinyapp.reconnect();
  }
}, RETRY_MS);
