// Keeps the user's place while the server's fragments are morphed in, and announces what changed.

import { rememberCaret } from "./caret.js";

const CONTROLS = "input:not([type=hidden], :disabled), select, textarea, button:not([tabindex='-1'], .term), a[href]";

// `isBusy(control)` says that the user's value is newer than the server's.
export function protectFromMorph(isBusy) {
  const { callbacks } = Idiomorph.defaults;
  callbacks.beforeNodeMorphed = (present, incoming) => {
    if (present.name && "value" in present) present.serverValue = incoming.value;
    return !present.hasAttribute?.("data-keep") && !incoming.hasAttribute?.("data-unchanged");
  };
  callbacks.beforeAttributeUpdated = (attribute, element, change) => {
    if (attribute === "open" || attribute === "tabindex") return change !== "remove";
    // The user has dragged it to a size, or the editor has its list open.
    if (element.type === "textarea" && /^(style|aria-(controls|activedescendant))$/.test(attribute)) return false;
    if (!["value", "checked", "selected"].includes(attribute)) return true;
    return !isBusy(element.closest("select") ?? element);
  };
}

// Focuses the element with this id, or else the nearest one up its dotted path.
export function focusPath(id, { scroll = true } = {}) {
  for (let steps = id.split("."); steps.length; steps.pop()) {
    const path = steps.join(".");
    const found = [path, `${path}:details`, `${path}:row`].map((each) => document.getElementById(each));
    const [exact, ...wrappers] = found;
    const element = exact ?? wrappers.map((wrapper) => wrapper?.querySelector(CONTROLS)).find(Boolean);
    if (!element) continue;
    element.closest("details")?.setAttribute("open", "");
    if (!element.matches(CONTROLS)) element.tabIndex = -1;
    element.focus({ preventScroll: true });
    // Typing then replaces a new entry's stand-in name.
    if (scroll && element.type === "text") element.select();
    if (scroll) element.scrollIntoView({ block: element.offsetHeight > innerHeight / 2 ? "start" : "nearest" });
    return;
  }
}

// Call before a swap, and call what it returns after.
export function rememberPlace(root) {
  const active = document.activeElement;
  const top = active.getBoundingClientRect().top;
  const trail = [];
  for (let element = active; root.contains(element); element = element.parentElement) {
    if (element.id) trail.push(element.id);
  }
  const said = announcements(root);
  const restoreCaret = active.type === "textarea" && rememberCaret(active);

  return () => {
    if (trail.length && !root.contains(document.activeElement)) {
      focusPath(trail.find((id) => document.getElementById(id)), { scroll: false });
    } else if (trail.length && document.activeElement === active) {
      // A message appearing above mustn't move the control from under the pointer.
      (active.closest("[data-scrolls]") ?? window).scrollBy(0, active.getBoundingClientRect().top - top);
      if (restoreCaret) restoreCaret();
    }
    const news = [...announcements(root)].filter(([id, text]) => said.has(id) && said.get(id) !== text);
    const problem = document.getElementById(`${active.name}:messages`)?.querySelector(".problem")?.textContent;
    const words = [problem, ...news.map(([, text]) => text)].filter(Boolean).join(" ");
    if (words) document.getElementById("announcer").textContent = words;
  };
}

function announcements(root) {
  return new Map([...root.querySelectorAll("[data-announce]")].map((element) => [element.id, element.dataset.announce]));
}
