// Added as a page is served, never to its file. A hidden tab does not wait: browsers ration connections.
(() => {
  const seen = document.currentScript.dataset.version;
  let waiting;
  async function wait() {
    waiting?.abort();
    const { signal } = (waiting = new AbortController());
    const query = new URLSearchParams({ page: location.pathname, seen });
    while (!document.hidden && !signal.aborted) {
      const reply = await fetch("/.twindoc/wait?" + query, { signal }).catch(() => null);
      if (reply?.status === 200) return location.reload();
      if (!reply?.ok) await new Promise((resume) => setTimeout(resume, 1000));
    }
  }
  document.addEventListener("visibilitychange", wait);
  wait();
})();
