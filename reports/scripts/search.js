// Saying, for each name typed, what became of that gene.
const MOST_SUGGESTIONS = 10;
const between = (items, mark) => items.flatMap((item, place) => (place ? [mark, item] : [item]));

// A module with no section has only its row in the list of all.
function placeOf(moduleId, spelling) {
  const section = document.getElementById(`module-${moduleId}`);
  const rows = section ? all("table.members tbody tr", section) : [];
  const own = rows.find((row) => row.cells[1].textContent === spelling);
  if (own) own.id ||= `member-${moduleId}-${own.sectionRowIndex}`;
  return own ?? section ?? document.getElementById(`row-${moduleId}`);
}

function moduleLink(moduleId, spelling) {
  const home = document.getElementById(`module-${moduleId}`) ?? document.getElementById(`row-${moduleId}`);
  if (!home) return String(moduleId);
  // The row is looked for only when it is wanted, since a pasted list can be long.
  const link = make("a", { href: `#${home.id}` }, moduleId);
  link.onclick = () => {
    const place = placeOf(moduleId, spelling);
    for (let box = place; (box = box.parentElement.closest("details"));) box.open = true;
    link.href = `#${place.id}`;
  };
  return link;
}

// For each listed module that holds the gene, the first of its rows there.
function holdings(genes, gene) {
  const rows = (genes.data_rows[gene] ?? []).map((row) => row || genes.symbol[gene]);
  const pairs = rows.flatMap((row, place) => (genes.module_ids[gene][place] ?? []).map((id) => [id, row]));
  return new Map(pairs.reverse().sort(([a], [b]) => a - b));
}

function fateOf(genes, gene, programs) {
  const reasons = (genes.reasons[gene] ?? []).map((reason) => ` Left out ${reason}.`);
  if (!genes.data_rows[gene]) return reasons.length ? ["is in no module.", ...reasons] : ["was not measured in this data set."];
  if (!genes.n_modules[gene]) return ["was measured, but is in no module.", ...reasons];
  const held = holdings(genes, gene);
  const ofKind = (noun, isProgram) => {
    const links = [...held].filter(([id]) => programs.includes(id) === isProgram).map((pair) => moduleLink(...pair));
    return links.length ? make("span", {}, `${noun}${links.length > 1 ? "s" : ""} `, ...between(links, ", ")) : "";
  };
  const rest = genes.n_modules[gene] - held.size;
  const unlisted = rest ? `${rest} module${rest > 1 ? "s" : ""} that only the full report lists` : "";
  return ["is in ", ...between([ofKind("program", true), ofKind("module", false), unlisted].filter(Boolean), ", and in "), "."];
}

function answer(genes, name, found, programs) {
  const line = (...parts) => make("p", {}, ...parts);
  const about = (gene, lead) => {
    const symbol = genes.symbol[gene];
    return [lead, make("strong", {}, symbol), genes.id[gene] && ` (${genes.id[gene]})`, " ", ...fateOf(genes, gene, programs)];
  };
  const typed = make("strong", {}, name);
  if (!found.length) return [line(typed, " is unknown: neither the data nor any reference has that name.")];
  if (found.length === 1) return [line(...about(found[0], genes.symbol[found[0]].toUpperCase() === name.toUpperCase() ? "" : `${name}: `))];
  const choices = found.map((gene) => make("li", {}, ...about(gene, "")));
  return [line(typed, " is ambiguous. It could mean:"), make("ul", {}, ...choices)];
}

function suggestions(genes, name, found, choose) {
  const start = name.toUpperCase();
  const longer = genes.symbol.filter((symbol, gene) => genes.data_rows[gene] && !found.includes(gene) && symbol.toUpperCase().startsWith(start));
  const buttons = longer.slice(0, MOST_SUGGESTIONS).map((symbol) => tool(symbol, () => choose(symbol)));
  const rest = longer.length > buttons.length ? `and ${longer.length - buttons.length} more` : "";
  return buttons.length ? [make("p", { className: "quiet" }, "Measured genes that begin so: ", ...buttons, rest)] : [];
}

async function setUpSearch(index) {
  const [genes, programs] = [await unpack(index.textContent), JSON.parse(index.dataset.programs)];
  const input = make("input", { type: "search", placeholder: "Symbols, ids or aliases", autocomplete: "off" });
  const [results, offered] = [make("div", { id: "found", role: "status" }), make("div", { id: "suggested" })];
  index.after(make("div", { className: "controls" }, make("label", {}, "Find a gene", input)), results, offered);
  let lexicon;

  function search(text) {
    lexicon ??= lexiconOf(genes);
    const asked = namesIn(lexicon, text).map((name) => [name, resolve(lexicon, name)]);
    results.replaceChildren(...asked.flatMap(([name, found]) => answer(genes, name, found, programs)));
    offered.replaceChildren(...(asked.length === 1 ? suggestions(genes, ...asked[0], (symbol) => search((input.value = symbol))) : []));
    const links = new Set(asked.flatMap(([, found]) => found).flatMap((gene) => [...holdings(genes, gene).keys()]).map((id) => `#module-${id}`));
    all("table.overview tbody tr").forEach((row) => row.classList.toggle("found", links.has(row.querySelector("a")?.hash)));
  }

  input.oninput = () => search(input.value);
}

all("#holders").forEach(setUpSearch);
