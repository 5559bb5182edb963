/**
 * Draws each level's board as it comes near the screen, since there may be thousands.
 * @param {typeof import("../../../web/table.js").drawInstance} draw
 */
export function drawLevels(draw) {
  /** @type {Set<HTMLElement>} */
  const waiting = new Set(document.querySelectorAll("[data-instance]"));
  /** @param {Element} felt */
  const show = (felt) => {
    if (!(felt instanceof HTMLElement) || !waiting.delete(felt)) return;
    draw(felt, JSON.parse(felt.dataset.instance ?? ""));
  };
  const observer = new IntersectionObserver((entries) => {
    for (const {target, isIntersecting} of entries) if (isIntersecting) show(target);
  }, {rootMargin: "100%"});
  [...waiting].slice(0, 50).forEach(show);
  waiting.forEach((felt) => observer.observe(felt));
  addEventListener("beforeprint", () => waiting.forEach(show));
}
