import { escapeHtml } from "./html.js";
import { formatPrice } from "./price.js";

export function basketTotal(lines) {
  return lines.reduce((sum, line) => sum + line.pence * line.quantity, 0);
}

export function renderBasket(lines) {
  if (lines.length === 0) return "<p>No items.</p>";
  const items = lines.map((line) => `<li>${line.quantity} × ${escapeHtml(line.title)} <button>✕</button></li>`);
  return `<ul>${items.join("")}</ul><p>Total: ${formatPrice(basketTotal(lines))}</p>`;
}
