// Runs on a forum's page. It opens the desk, and hands the page over only to that window, once it says it is ready.
void (() => {
  const desk = DESK_ORIGIN;
  const page = document.documentElement.cloneNode(true);
  // The reader's own forms hold their half-written posts and the forum's tokens, and the copy may go to an appeal.
  page.querySelectorAll("input,textarea").forEach((field) => field.remove());
  const sent = { address: location.href, html: "<!doctype html>" + page.outerHTML };
  const tab = open(desk + "/collect", "thread-auditor");
  if (!tab) return alert("Allow pop-ups for this forum, then click the bookmark again.");
  addEventListener("message", function answer(event) {
    if (event.source !== tab || event.origin !== desk || event.data !== "ready") return;
    removeEventListener("message", answer);
    tab.postMessage(sent, desk);
  });
  tab.focus();
})();
