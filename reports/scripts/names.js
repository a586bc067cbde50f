// Which genes a typed name stands for. The columns are those of sql/queries/report/holders.sql.
const TIERS = ["ids", "symbols", "aliases", "others"];
const MOST_WORDS_IN_A_NAME = 4;

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

function lexiconOf(genes) {
  const lexicon = new Map();
  TIERS.forEach((column, tier) => genes[column].forEach((names, gene) => {
    for (const name of (names ?? []).map((each) => each || genes.symbol[gene])) {
      const folded = name.toUpperCase();
      if (!lexicon.has(folded)) lexicon.set(folded, []);
      lexicon.get(folded).push({ name, tier, gene });
    }
  }));
  return lexicon;
}

// In the order of _base.resolve: the exact spelling first, and then id, symbol and alias.
function resolve(lexicon, typed) {
  const name = typed.replace(/^(ENS[A-Z]*[GTP]\d{11})\.\d+$/i, "$1");
  const offers = lexicon.get(name.toUpperCase()) ?? [];
  const exact = offers.filter((offer) => offer.name === name);
  const meant = exact.length ? exact : offers;
  const genesOf = (tier) => meant.filter((offer) => offer.tier === tier).map((offer) => offer.gene);
  const best = new Set(genesOf(meant[0]?.tier));
  // A row of the data that has an ambiguous name stands for itself.
  return [...new Set([...(best.size > 1 ? genesOf(TIERS.indexOf("others")) : []), ...best])];
}

// A name may itself hold a comma or a space, as ARG5,6 does, so the longest known one is taken.
function namesIn(lexicon, text) {
  if (resolve(lexicon, text.trim()).length) return [text.trim()];
  const [words, names] = [[...text.matchAll(/[^\s,;"]+/g)], new Set()];
  const phrase = (first, last) => text.slice(words[first].index, words[last].index + words[last][0].length);
  for (let first = 0; first < words.length;) {
    let last = Math.min(first + MOST_WORDS_IN_A_NAME, words.length) - 1;
    while (last > first && !resolve(lexicon, phrase(first, last)).length) last--;
    names.add(phrase(first, last));
    first = last + 1;
  }
  return [...names];
}
