// While a GM sees the campaign as a player, each link and question goes on as that player.

export function asSeen(href) {
  const member = document.getElementById("seeing-as")?.dataset.member;
  const address = new URL(href, location);
  if (!member || address.origin !== location.origin) return href;
  address.searchParams.set("see_as", member);
  return href.startsWith("?") ? address.search + address.hash : address.href;
}

// A redraw brings links back as the server wrote them, so each is changed only as it is used.
function carryOn({ target }) {
  const link = target.closest?.("main a[href]:not(#seeing-as a, [href^='#'])");
  if (link && document.getElementById("seeing-as")) link.setAttribute("href", asSeen(link.getAttribute("href")));
}

for (const type of ["click", "auxclick", "contextmenu"]) document.addEventListener(type, carryOn, { capture: true });
document.addEventListener("htmx:configRequest", ({ detail }) => (detail.path = asSeen(detail.path)));
