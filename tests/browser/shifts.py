"""Layout shifts, as the browser itself reports them."""

WATCH = """
const nameOf = (node) => (node instanceof Element ? node.id || `${node.localName}.${node.classList}` : node?.data);
const describe = ({ node, previousRect: from, currentRect: to }) =>
  `${nameOf(node)} by ${Math.round(to.x - from.x)}, ${Math.round(to.y - from.y)}`;
const seen = [];
const observer = new PerformanceObserver((list) => seen.push(...list.getEntries()));
observer.observe({ type: "layout-shift", buffered: true });
window.takeShifts = async () => {
  for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
  return [...seen.splice(0), ...observer.takeRecords()].map(({ value, sources }) => [value, sources.map(describe)]);
};
"""


def watch_shifts(page):
    page.add_init_script(f"{{{WATCH}}}")


def take_shifts(page):
    """Gives each shift since the last call, with its score and what moved. One that follows a press counts too."""
    return page.evaluate("takeShifts()")
