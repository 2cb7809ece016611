// Takes one page from the window that opened this one, and asks the desk what it is. Only the user can keep it.
const form = document.querySelector("#arrival");
const PATIENCE_MS = 4000;
const show = (arrived) => { form.hidden = !arrived; document.querySelector("#nothing").hidden = arrived; };
const givingUp = setTimeout(() => show(false), window.opener ? PATIENCE_MS : 0);

addEventListener("message", function receive(event) {
  const { address, html } = event.data ?? {};
  if (!window.opener || event.source !== window.opener || typeof address !== "string" || typeof html !== "string") return;
  // The browser vouches for the origin, so no site can pass a page off as another's.
  if (!address.startsWith(`${event.origin}/`)) return;
  removeEventListener("message", receive);
  clearTimeout(givingUp);
  show(true);
  const files = new DataTransfer();
  files.items.add(new File([html], "page.html"));
  form.elements.page.files = files.files;
  form.elements.address.value = address;
  htmx.trigger("#preview", "arrived");
});

// A moment's pause, so that a click meant for the page before cannot land on the button.
document.addEventListener("htmx:afterSettle", () => setTimeout(() => form.querySelector("button")?.removeAttribute("disabled"), 600));
document.addEventListener("DOMContentLoaded", () => window.opener?.postMessage("ready", "*"));
