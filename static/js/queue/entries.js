// What the queue holds, and every change that can happen to it. Nothing here waits, sends or touches the page.
//
// An entry's `kind` is one of:
//   edit    `fields` to store in a `resource`. Each has its `text`, and the `base` version that it was typed over.
//           One that the server merges line by line also has the `baseText` that it was typed over.
//   action  a form's `values`, such as an attack or a purchase.
//   draft   `fields` typed in a form and not accepted yet. It is never sent.
//
// Its `state` is one of:
//   waiting   It goes in its turn. Once sent it keeps its `request`, so that a retry is the same request.
//   held      The rules refused it. It goes again with later edits, which may make it legal.
//   conflict  Someone else changed the same field, and the user has to choose.
//   refused   The server said no, and the user has to mend or discard it.
//   failed    The server broke, so it may or may not have been done.
//   saved     Kept a while, with the `version` that it made, for edits that were typed on top of it.

const HOUR = 3_600_000;
export const REPLY_TIMEOUT = 15_000;
const LONGEST_RETRY = 15_000;
// The tab that made an entry gets to send it, and so sees the reply, unless that tab has gone.
const OTHER_TABS_WAIT = 1000;
const TIME_TO_READ = 2000;
// A server that fails every time mustn't hold up the queue for good.
const MOST_TRIES_AFTER_ERRORS = 20;
const TOO_OLD = "This waited more than a day for the server, so it wasn't sent.";

const within = (name, outer) => name === outer || name.startsWith(`${outer}.`);
const overlap = (a, b) => within(a, b) || within(b, a);
const section = (name) => name.split(".", 2).join(".");
const fieldsOf = (entries) => entries.flatMap((entry) => entry.fields ?? []);
const alike = (entries, { kind, resource }) => entries.filter((each) => each.kind === kind && each.resource === resource);
const remove = (entries, entry) => entries.splice(entries.indexOf(entry), 1);

export const isSetAside = (entry) => ["held", "conflict", "refused", "failed"].includes(entry.state);

// Whether the user had `earlier` before their eyes when they typed `later`.
export function follows(later, earlier) {
  if (later.after.includes(earlier.id)) return true;
  return later.tab === earlier.tab && later.number > earlier.number && earlier.number > later.since;
}

// A field's own earlier save is no conflict for it. Nothing else ever moves its base.
// That save's version may hold another's lines, which the field lacks, so its `baseText` moves only to what it sent.
export function moveBase(field, resource, entries, typed = field) {
  const saves = alike(entries, { kind: "edit", resource }).filter(
    (entry) => entry.state === "saved" && entry.fields.some((saved) => overlap(field.name, saved.name) && follows(typed, saved)),
  );
  for (const { version, fields } of saves) {
    if (!(version > field.base)) continue;
    field.base = version;
    if (field.baseText !== undefined) field.baseText = fields.find(({ name }) => name === field.name)?.text ?? field.baseText;
  }
}

export function tidy(entries, now) {
  const unsaved = entries.filter((entry) => entry.state !== "saved");
  for (const entry of unsaved.filter(({ kind }) => kind === "edit")) {
    for (const field of entry.fields) moveBase(field, entry.resource, entries);
  }
  for (const entry of entries.filter(({ fields }) => fields)) {
    const replacements = fieldsOf(mayReplace(entry, entries));
    const kept = entry.fields.filter((field) => !replacements.some((later) => within(field.name, later.name) && follows(later, field)));
    if (kept.length < entry.fields.length) Object.assign(entry, { fields: kept, request: undefined });
  }
  return entries.filter((entry) => entry.fields?.length !== 0 && now - entry.at < lifetime(entry, entries));
}

function mayReplace(entry, entries) {
  const others = alike(entries, entry).filter((other) => other !== entry);
  if (entry.state === "saved") return others.filter((other) => other.state === "saved" && other.fields[0]?.tab === entry.fields[0].tab);
  if (entry.state !== "waiting") return others;
  // More of the same word replaces the part that hasn't left yet. Anything else keeps its turn.
  const next = entries.slice(entries.indexOf(entry) + 1).find((other) => other.state === "waiting");
  return entry.typing && !entry.request && others.includes(next) ? [next] : [];
}

function lifetime(entry, entries) {
  if (entry.state === "saved") return HOUR;
  if (entry.refusal?.seen) return 12 * HOUR;
  if (entry.kind !== "draft") return Infinity;
  // A tick outlasts its form's submit, but shouldn't outlast the evening.
  return alike(entries, entry).some((draft) => draft.typing) ? 30 * 24 * HOUR : 12 * HOUR;
}

// When this tab may next send something, or undefined if nothing waits.
export function nextDue(entries, tab) {
  const [first, second] = entries.filter((entry) => entry.state === "waiting");
  if (!first) return undefined;
  const due = second && !first.request ? first.at : first.due;
  return first.tab === tab ? due : due + OTHER_TABS_WAIT;
}

// Gives the entry that this tab should send now, if there is one.
export function claim(entries, tab, now, key) {
  while (nextDue(entries, tab) <= now) {
    const entry = entries.find((each) => each.state === "waiting");
    // The server forgets a key after a week, and nobody expects last week's purchase.
    if (entry.kind === "action" && now - entry.at > 24 * HOUR) {
      Object.assign(entry, { state: "failed", refusal: { message: TOO_OLD } });
      continue;
    }
    if (!entry.request && entry.kind === "edit") {
      const sections = entry.fields.map((field) => section(field.name));
      joinHeld(entries, entry, (held) => held.fields.some((field) => sections.includes(section(field.name))));
    }
    entry.request ??= { key, values: { ...valuesOf(entry), ...(entry.fragments && preview(entries, entry.resource)) } };
    return Object.assign(entry, { tab, due: now + REPLY_TIMEOUT });
  }
}

function valuesOf({ fields, values }) {
  if (!fields) return values;
  const texts = Object.fromEntries(fields.map(({ name, text }) => [name, text]));
  const bases = fields.filter(({ base }) => base !== undefined);
  if (bases.length) texts.base_version = Math.max(...bases.map(({ base }) => base));
  for (const { name, base } of bases) if (base < texts.base_version) texts[`base_version.${name}`] = base;
  for (const { name, baseText } of fields) if (baseText !== undefined) texts[`base_${name}`] = baseText;
  return texts;
}

// A sheet is drawn as it would be with these, and says what is wrong with them. It never stores them.
export function preview(entries, resource) {
  const shown = alike(entries, { kind: "edit", resource }).filter((entry) => entry.state === "held" || isMalformed(entry));
  return Object.fromEntries(fieldsOf(shown).map(({ name, text }) => [`unsaved.${name}`, text]));
}

export const isMalformed = (entry) => entry.state === "refused" && entry.refusal.status === 400;

function joinHeld(entries, entry, wanted = () => true) {
  const clashes = (held) => held.fields.some(({ name }) => entry.fields.some((field) => field.name === name));
  const held = alike(entries, entry).find((other) => other !== entry && other.state === "held" && wanted(other) && !clashes(other));
  if (!held) return false;
  remove(entries, held);
  Object.assign(entry, { fields: [...held.fields, ...entry.fields], typing: false });
  return true;
}

// `reply` is `{ status, body, retryAfter }`, with status 0 if none came.
export function settle(entries, key, { status, body = {}, retryAfter = 0 }, now) {
  const entry = entries.find((each) => each.request?.key === key && each.state === "waiting");
  if (!entry) return;
  // An error may hide a save, and later text can't be merged until it is known whether there was one.
  const mustKnow = status >= 500 && entry.tries < MOST_TRIES_AFTER_ERRORS && entry.fields?.some(({ baseText }) => baseText !== undefined);
  const trouble = troubleOf(status, body) ?? (mustKnow ? "busy" : undefined);
  if (trouble) {
    const pause = Math.max(retryAfter, Math.min(500 * 2 ** entry.tries++, LONGEST_RETRY));
    Object.assign(entry, { trouble, due: now + pause });
  } else if (status < 300) {
    accept(entries, entry, body, now);
  } else {
    Object.assign(entry, { trouble: undefined, refusal: { ...body, status, at: now } });
    if (status >= 500) entry.state = "failed";
    else refuse(entries, entry, now);
  }
}

export function troubleOf(status, body = {}) {
  if (status === 401 || body.reason === "csrf") return "signedOut";
  // A proxy gives 502 or 504 when it can't reach the server.
  return { 0: "offline", 408: "offline", 429: "busy", 502: "offline", 503: "busy", 504: "offline" }[status];
}

function accept(entries, entry, { version }, now) {
  if (entry.kind === "edit" && version !== undefined) {
    const fields = entry.fields.map((field) => ({ ...field, text: field.baseText === undefined ? undefined : field.text, baseText: undefined }));
    Object.assign(entry, { state: "saved", version, fields, request: undefined, refusal: undefined });
  } else {
    remove(entries, entry);
  }
  dropDrafts(entries, entry);
  const wasRead = (other) => other.kind === "action" && other.state === "refused" && entry.at - other.refusal.at > TIME_TO_READ;
  for (const stale of entries.filter((other) => other.tab === entry.tab && wasRead(other))) remove(entries, stale);
  entry.at = now;
  retryHeld(entries, entry.resource, entry, now);
}

function refuse(entries, entry, now) {
  const { status, conflicts, errors = {} } = entry.refusal;
  // A refusal leaves its key free, and what goes next may differ.
  Object.assign(entry, { state: conflicts ? "conflict" : "refused", request: undefined, typing: false });
  if (entry.kind !== "edit") return;
  const malformed = entry.fields.filter(({ name }) => name in errors);
  if (status === 422 && entry.fragments) {
    if (joinHeld(entries, entry)) resend(entry, entry.tab, now);
    else entry.state = "held";
  } else if (status === 400 && malformed.length && malformed.length < entry.fields.length) {
    const rest = { ...entry, id: `${entry.id}+`, fields: entry.fields.filter((field) => !malformed.includes(field)) };
    entry.fields = malformed;
    entries.splice(entries.indexOf(entry), 0, resend(rest, entry.tab, now));
  }
}

function dropDrafts(entries, { drafts = [] }) {
  for (const draft of entries.filter((each) => each.kind === "draft" && drafts.includes(each.fields[0].id))) remove(entries, draft);
}

function resend(entry, tab, now) {
  return Object.assign(entry, { state: "waiting", tab, at: now, due: now, tries: 0, trouble: undefined, refusal: undefined });
}

// The sheet has changed, so what it refused may be legal now.
export function retryHeld(entries, resource, { tab, page }, now) {
  for (const entry of alike(entries, { kind: "edit", resource })) {
    if (entry.state === "held") Object.assign(resend(entry, tab, now), { page });
  }
}

export function hurry(entries, now) {
  for (const entry of entries) if (entry.state === "waiting") entry.due = Math.min(entry.due, now);
}

export function markSeen(entries, id) {
  for (const entry of entries) if (entry.id === id && entry.state === "refused") entry.refusal = { ...entry.refusal, seen: true };
}

// What the user can do about an entry that was set aside.

export function retry(entries, entry, tab, now) {
  resend(entry, tab, now);
}

export function discard(entries, entry) {
  remove(entries, entry);
  if (entry.state !== "refused") dropDrafts(entries, entry);
}

export function keepMine(entries, entry, tab, now) {
  const { version } = entry.refusal;
  const removed = Object.fromEntries(removedIn(entry).map(({ path, entry: whole }) => [path, JSON.stringify(whole)]));
  if (entry.kind === "action") {
    entry.values = { ...removed, ...entry.values, base_version: version };
  } else {
    // Other edits to an entry that was removed go back with it.
    const sameEntry = (other) => other !== entry && other.state === "conflict" && removedIn(other).some(({ path }) => path in removed);
    const isNew = (other) => other.fields.every(({ name }) => !entry.fields.some((field) => field.name === name));
    for (const other of alike(entries, entry).filter(sameEntry)) {
      if (isNew(other)) entry.fields.push(...remove(entries, other)[0].fields);
    }
    const wholes = Object.entries(removed).map(([name, text]) => ({ ...entry.fields[0], name, text }));
    entry.fields = [...wholes, ...entry.fields].map((field) => ({ ...field, base: version }));
    chooseLines(entry, "yours");
  }
  resend(entry, tab, now);
}

// Where lines are in dispute, the server gives a base for each choice, with which the rest of both texts is kept.
function chooseLines({ fields, refusal }, side) {
  for (const { path, base_text: bases } of refusal.conflicts) {
    const field = bases && fields.find(({ name }) => name === path);
    if (field) field.baseText = bases[side];
  }
}

const removedIn = (entry) => entry.refusal.conflicts.flatMap((conflict) => conflict.removed ?? []);

export function useTheirs(entries, entry, tab, now) {
  const inLines = (conflict) => entry.kind === "edit" && conflict.base_text;
  const isClear = (name) => !entry.refusal.conflicts.some((conflict) => overlap(name, conflict.path) && !inLines(conflict));
  if (entry.kind === "edit") chooseLines(entry, "theirs");
  if (entry.kind === "action") entry.values = Object.fromEntries(Object.entries(entry.values).filter(([name]) => isClear(name)));
  else entry.fields = entry.fields.filter(({ name }) => isClear(name));
  resend(entry, tab, now);
}
