// Starts the two tabs, and keeps the inputs in the address. They stand after its #, which no server logs.

import { whenConnected } from "./connection.js";
import { TableTab } from "./table.js";
import { VariantTab } from "./variant.js";

const variant = new VariantTab(writeAddress);
const table = new TableTab();

function tabLink(name) {
  return document.querySelector(`.nav-link[data-value="${name}"]`);
}

function writeAddress() {
  const values = variant.form.filledValues();
  if (tabLink("table").classList.contains("active")) values.set("tab", "table");
  const query = values.toString();
  history.replaceState(null, "", query ? `#${query}` : location.pathname);
}

function readAddress() {
  const values = new URLSearchParams(location.hash.slice(1));
  variant.open(values);
  tabLink(values.get("tab") === "table" ? "table" : "variant").click();
}

readAddress();
addEventListener("popstate", readAddress);
$(document).on("shown.bs.tab", writeAddress);
whenConnected(() => {
  if (variant.state !== "cancelled") variant.changed();
  table.reconnected();
});
