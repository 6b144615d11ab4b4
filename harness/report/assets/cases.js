// The list of a suite. A search looks at the rows first, and then for the same phrase inside every case.

const caseList = document.getElementById("cases");
const caseFields = caseList && bindForm(caseList, "cases");
const folded = (text) => text.normalize("NFKC").toLowerCase();
const caseRows = all(".row").map((node) => {
  const facets = JSON.parse(node.dataset.facets);
  return { node, facets, outside: folded([node.textContent, ...Object.values(facets).flat()].join(" ")) };
});

const ENTITIES = { "&amp;": "&", "&lt;": "<", "&gt;": ">", "&#34;": '"', "&#39;": "'", "&nbsp;": " " };

// Parsing a thousand cases as HTML takes too long. Users' own "<" is always escaped, so every "<" opens a tag of ours.
function textOf(html) {
  const lines = html
    .replace(/<(script|fieldset)[^]*?<\/\1>/g, "")
    .replace(/\s+/g, " ")
    .replace(/<\/(?:p|li|td|h\d|dt|dd|pre|summary|div)>|<br>/g, "\n")
    .replace(/<(?:[^>"]|"[^"]*")*>/g, "")
    .replace(/&[#\w]+;/g, (entity) => ENTITIES[entity] ?? entity)
    .split("\n");
  return [...new Set(lines)].join(" ").replace(/ {2,}/g, " ").normalize("NFKC");
}

let indexing;
let indexed = false;

async function indexCases() {
  for (let start = 0; start < caseRows.length; start += PAGE) {
    const read = async (row) => (row.inside = textOf(await source(articles.get(row.node.dataset.position))));
    await Promise.all(caseRows.slice(start, start + PAGE).map(read));
  }
  indexed = true;
  showCases();
}

function excerpt(text, pattern) {
  const found = pattern.exec(text);
  if (!found) return [];
  const [start, end] = [found.index, found.index + found[0].length];
  const mark = Object.assign(document.createElement("mark"), { textContent: found[0] });
  return [`…${text.slice(Math.max(0, start - 50), start)}`, mark, `${text.slice(end, end + 70)}…`];
}

function showCases() {
  if (!caseList) return;
  const [fields, parts] = [caseFields(), address()];
  const phrase = folded(fields.search.value).trim().replace(/\s+/g, " ");
  if (phrase) indexing ??= indexCases();
  const pattern = new RegExp(phrase.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"), "i");
  const [outside, inside] = [[], []];
  for (const row of caseRows) {
    if (Object.entries(row.facets).some(([name, values]) => parts.has(name) && !values.includes(parts.get(name))))
      continue;
    const onRow = phrase.split(" ").every((term) => row.outside.includes(term));
    const found = onRow ? [] : excerpt(row.inside ?? "", pattern);
    row.node.querySelector(".found").replaceChildren(...found);
    if (onRow || found.length) (onRow ? outside : inside).push(row.node);
  }
  listRows(caseList, [...outside, ...inside], limitOf("cases"));
  const deeper =
    phrase && !indexed ? " Searching inside them…" : inside.length ? ` ${inside.length} only inside the case.` : "";
  caseList.querySelector("[role=status]").textContent =
    `${outside.length + inside.length} of ${counted(caseRows.length, "case")}.${deeper}`;
}

// The links above a case: to the list, and to its neighbours in the list as it is filtered.
function showSteps(article) {
  const nav = document.querySelector(".bar nav");
  nav.hidden = !(article && caseList);
  if (nav.hidden) return;
  const rows = all(".matches", caseList);
  const place = rows.findIndex((row) => row.dataset.position === article.dataset.position);
  for (const link of nav.children) {
    const step = Number(link.dataset.step);
    const target = step
      ? place >= 0 && rows[place + step]?.getAttribute("href")
      : `#${withFilters(new URLSearchParams("at=cases"))}`;
    target ? link.setAttribute("href", target) : link.removeAttribute("href");
  }
}
