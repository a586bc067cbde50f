// Finding the modules that hold a gene. Each key of the index is a gene's names, between tabs.
function moduleLink(id) {
  const target = document.getElementById(`module-${id}`) ? `#module-${id}` : `#row-${id}`;
  const onclick = () => (document.querySelector(target).closest("details") ?? {}).open = true;
  return make("a", { href: target, onclick }, id);
}

function searchGenes(genes, text) {
  const words = text.toUpperCase().split(/[\s,;]+/).filter(Boolean);
  const whole = text.trim().toUpperCase();
  const exact = genes.filter(({ keys }) => keys.some((key) => key === whole || words.includes(key)));
  return exact.length || !whole ? exact : genes.filter(({ keys }) => keys.some((key) => key.startsWith(whole)));
}

for (const index of all("#holders")) {
  const genes = Object.entries(JSON.parse(index.textContent)).map(([names, modules]) => (
    { names: names.replaceAll("\t", " / "), keys: names.toUpperCase().split("\t"), modules }
  ));
  const input = make("input", { type: "search", placeholder: "Symbols or ids", autocomplete: "off" });
  const results = make("div", { id: "found", role: "status" });
  index.after(make("div", { className: "controls" }, make("label", {}, "Find a gene", input)), results);
  input.oninput = () => {
    const found = searchGenes(genes, input.value);
    const lines = found.slice(0, 12).map(({ names, modules }) => (
      make("p", {}, make("strong", {}, names), ` is in module${modules.length > 1 ? "s" : ""}`, ...modules.flatMap((id) => [" ", moduleLink(id)]))
    ));
    if (found.length > 12) lines.push(make("p", {}, `And ${found.length - 12} more genes.`));
    if (input.value.trim() && !found.length) lines.push(make("p", {}, "No module holds that gene."));
    results.replaceChildren(...lines);
    const ids = new Set(found.flatMap(({ modules }) => modules.map(String)));
    all("table.overview tbody tr").forEach((row) => row.classList.toggle("found", ids.has(row.querySelector("a").textContent)));
  };
}
