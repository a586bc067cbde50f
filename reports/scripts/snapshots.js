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
  drawArcs(svg, nodes, shown, chosen);
  return { chosen, nodes, regulators: shown };
}

function drawArcs(svg, nodes, regulators, chosen) {
  const paths = { regulates: "", regulated: "", others: "" };
  for (const end of nodes) {
    for (const start of end.above.map((index) => regulators.get(index))) {
      if (!start || start === end) continue;
      const kind = start.name === chosen ? "regulates" : end.name === chosen ? "regulated" : "others";
      paths[kind] += `M${start.x} ${start.y}Q${(start.x + end.x) / 5} ${(start.y + end.y) / 5} ${end.x} ${end.y}`;
    }
  }
  Object.entries(paths).forEach(([kind, path]) => svg.querySelector(`.${kind}`).setAttribute("d", path));
}

// What one panel shows of the chosen gene. It claims nothing about a role in which the gene is not drawn.
function partnersSentence({ chosen, nodes, regulators }, data) {
  if (!chosen) return ["no regulator reaches the least score."];
  const name = make("strong", {}, chosen);
  const node = nodes.find((each) => each.name === chosen);
  if (!node) return [name, " is not drawn: its score is too low there."];
  const listed = (kind, words, found) => [
    make("span", { className: kind }, words), ` ${[...new Set(found.map((each) => each.name))].join(", ") || "none of those drawn"}`,
  ];
  const regulated = listed("regulated", "regulated by", node.above.map((index) => regulators.get(index)).filter(Boolean));
  const index = data.names.indexOf(chosen);
  if (index < 0) return [name, " is ", ...regulated, "."];
  if (!regulators.has(index)) return [name, " is drawn only as a target, and is ", ...regulated, "."];
  return [name, " ", ...listed("regulates", "regulates", nodes.filter((each) => each.above.includes(index))), ", and is ", ...regulated, "."];
}

// Conditions may have been sampled at different times.
const nearestFrame = (frames, time) => frames.reduce((a, b) => (Math.abs(b.at - time) < Math.abs(a.at - time) ? b : a));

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
  const [figure, partners] = [box.querySelector("figure"), make("div", { className: "partners" })];
  const caption = figure.querySelector("figcaption");
  const legend = make("div", { className: "legend" }, partners, make("p", { className: "caption" }, ...caption.childNodes));
  const twin = make("figure", { className: "half", hidden: true }, figure.firstChild.cloneNode(true), make("figcaption"));
  offerDownload(twin);
  box.prepend(bar);
  figure.after(twin);
  box.append(legend);

  function show(panel, condition, frame, chosen) {
    const svg = panel.querySelector("svg");
    svg.ariaLabel = `Regulatory snapshot in ${data.conditions[condition]} at ${frame.time}`;
    panel.querySelector("figcaption").textContent = data.conditions[condition];
    const drawn = drawSnapshot(svg, data, frame, inputs.threshold.value / 100, chosen);
    const place = data.conditions.length > 1 ? `In ${data.conditions[condition]} at` : "At";
    partners.append(make("p", {}, `${place} ${frame.time}, `, ...partnersSentence(drawn, data)));
    return drawn.chosen;
  }

  // Only the slider sets this, so a visit to a condition with other times does not move it.
  let wantedTime = data.frames[0][data.peak].at;

  function update(hovered) {
    const frames = data.frames[inputs.condition.value];
    const frame = nearestFrame(frames, wantedTime);
    inputs.time.max = frames.length - 1;
    inputs.time.value = frames.indexOf(frame);
    inputs.time.ariaValueText = outputs.time.value = frame.time;
    outputs.threshold.value = `${inputs.threshold.value}% of the best`;
    partners.replaceChildren();
    const chosen = show(figure, inputs.condition.value, frame, hovered ?? genes[inputs.gene.value]);
    twin.hidden = inputs.other.value === "";
    if (!twin.hidden) show(twin, inputs.other.value, nearestFrame(data.frames[inputs.other.value], frame.at), chosen);
  }

  const nameAt = (event) => event.target.closest("g[data-name]")?.dataset.name;
  inputs.time.oninput = () => (wantedTime = data.frames[inputs.condition.value][inputs.time.value].at);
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
