// Downloading figures, and the choice between a true time axis and even spacing.
function offerDownload(figure) {
  const svg = figure.querySelector("svg");
  const text = () => new XMLSerializer().serializeToString(svg);
  figure.append(tool("Download SVG", () => download(`${svg.ariaLabel}.svg`, "image/svg+xml", text())));
}

function respace(panel, spacing) {
  const [from, to] = [panel.dataset.spacing, spacing].map((name) => panel.querySelector(`.axis-${name}`));
  const [old, wanted] = [from, to].map((axis) => axis.dataset.places.split(" "));
  for (const path of all(".trace", panel)) {
    const moved = path.getAttribute("d").replace(/([\d.]+) ([-\d.]+)/g, (_, x, y) => `${wanted[old.indexOf(x)]} ${y}`);
    path.setAttribute("d", moved);
  }
  from.setAttribute("display", "none");
  to.removeAttribute("display");
  panel.dataset.spacing = spacing;
}

all("figure").forEach(offerDownload);

const spacingTools = all("svg.profiles").map((svg) => svg.closest("figure").appendChild(tool("", switchSpacing)));
const isEven = () => document.querySelector(".panel").dataset.spacing === "even";
const nameSpacingTools = () => spacingTools.forEach((each) => (each.textContent = isEven() ? "Use true time" : "Space times evenly"));

function switchSpacing() {
  const spacing = isEven() ? "true" : "even";
  all(".panel").forEach((panel) => respace(panel, spacing));
  nameSpacingTools();
}

nameSpacingTools();
