// Shows what the address asks for: a case, or the overview.

const TITLE = document.title;
let openCase = null;

// `quiet` leaves the scroll and the focus alone, for a change that the reader made in place.
async function show({ quiet = false, scroll } = {}) {
  const parts = address();
  const [article, left] = [caseAt(parts) ?? null, openCase];
  if (article) await unpack(article);
  const pair = await showPairs();
  if (`${parts}` !== `${address()}`) return;

  openCase = article;
  if (overview) {
    if (left) left.hidden = true;
    if (article) article.hidden = false;
    overview.hidden = Boolean(article);
    document.title = article ? `${article.dataset.case}: ${article.querySelector("h1").textContent}` : TITLE;
    if (article !== left) {
      scrollTo(0, 0);
      (article ?? overview).focus({ preventScroll: true });
    }
  }
  showCases();
  showSteps(article);
  if (article) {
    showPlace(article, parts);
  } else if (!quiet) {
    const target = named(parts.get("at") ?? "", overview)[0] ?? pair;
    if (target) pointAt(target);
    if (left) caseList.querySelector(`[data-position="${left.dataset.position}"]`).focus({ preventScroll: true });
  }
  if (scroll !== undefined) scrollTo(0, scroll);
}

addEventListener("popstate", ({ state }) => show({ scroll: state?.scroll }));
loadReviews();
show().then(unpackAhead);
