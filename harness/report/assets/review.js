// A reviewer's work. Only what they chose becomes a label: the judge's own verdicts must not pass for a person's.

const IDENTITY = `${document.documentElement.dataset.identity}:`;
const NOTES = ["reference", "required", "feedback"];
const reviewBar = document.getElementById("reviewed");

// By the position of the case: { claims: { number: { verdict, risk } }, reference, required, feedback }.
const reviews = new Map();
let stored = true;
let undownloaded = false;

// Each case has a key of its own, so that two tabs never overwrite each other. A notebook's frame has no storage,
// and asks notebook.js to keep its work.
function store(position) {
  const value = reviews.has(position) ? JSON.stringify(reviews.get(position)) : null;
  try {
    value ? localStorage.setItem(IDENTITY + position, value) : localStorage.removeItem(IDENTITY + position);
  } catch {
    stored = false;
    parent.postMessage({ harness: "store", position, value }, "*");
  }
}

function restore(items) {
  reviews.clear();
  for (const [key, value] of items) {
    const position = key.slice(IDENTITY.length);
    if (key.startsWith(IDENTITY) && articles.has(position)) reviews.set(position, JSON.parse(value));
  }
  all(".case:not([hidden], [data-packed])").forEach(showReview);
  showReviewBar();
}

function loadReviews() {
  try {
    restore(Object.entries(localStorage));
  } catch {
    parent.postMessage({ harness: "load" }, "*");
  }
}

addEventListener("storage", loadReviews);
addEventListener("message", ({ source: sender, data }) => {
  if (sender !== parent) return;
  if (data?.harness === "loaded") restore(data.items);
  if (data?.harness === "stored") stored = true;
  showReviewBar();
});
addEventListener("beforeunload", (event) => undownloaded && !stored && event.preventDefault());

const caseData = (article) => JSON.parse(article.querySelector(":scope > script").textContent);

// What the form holds before the reviewer types. Missing facts are added to the case's own, so they start empty.
const givenNotes = ({ reference = "", feedback = "", feedback_from: from }) => ({
  reference,
  required: "",
  feedback: from === "user" ? "" : feedback,
});

function showReview(article) {
  const form = article.querySelector(".notes");
  if (!form) return;
  const review = reviews.get(article.dataset.position) ?? {};
  const notes = { ...givenNotes(caseData(article).case), ...review };
  form.classList.toggle(
    "given",
    NOTES.some((name) => name in review),
  );
  for (const name of NOTES) if (form.elements[name].value !== notes[name]) form.elements[name].value = notes[name];
  for (const fields of all(".verdicts", article)) {
    if (!fields.firstChild) fields.append(document.getElementById("verdict").content.cloneNode(true));
    const choice = review.claims?.[fields.closest(".entry").dataset.claim];
    fields.elements.verdict.value = choice?.verdict ?? "";
    fields.elements.risk.value = choice?.risk ?? "";
    fields.classList.toggle("given", Boolean(choice));
  }
}

function showReviewBar() {
  reviewBar.hidden = !reviews.size;
  const where = stored ? "Saved in this browser." : "Not saved until you download.";
  reviewBar.firstElementChild.textContent = `${counted(reviews.size, "answer")} reviewed. ${where}`;
  for (const row of all(".row")) row.classList.toggle("reviewed", reviews.has(row.dataset.position));
}

function saveReview(article, review) {
  const position = article.dataset.position;
  if (!Object.keys(review.claims ?? {}).length) delete review.claims;
  Object.keys(review).length ? reviews.set(position, review) : reviews.delete(position);
  undownloaded = true;
  store(position);
  showReviewBar();
}

document.addEventListener("input", ({ target }) => {
  const [article, fields] = [target.closest(".case"), target.closest(".verdicts")];
  if (!article) return;
  const [review, data] = [reviews.get(article.dataset.position) ?? {}, caseData(article)];
  if (fields) {
    const [{ verdict, risk }, number] = [fields.elements, fields.closest(".entry").dataset.claim];
    // A label needs a verdict, so a risk alone confirms the one that stands, in plain view.
    const chosen = verdict.value || (target === risk && risk.value && data.claims[number - 1].verdict);
    review.claims = { ...review.claims, [number]: { verdict: chosen, risk: risk.value } };
    if (!chosen) delete review.claims[number];
  } else {
    review[target.name] = target.value;
    if (target.value.trim() === givenNotes(data.case)[target.name].trim()) delete review[target.name];
  }
  saveReview(article, review);
  if (fields) showReview(article);
});

document.addEventListener("reset", (event) => {
  event.preventDefault();
  const article = event.target.closest(".case");
  if (!confirm("Clear your verdicts and notes on this answer?")) return;
  saveReview(article, {});
  showReview(article);
});

function labels({ case: record, claims, covers }, choices) {
  const earlier = record.review?.claims ?? [];
  const replaced = covers.map((covered) => covered.some((index) => choices[index + 1]));
  const kept = earlier.filter((_, position) => !replaced[position]);
  claims.forEach(({ reviewed, evidence, ...label }, index) => {
    // A replaced label may have covered other claims too, which keep its verdict and risk.
    const old = earlier.find((_, position) => replaced[position] && covers[position].includes(index));
    const choice = choices[index + 1];
    if (!choice && !(old && reviewed)) return;
    const verdict = choice?.verdict ?? label.verdict;
    const grounds = verdict === label.verdict ? { evidence, reason: old?.reason } : {};
    kept.push({ ...label, ...grounds, verdict, risk: choice?.risk || old?.risk });
  });
  return kept;
}

async function reviewedCase([position, review]) {
  await unpack(articles.get(position));
  const data = caseData(articles.get(position));
  const record = { ...data.case };
  if (review.claims) record.review = { ...record.review, claims: labels(data, review.claims) };
  if ("reference" in review) record.reference = review.reference.trim() || undefined;
  if ("feedback" in review)
    Object.assign(record, { feedback: review.feedback.trim() || undefined, feedback_from: undefined });
  const facts = (review.required ?? "")
    .split("\n")
    .map((fact) => fact.trim())
    .filter(Boolean);
  if (facts.length) record.required = [...new Set([...(record.required ?? []), ...facts])];
  return record;
}

document.getElementById("download").addEventListener("click", async () => {
  const cases = await Promise.all([...reviews].sort(([a], [b]) => a - b).map(reviewedCase));
  const file = new Blob([JSON.stringify(cases, null, 2)], { type: "application/json" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: "reviewed.json" }).click();
  undownloaded = false;
});
