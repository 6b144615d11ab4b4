"use strict";

const all = (selector, root = document) => [...root.querySelectorAll(selector)];

// Links are followed by hand: their target may be folded away, and a notebook's frame has no address of its own.
document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  const target = link && document.getElementById(link.getAttribute("href").slice(1));
  if (!target) return;
  event.preventDefault();
  const evidence = all(".evidence a", target.matches(".entry") ? target : link);
  const shown = [target, ...evidence.map((a) => document.getElementById(a.getAttribute("href").slice(1)))];
  for (const node of all(".current")) node.classList.remove("current");
  for (const node of shown.filter(Boolean)) {
    node.classList.add("current");
    for (let fold = node.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  }
  (target.querySelector(":scope > summary") ?? target).focus();
});

// The list of a suite.

async function unpack(row) {
  const bytes = Uint8Array.from(atob(row.dataset.packed), (character) => character.charCodeAt(0));
  delete row.dataset.packed;
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  row.insertAdjacentHTML("beforeend", await new Response(stream).text());
}

function listCases(section) {
  const PAGE = 50;
  const form = section.querySelector("form");
  const more = section.querySelector("#more");
  const fold = (text) => text.normalize("NFKC").toLowerCase();
  const rows = all(".row", section).map((node) => {
    const facets = JSON.parse(node.dataset.facets);
    const text = [node.firstElementChild.textContent, node.dataset.search, ...Object.values(facets).flat()];
    node.addEventListener("toggle", () => node.dataset.packed && unpack(node));
    return { node, facets, text: fold(text.join(" ")) };
  });
  let limit = PAGE;

  function update() {
    const terms = fold(form.elements.search.value).split(/\s+/);
    const chosen = all("select", form).filter((select) => select.value);
    let found = 0;
    for (const { node, facets, text } of rows) {
      const matches =
        terms.every((term) => text.includes(term)) && chosen.every(({ name, value }) => facets[name].includes(value));
      node.hidden = !matches || ++found > limit;
    }
    more.hidden = found <= limit;
    section.querySelector("[role=status]").textContent =
      `${found} of ${rows.length} match. The number on the right is faithfulness.`;
  }

  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    limit = PAGE;
    update();
  });
  more.addEventListener("click", () => {
    limit += PAGE;
    update();
  });
  update();
}

all("#cases").forEach(listCases);

// Review. Only what the reviewer chose becomes a label: the judge's own verdicts must not pass for a person's.

const bar = document.getElementById("reviewed");
const caseData = (article) => JSON.parse(article.querySelector(":scope > script").textContent);
const choices = (root) => all(".review", root).filter((fields) => fields.elements.verdict.value);
let unsaved = false;

function reviewedCase(article) {
  const { case: record, claims, covers } = caseData(article);
  const chosen = new Map(choices(article).map((fields) => [Number(fields.dataset.claim), fields.elements]));
  const earlier = record.review?.claims ?? [];
  const replaced = covers.map((covered) => covered.some((index) => chosen.has(index)));
  const labels = earlier.filter((_, position) => !replaced[position]);
  claims.forEach(({ reviewed, evidence, ...label }, index) => {
    // A replaced label may have covered other claims too, which keep its verdict and risk.
    const old = earlier.find((_, position) => replaced[position] && covers[position].includes(index));
    const choice = chosen.get(index);
    if (!choice && !(old && reviewed)) return;
    const verdict = choice?.verdict.value ?? label.verdict;
    const kept = verdict === label.verdict ? { evidence, reason: old?.reason } : {};
    labels.push({ ...label, ...kept, verdict, risk: choice?.risk.value || old?.risk });
  });
  return { ...record, review: { ...record.review, claims: labels } };
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches(".start-review")) return;
  const article = target.closest(".case");
  target.setAttribute("aria-pressed", article.classList.toggle("reviewing"));
  for (const fold of all(".more-claims", article)) fold.open = true;
});

document.addEventListener("change", ({ target }) => {
  const fields = target.closest(".review");
  if (!fields) return;
  const { verdict, risk } = fields.elements;
  // A label needs a verdict, so a risk alone confirms the one that stands, in plain view.
  if (target === risk && risk.value && !verdict.value) {
    verdict.value = caseData(fields.closest(".case")).claims[fields.dataset.claim].verdict;
  }
  if (!verdict.value) risk.value = "";
  fields.classList.toggle("chosen", Boolean(verdict.value));
  const count = choices(document).length;
  unsaved = count > 0;
  bar.hidden = !unsaved;
  bar.firstElementChild.textContent = `${count} ${count === 1 ? "claim" : "claims"} reviewed`;
});

bar.querySelector("button").addEventListener("click", () => {
  const cases = all(".case").filter((article) => choices(article).length).map(reviewedCase);
  const file = new Blob([JSON.stringify(cases, null, 2)], { type: "application/json" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: "reviewed.json" }).click();
  unsaved = false;
});

addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
