// The address after "#" says all that is shown, so it can be sent, and Back and a reload work.

const address = () => new URLSearchParams(location.hash.slice(1));
const named = (name, root) => all(`[data-at~="${CSS.escape(name)}"]`, root);
const PLACE = ["case", "of", "claim", "at"];

// Links are followed here: in a notebook's frame the browser would resolve "#" against the notebook's own address.
function go(parts, { replace = false, quiet = false } = {}) {
  const url = `${location.href.split("#")[0]}#${parts}`;
  if (replace || `${parts}` === `${address()}`) {
    history.replaceState(null, "", url);
  } else {
    history.replaceState({ scroll: scrollY }, "");
    history.pushState(null, "", url);
  }
  return show({ quiet });
}

// The present address with some parts changed. An empty part is dropped.
function amended(changes) {
  const parts = address();
  for (const [name, value] of Object.entries(changes)) value ? parts.set(name, value) : parts.delete(name);
  return parts;
}

// A link into a case keeps the list's filters, for the way back.
function withFilters(parts) {
  for (const [name, value] of address()) if (!PLACE.includes(name)) parts.set(name, value);
  return parts;
}

// Ties a form's fields to the parts of the address with their names. Typing makes one step of history.
function bindForm(section, limitName, dropped = {}) {
  const form = section.querySelector("form");
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", ({ target }) => {
    const replace = target.type === "search" && address().has(target.name);
    go(amended({ [target.name]: target.value, [limitName]: "", at: "", ...dropped }), { replace, quiet: true });
  });
  section.querySelector(".more").addEventListener("click", () => {
    go(amended({ [limitName]: limitOf(limitName) + PAGE }), { replace: true, quiet: true });
  });
  return () => {
    const parts = address();
    for (const field of form.elements) {
      const value = parts.get(field.name) ?? field.querySelector("[selected]")?.value ?? "";
      if (field.value !== value) field.value = value;
    }
    return form.elements;
  };
}

const limitOf = (name) => Number(address().get(name)) || PAGE;

document.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  const link = event.target.closest('a[href^="#"]');
  if (link) {
    event.preventDefault();
    const parts = new URLSearchParams(link.getAttribute("href").slice(1));
    // A sentence can be the evidence of several claims. The way back is to the one that led here.
    const claim = address().get("claim");
    if (link.dataset.at?.split(" ").includes(`for-${claim}`)) parts.set("claim", claim);
    go(parts.has("case") ? withFilters(parts) : parts);
  }
  const fold = event.target.closest("summary")?.parentElement;
  if (fold?.dataset.link && !fold.open) {
    event.preventDefault();
    fold.open = true;
    go(new URLSearchParams(fold.dataset.link.slice(1)), { quiet: true });
  }
});
