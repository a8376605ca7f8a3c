// Importing a vault: choose it, see what would come in, and confirm.

import { element } from "../editor/typing.js";
import { troubleOf } from "../queue/entries.js";
import { request } from "../queue/requests.js";
import { counted, sections } from "./preview.js";
import { zipped } from "./zipping.js";

const [MOST_MEGABYTES, MOST_FILES] = [50, 20_000];
const IS_READ = /\.(md|markdown|png|jpe?g|gif|webp)$/i;
const TROUBLES = {
  offline: "The server can't be reached.",
  busy: "The server is busy.",
  signedOut: "You are signed out. Sign in again in another tab.",
};

const part = (name) => document.getElementById(`vault:${name}`);
const say = (...contents) => part("status").replaceChildren(...contents);
const hint = (words) => element("p", { className: "hint" }, words);
const problem = (words) => element("p", { className: "problem" }, words);
const button = (words, onclick, className = "button") => element("button", { type: "button", className, onclick }, words);
const actions = (...controls) => element("div", { className: "actions" }, ...controls);

let chosen; // Its `name`, `zip` and `key`. A reply about an earlier choice is ignored.

document.addEventListener("change", ({ target }) => {
  if (!target.closest("#vault") || !target.files?.length) return;
  const files = [...target.files];
  // Otherwise choosing the same file again, once mended, would do nothing.
  target.value = "";
  choose(files, target === part("folder"));
});

async function choose(files, isFolder) {
  const name = isFolder ? files[0].webkitRelativePath.split("/")[0] : files[0].name;
  const vault = (chosen = { name, key: crypto.getRandomValues(new BigUint64Array(2)).join("-") });
  part("preview").replaceChildren();
  say(hint(`Reading ${name}…`));
  try {
    vault.zip = isFolder ? await packed(files) : withinLimit(files[0]);
  } catch (error) {
    if (vault === chosen) say(problem(error instanceof RangeError ? error.message : `${name} can't be read. Choose it again.`));
    return;
  }
  if (vault === chosen) preview(vault);
}

function withinLimit(blob) {
  if (blob.size > MOST_MEGABYTES * 2 ** 20) throw new RangeError(`A vault can be ${MOST_MEGABYTES} MB at most. Import it a folder at a time.`);
  return blob;
}

// A file that the server would skip goes without its contents, so that it is still named.
async function packed(files) {
  if (files.length > MOST_FILES) throw new RangeError(`A vault can have ${counted(MOST_FILES, "file")} at most.`);
  const isRead = ({ webkitRelativePath: path }) => IS_READ.test(path) && !path.includes("/.");
  withinLimit(new Blob(files.filter(isRead)));
  return withinLimit(await zipped(files.map((file) => [file.webkitRelativePath, isRead(file) ? file : new Blob()])));
}

async function preview(vault) {
  say(hint(`Reading ${vault.name}… Many pictures can take half a minute.`));
  const found = await send(vault, "preview/", {}, () => preview(vault));
  if (!found) return;
  const { created, pictures, skipped, already_here: repeats } = found;
  const summary = `${vault.name} has ${counted(created, "note")} and ${counted(pictures.length, "picture")} to import`;
  const warning = `This campaign already has ${repeats < created ? `${repeats} of these pages` : "these pages"}. An import leaves them as they are, and adds a second copy.`;
  say(
    element("p", {}, element("b", {}, `${summary}${skipped.length ? `, and ${counted(skipped.length, "file")} to skip` : ""}.`)),
    ...(repeats ? [element("p", { className: "note" }, warning)] : []),
    actions(button(repeats ? "Import them again" : "Import them", () => confirmImport(vault), "button primary"), button("Cancel", cancel, "button quiet")),
  );
  part("preview").replaceChildren(...sections(found));
}

function cancel() {
  chosen = undefined;
  say();
  part("preview").replaceChildren();
  part("zip").focus();
}

async function confirmImport(vault) {
  const inputs = [part("zip"), part("folder")];
  say(hint(`Importing ${vault.name}…`));
  for (const input of inputs) input.disabled = true;
  const done = await send(vault, "", { "Idempotency-Key": vault.key }, () => confirmImport(vault));
  for (const input of inputs) input.disabled = false;
  if (!done) return;
  const link = element("a", { className: "button primary", href: document.getElementById("vault").dataset.world }, "See the pages");
  say(element("p", {}, element("b", {}, `Imported ${counted(done.created, "note")}.`), " Only GMs see them until you reveal them, which you can do a folder at a time."), actions(link));
  // What was skipped stays, as there may be something to do about it.
  part("preview").firstElementChild.remove();
  link.focus();
}

// Resolves to the reply's body, or says what went wrong and resolves to nothing.
async function send(vault, route, headers, retry) {
  const address = document.getElementById("vault").dataset.route + route;
  const { status, body } = await request("POST", address, vault.zip, { "Content-Type": "application/zip", ...headers });
  if (vault !== chosen) return;
  if (status === 200 || status === 201) return body;
  const trouble = TROUBLES[troubleOf(status, body)] ?? (status >= 500 && "Something went wrong on the server.");
  if (!trouble) return say(problem(body.message ?? "The server refused it. Try a smaller one."));
  const again = button("Retry", retry);
  say(problem(route ? trouble : `${trouble} Retrying can't import it twice.`), actions(again));
  again.focus();
}
