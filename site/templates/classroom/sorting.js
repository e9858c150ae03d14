// Sorts a table by the heading that is pressed. Where it has several bodies, each moves as one.
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });
const isNumber = (key) => key !== "" && !Number.isNaN(Number(key));
const compare = (a, b) => (isNumber(a) && isNumber(b) ? a - b : collator.compare(a, b));

for (const button of document.querySelectorAll("table.sortable th button")) {
  button.addEventListener("click", () => {
    const heading = button.closest("th");
    const table = heading.closest("table");
    const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const each of heading.parentElement.cells) each.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
    const byBody = table.tBodies.length > 1 || table.tBodies[0]?.id;
    const parent = byBody ? table : table.tBodies[0];
    const keyed = [...(byBody ? table.tBodies : parent.rows)].map((element) => {
      const cell = (byBody ? element.rows[0] : element).cells[heading.cellIndex];
      return { element, key: cell?.dataset.sort ?? cell?.textContent.trim() ?? "" };
    });
    keyed.sort((a, b) => direction * compare(a.key, b.key));
    const sorted = document.createDocumentFragment();
    for (const { element } of keyed) sorted.append(element);
    parent.insertBefore(sorted, byBody ? table.tFoot : null);
  });
}
