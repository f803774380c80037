// The system's theme applies until the user chooses one.
{
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const announce = () => dispatchEvent(new Event("themechange"));

  root.dataset.theme = localStorage.getItem("sluice-theme") ?? "";
  system.addEventListener("change", announce);
  document.addEventListener("click", ({ target }) => {
    if (!target.closest("#theme")) return;
    const dark = root.dataset.theme ? root.dataset.theme === "dark" : system.matches;
    root.dataset.theme = dark ? "light" : "dark";
    localStorage.setItem("sluice-theme", root.dataset.theme);
    announce();
  });
}
