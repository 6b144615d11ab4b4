// One case: the chosen claim, its evidence, and whatever else the address points at.

const caseAt = (parts) =>
  [...articles.values()].find(
    ({ dataset }) => !overview || (dataset.case === parts.get("case") && dataset.of === (parts.get("of") ?? "")),
  );

function highlight(nodes) {
  for (const node of nodes) {
    node.classList.add("current");
    unfold(node);
  }
}

// Scrolls the passages alone, so that the answer stays where it is.
function revealEvidence(pane, marks) {
  if (!marks.length) return;
  const [mark, box] = [marks[0].getBoundingClientRect(), pane.getBoundingClientRect()];
  // A passage's name stays at the top of the box, over its text.
  const [offset, margin] = [mark.top - box.top, 100];
  if (offset < margin / 2 || mark.bottom > Math.min(box.bottom, innerHeight)) pane.scrollTop += offset - margin;
}

// Brings the passages fully on screen, where they stand beside the answer.
function alignWorkspace(article) {
  const { top, bottom } = article.querySelector(".workspace").getBoundingClientRect();
  const beside = getComputedStyle(article.querySelector("aside")).position === "sticky";
  if (beside && (top > 0 || bottom < innerHeight)) scrollBy(0, top);
  return beside;
}

function pointAt(target) {
  unfold(target);
  target.scrollIntoView({ block: target.matches("mark, a") ? "center" : "start" });
  (target.querySelector(":scope > summary, :scope > label > textarea") ?? target).focus({ preventScroll: true });
}

function showPlace(article, parts) {
  const [number, pane, chosen] = [
    parts.get("claim"),
    article.querySelector(".passages"),
    article.querySelector(".chosen"),
  ];
  for (const node of all(".current", article)) node.classList.remove("current");
  const entry = all(".entry", article).find((node) => node.dataset.claim === number && !chosen.contains(node));
  chosen.hidden = !entry;
  chosen.querySelector("ul").replaceChildren(...(entry ? [entry.cloneNode(true)] : []));
  showReview(article);

  const said = entry ? named(`claim-${number}`, article) : [];
  const targets = named(parts.get("at") ?? "", article);
  const inPane = targets.length > 0 && pane.contains(targets[0]);
  const evidence = inPane ? targets : entry ? named(`for-${number}`, pane) : [];
  highlight([...said, ...evidence]);
  if (!entry && !inPane) {
    if (!pane.scrollTop) revealEvidence(pane, all(".guilty", pane));
    return targets[0] && pointAt(targets[0]);
  }

  const beside = alignWorkspace(article);
  if (inPane && !beside) return pointAt(targets[0]);
  said[0]?.scrollIntoView({ block: beside ? "nearest" : "start" });
  const guilty = evidence.filter((mark) => mark.matches(".guilty"));
  revealEvidence(pane, guilty.length ? guilty : evidence);
  (inPane ? (targets[0].querySelector("summary") ?? targets[0]) : chosen).focus({ preventScroll: true });
}

async function closeClaim(article) {
  const [said] = named(`claim-${address().get("claim")}`, article);
  await go(amended({ claim: "", at: "" }), { quiet: true });
  said?.focus();
}

document.addEventListener(
  "click",
  ({ target }) => target.matches(".chosen > button") && closeClaim(target.closest(".case")),
);
document.addEventListener("keydown", ({ key }) => {
  const article = document.querySelector(".chosen:not([hidden])")?.closest(".case:not([hidden])");
  if (key === "Escape" && article) closeClaim(article);
});
