// Conveniences only: every page but the bookmarklet's works without them.

// The content security policy allows no style attribute in the markup.
for (const share of document.querySelectorAll("[data-share]")) share.style.flexGrow = share.dataset.share;

document.addEventListener("click", async (event) => {
  if (event.target.closest("a[href^='javascript:']")) event.preventDefault();
  if (event.target.closest("[data-back]")) { event.preventDefault(); history.back(); }
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const box = document.getElementById(button.dataset.copy);
  box.select();
  // The clipboard API exists only on https and on loopback.
  const copied = await (navigator.clipboard?.writeText(box.value).then(() => true, () => false) ?? document.execCommand("copy"));
  button.nextElementSibling.textContent = copied ? "Copied." : "Selected. Copy it with Ctrl+C.";
});

const unreachable = document.querySelector("#unreachable");
if (unreachable) document.addEventListener("htmx:afterRequest", (event) => { unreachable.hidden = event.detail.xhr.status !== 0; });

const box = document.querySelector("#box");
if (box) {
  const { files, text } = box.elements;
  const checkSize = () => {
    const size = [...files.files].reduce((sum, file) => sum + file.size, 0);
    files.setCustomValidity(size > box.dataset.largest ? box.dataset.tooLarge : "");
  };
  files.addEventListener("change", checkSize);
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  addEventListener("dragover", (event) => { if (hasFiles(event)) { event.preventDefault(); box.classList.add("dropping"); } });
  addEventListener("dragleave", () => box.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    box.classList.remove("dropping");
    const all = new DataTransfer();
    for (const file of [...files.files, ...event.dataTransfer.files]) all.items.add(file);
    files.files = all.files;
    checkSize();
  });
  text.addEventListener("keydown", (event) => {
    const loneLink = /^\s*https?:\/\/\S+\s*$/.test(text.value);
    if (event.key === "Enter" && (loneLink || event.ctrlKey || event.metaKey)) { event.preventDefault(); box.requestSubmit(); }
  });
}
