// Sorting and downloading tables.
const cellText = (cell) => cell.textContent.trim().replace(/\s+/g, " ");
const collator = new Intl.Collator("en", { numeric: true });

const isNumeral = (text) => /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text);

// From its logarithm, since a p-value can be too small for a number.
function pValue(log10) {
  if (log10 > -300) return String(10 ** log10);
  const exponent = Math.floor(log10);
  return Number.isFinite(log10) ? `${10 ** (log10 - exponent)}e${exponent}` : "0";
}

// What a cell stands for, without the rounding and the marks that help a reader.
function cellValue(cell, isNumber) {
  if (cell.dataset.log10) return pValue(+cell.dataset.log10);
  const text = cell.dataset.value ?? cellText(cell);
  if (text === "–") return "";
  return isNumber ? text.replace(/(?<=\d),(?=\d{3})/g, "").replace("−", "-") : text;
}

const holdsNumbers = (heading) => heading.classList.contains("number");

function sortBy(table, heading) {
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  all("th", table).forEach((other) => other.removeAttribute("aria-sort"));
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const rows = [...table.tBodies[0].rows];
  const cells = rows.map((row) => row.cells[heading.cellIndex]);
  const texts = cells.map((cell) => cell.dataset.sort ?? cell.dataset.log10 ?? cellValue(cell, holdsNumbers(heading)));
  const isNumber = holdsNumbers(heading) || texts.every((text) => !text || isNumeral(text));
  const keyed = texts.map((text, place) => {
    const key = isNumber ? parseFloat(text) : text;
    return { row: rows[place], key, isEmpty: text === "" || Number.isNaN(key) };
  });
  keyed.sort((a, b) => a.isEmpty - b.isEmpty || sign * (isNumber ? a.key - b.key : collator.compare(a.key, b.key)));
  keyed.forEach(({ row }) => table.tBodies[0].append(row));
}

function csvCell(cell, heading) {
  const text = cellValue(cell, holdsNumbers(heading));
  if (!text || (holdsNumbers(heading) && isNumeral(text))) return text;
  // A spreadsheet would run such text as a formula.
  const isFormula = /^\s*[=+@-]/.test(text) && !isNumeral(text);
  return `"${isFormula ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

for (const table of all("table[data-name]")) {
  const pictures = all("tbody tr:first-child svg", table).map((svg) => svg.closest("td").cellIndex);
  const isData = (cell) => !pictures.includes(cell.cellIndex);
  for (const heading of all("th", table).filter(isData)) {
    heading.replaceChildren(make("button", { type: "button", onclick: () => sortBy(table, heading) }, heading.textContent));
  }
  const lines = () => [...table.rows].map((row) => [...row.cells].filter(isData).map((cell) => csvCell(cell, table.rows[0].cells[cell.cellIndex])).join(","));
  const save = () => download(`${table.dataset.name}.csv`, "text/csv", `\ufeff${lines().join("\n")}\n`);
  if (table.dataset.name) table.parentElement.after(tool("Download CSV", save));
}
