import { renderBasket } from "../src/basket.js";

export default { title: "Basket", render: ({ lines }) => renderBasket(lines) };

export const OneLine = { args: { lines: [{ title: "Enamel mug", pence: 850, quantity: 2 }] } };
