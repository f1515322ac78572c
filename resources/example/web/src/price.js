const pounds = new Intl.NumberFormat("en-GB", { style: "currency", currency: "GBP" });

export function formatPrice(pence) {
  return pounds.format(pence / 100);
}
