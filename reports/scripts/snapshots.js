// A snapshot's places are fixed. Showing another time or condition fills them from another frame.
function drawSnapshot(svg, data, frame, threshold, chosen) {
  const palette = svg.querySelector("[data-shades]").dataset.shades.split(" ");
  const nodes = [];
  const fill = (group, name, above, circle) => {
    const [dot, label] = group.children;
    Object.entries(circle).forEach(([key, value]) => dot.setAttribute(key, value));
    label.setAttribute("font-weight", name === chosen ? "bold" : "normal");
    group.dataset.name = name;
    nodes.push({ name, above, x: +dot.getAttribute("cx"), y: +dot.getAttribute("cy") });
  };
  const shown = new Map();
  all(".regulators > g", svg).forEach((group, place) => {
    const index = frame.order[place];
    const isShown = frame.shares[place] > 0 && frame.shares[place] >= threshold;
    group.setAttribute("display", isShown ? "inline" : "none");
    if (!isShown) return;
    chosen ||= data.names[index];
    group.lastChild.textContent = data.regulators[index];
    fill(group, data.names[index], data.aboveRegulator[index], { r: frame.radii[place] });
    shown.set(index, nodes.at(-1));
  });
  all(".targets > g", svg).forEach((group, place) => {
    fill(group, data.targets[place], data.aboveTarget[place], { fill: palette[frame.shades[place]] });
  });
  svg.querySelector(".moment").textContent = frame.time;
  return { chosen, ...drawArcs(svg, nodes, shown, chosen) };
}

function drawArcs(svg, nodes, regulators, chosen) {
  const paths = { regulates: "", regulated: "", others: "" };
  const partners = { regulates: new Set(), regulated: new Set(), others: new Set() };
  for (const end of nodes) {
    for (const start of end.above.map((index) => regulators.get(index))) {
      if (!start || start === end) continue;
      const kind = start.name === chosen ? "regulates" : end.name === chosen ? "regulated" : "others";
      paths[kind] += `M${start.x} ${start.y}Q${(start.x + end.x) / 5} ${(start.y + end.y) / 5} ${end.x} ${end.y}`;
      partners[kind].add(kind === "regulates" ? end.name : start.name);
    }
  }
  Object.entries(paths).forEach(([kind, path]) => svg.querySelector(`.${kind}`).setAttribute("d", path));
  return partners;
}

function snapshotControls(data) {
  const slider = (max, value) => make("input", { type: "range", min: 0, max, value });
  const choice = (names, first) => make("select", {}, ...first.map((text) => new Option(text, "")), ...names.map((name, index) => new Option(name, index)));
  const genes = [...new Set([...data.names, ...data.targets])].sort(collator.compare);
  const inputs = {
    time: slider(data.frames[0].length - 1, data.peak),
    threshold: slider(100, 100 * data.threshold),
    gene: choice(genes, ["the leader"]),
    condition: choice(data.conditions, []),
    other: choice(data.conditions, ["nothing"]),
  };
  const outputs = { time: make("output"), threshold: make("output") };
  const titles = { time: "Time", threshold: "Least score", gene: "Highlight" };
  if (data.conditions.length > 1) Object.assign(titles, { condition: "Condition", other: "Beside" });
  const labels = Object.entries(titles).map(([key, title]) => make("label", {}, title, inputs[key], outputs[key] ?? ""));
  return { inputs, outputs, genes, bar: make("div", { className: "controls" }, ...labels) };
}

function setUpSnapshots(box) {
  const data = JSON.parse(box.querySelector("script").textContent);
  const { inputs, outputs, genes, bar } = snapshotControls(data);
  const [figure, partners] = [box.querySelector("figure"), make("p", { className: "partners" })];
  const caption = figure.querySelector("figcaption");
  const legend = make("div", { className: "legend" }, partners, make("p", { className: "caption" }, ...caption.childNodes));
  const twin = make("figure", { className: "half", hidden: true }, figure.firstChild.cloneNode(true), make("figcaption"));
  offerDownload(twin);
  box.prepend(bar);
  box.append(twin, legend);

  function show(panel, condition, frame, chosen) {
    const svg = panel.querySelector("svg");
    svg.ariaLabel = `Regulatory snapshot in ${data.conditions[condition]} at ${frame.time}`;
    panel.querySelector("figcaption").textContent = data.conditions[condition];
    return drawSnapshot(svg, data, frame, inputs.threshold.value / 100, chosen);
  }

  function update(hovered) {
    const frames = data.frames[inputs.condition.value];
    inputs.time.max = frames.length - 1;
    const frame = frames[inputs.time.value];
    inputs.time.ariaValueText = outputs.time.value = frame.time;
    outputs.threshold.value = `${inputs.threshold.value}% of the best`;
    const found = show(figure, inputs.condition.value, frame, hovered ?? genes[inputs.gene.value]);
    const listed = (kind, words) => [make("span", { className: kind }, words), ` ${[...found[kind]].join(", ") || "none of these"}`];
    partners.replaceChildren(make("strong", {}, found.chosen ?? "No regulator"), " ", ...listed("regulates", "regulates"), ", and is ", ...listed("regulated", "regulated by"), ".");
    twin.hidden = inputs.other.value === "";
    if (twin.hidden) return;
    // The other condition may have been sampled at other times.
    const distance = (each) => Math.abs(parseFloat(each.time) - parseFloat(frame.time));
    const nearest = data.frames[inputs.other.value].reduce((a, b) => (distance(b) < distance(a) ? b : a));
    show(twin, inputs.other.value, nearest, found.chosen);
  }

  const nameAt = (event) => event.target.closest("g[data-name]")?.dataset.name;
  bar.oninput = () => update();
  for (const svg of all("svg", box)) {
    svg.onpointerover = (event) => update(nameAt(event));
    svg.onpointerleave = () => update();
    svg.onclick = (event) => {
      inputs.gene.value = nameAt(event) === undefined ? "" : genes.indexOf(nameAt(event));
      update();
    };
  }
  update();
}

all(".snapshots").forEach(setUpSnapshots);
