// Pause, resume and read now go to the REST API.
import { refresh } from "./live.js";
import { request } from "./request.js";

const box = document.getElementById("toast");
let timer;

export function toast(tone, text) {
  Object.assign(box, { className: `toast ${tone}`, textContent: text });
  clearTimeout(timer);
  timer = setTimeout(() => (box.textContent = ""), tone === "bad" ? 12000 : 4000);
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.dataset.action) return;
  event.preventDefault();
  try {
    await request(`${form.dataset.action}?${new URLSearchParams(new FormData(form))}`, { method: "POST" });
    form.closest(".menu")?.removeAttribute("open");
    toast("good", form.dataset.done);
    refresh();
  } catch (error) {
    toast("bad", error.message);
  }
});
