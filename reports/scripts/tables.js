// Sorting and downloading tables.
const cellText = (cell) => cell.textContent.trim().replace(/\s+/g, " ");
const collator = new Intl.Collator("en", { numeric: true });

function sortBy(table, heading) {
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  all("th", table).forEach((other) => other.removeAttribute("aria-sort"));
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const isNumber = heading.classList.contains("number");
  const keyed = [...table.tBodies[0].rows].map((row) => {
    const cell = row.cells[heading.cellIndex];
    const text = cell.dataset.sort ?? cell.dataset.log10 ?? cell.dataset.value ?? cellText(cell);
    const key = isNumber ? parseFloat(text.replaceAll(",", "")) : text;
    return { row, key, isEmpty: text === "" || text === "–" || Number.isNaN(key) };
  });
  keyed.sort((a, b) => a.isEmpty - b.isEmpty || sign * (isNumber ? a.key - b.key : collator.compare(a.key, b.key)));
  keyed.forEach(({ row }) => table.tBodies[0].append(row));
}

function csvCell(cell) {
  let text = cellText(cell);
  if (cell.classList.contains("number")) text = text.replace(/(?<=\d),(?=\d{3})/g, "");
  // A spreadsheet would run such text as a formula.
  if (/^[=+@-]/.test(text) && Number.isNaN(Number(text))) text = `'${text}`;
  return `"${text.replaceAll('"', '""')}"`;
}

for (const table of all("table[data-name]")) {
  const pictures = all("tbody tr:first-child svg", table).map((svg) => svg.closest("td").cellIndex);
  const isData = (cell) => !pictures.includes(cell.cellIndex);
  for (const heading of all("th", table).filter(isData)) {
    heading.replaceChildren(make("button", { type: "button", onclick: () => sortBy(table, heading) }, heading.textContent));
  }
  const lines = () => [...table.rows].map((row) => [...row.cells].filter(isData).map(csvCell).join(","));
  const save = () => download(`${table.dataset.name}.csv`, "text/csv", `\ufeff${lines().join("\n")}\n`);
  if (table.dataset.name) table.parentElement.after(tool("Download CSV", save));
}
