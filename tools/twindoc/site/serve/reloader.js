// Added as a page is served, never to its file. A hidden tab does not wait: browsers ration connections.
(() => {
  const seen = document.currentScript.dataset.version;
  let waiting;
  // A reload takes longer than the build did, so the new text is shown first.
  async function reload(reply) {
    try {
      const html = await reply.text();
      const fresh = new DOMParser().parseFromString(html, "text/html").querySelector("[role=main]");
      document.querySelector("[role=main]").replaceChildren(...fresh.childNodes);
      await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    } catch {
      // The theme marks no main part, and the reload alone must do.
    }
    location.reload();
  }
  async function wait() {
    waiting?.abort();
    const { signal } = (waiting = new AbortController());
    const query = new URLSearchParams({ page: location.pathname, seen });
    while (!document.hidden && !signal.aborted) {
      const reply = await fetch("/.twindoc/wait?" + query, { signal }).catch(() => null);
      if (reply?.status === 200) return reload(reply);
      if (!reply?.ok) await new Promise((resume) => setTimeout(resume, 1000));
    }
  }
  document.addEventListener("visibilitychange", wait);
  wait();
})();
