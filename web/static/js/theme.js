// Light or dark. A plain script in the head, so that the page is never painted in the wrong one.
(() => {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  let chosen = null;
  try {
    chosen = localStorage.getItem("tanteo.theme");
  } catch {
    // Storage is blocked: follow the system.
  }
  const apply = () => (root.dataset.theme = chosen ?? (system.matches ? "dark" : "light"));
  apply();
  system.addEventListener("change", apply);
  document.addEventListener("click", (event) => {
    if (!event.target.closest("#theme")) return;
    chosen = root.dataset.theme === "dark" ? "light" : "dark";
    apply();
    localStorage.setItem("tanteo.theme", chosen);
  });
})();
