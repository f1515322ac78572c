/** A Vite plugin that starts each built script with a comment. */
export function banner(text) {
  return {
    name: "banner",
    renderChunk: (code) => `/*! ${text} */\n${code}`,
  };
}
