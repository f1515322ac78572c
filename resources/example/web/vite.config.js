import { banner } from "./src/plugins/banner.js";

export default {
  build: { lib: { entry: "src/basket.js", formats: ["es"] } },
  plugins: [banner("Storefront. See THIRD_PARTY.md for notices.")],
};
