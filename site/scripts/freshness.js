// Inline in each page, as a page that a cache has kept may name files that are gone.
(async () => {
  const here = new URL(location.href);
  const asked = here.searchParams.get("build");
  here.searchParams.delete("build");
  if (asked) history.replaceState(null, "", here);
  const response = await fetch(`version.txt?${Date.now()}`, { cache: "no-store" });
  const latest = response.ok ? await response.text() : "";
  const { dataset } = document.documentElement;
  if (!/^[0-9a-f]{12}$/.test(latest) || latest === dataset.version) return;
  // A cache that ignores queries has no other page to give, so this one must stay playable.
  if (latest === asked) return void (dataset.unobtainable = latest);
  // No cache has a page at this address yet.
  here.searchParams.set("build", latest);
  location.replace(here);
})().catch(() => {});
