// Runs in the notebook, and keeps a reviewer's work for a report's frame, which is shut off from the browser's storage.
// A frame reaches only the keys under its own identity.
if (!window.harnessReviews) {
  window.harnessReviews = true;
  addEventListener("message", ({ source, data }) => {
    const frame = [...document.querySelectorAll("iframe[data-harness]")].find((each) => each.contentWindow === source);
    if (!frame) return;
    const prefix = `${frame.dataset.harness}:`;
    if (data.harness === "load") {
      const items = Object.entries(localStorage).filter(([key]) => key.startsWith(prefix));
      source.postMessage({ harness: "loaded", items }, "*");
    } else if (data.harness === "store") {
      const key = prefix + data.position;
      data.value ? localStorage.setItem(key, data.value) : localStorage.removeItem(key);
      source.postMessage({ harness: "stored" }, "*");
    }
  });
}
