// Runs all of axe's rules. Measuring contrast takes most of their time, so text is measured only if its style is new.
async (passedLines) => {
  const passed = new Set(passedLines.split("\n"));

  const backdrop = (element) => {
    if (!element) return "";
    const { backgroundColor, backgroundImage, opacity } = getComputedStyle(element);
    const isClear = backgroundColor === "rgba(0, 0, 0, 0)" && backgroundImage === "none" && opacity === "1";
    return (isClear ? "" : ` on ${backgroundColor} ${backgroundImage} ${opacity}`) + backdrop(element.parentElement);
  };
  const styleOf = (element) => {
    const { color, fontSize, fontWeight, textShadow } = getComputedStyle(element);
    return `${color} ${fontSize} ${fontWeight} ${textShadow}${backdrop(element)}`;
  };
  const showsText = (element) =>
    element.checkVisibility() &&
    (element.matches("input, select, textarea") ||
      [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()));

  const options = { resultTypes: ["violations"], selectors: false };
  const results = [await axe.run({ ...options, rules: { "color-contrast": { enabled: false } } })];
  const passedStyles = [];
  const unmeasured = [...document.body.querySelectorAll("*")].filter(
    (element) => showsText(element) && !passed.has(styleOf(element)),
  );
  if (unmeasured.length) {
    const contrast = await axe.run(unmeasured, { ...options, runOnly: ["color-contrast"] });
    results.push(contrast);
    // Text that axe can't measure, or needn't, has been dealt with too.
    if (!contrast.violations.length) passedStyles.push(...new Set(unmeasured.map(styleOf)));
  }

  const faults = results
    .flatMap((result) => result.violations)
    .map(({ id, nodes }) => `${id}: ${nodes.slice(0, 3).map((node) => node.html.slice(0, 160))}`);
  if (document.documentElement.scrollWidth > innerWidth) faults.push("scrolls sideways");
  return { faults, passedStyles };
}
