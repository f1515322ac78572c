// Prints each link on a page that answers with an error. Usage: node check-links.js URL
const page = new URL(process.argv[2]);
const html = await (await fetch(page)).text();

for (const [, href] of html.matchAll(/href="([^"#]+)/g)) {
  const link = new URL(href, page);
  if (!link.protocol.startsWith("http")) continue;
  const { ok, status } = await fetch(link, { method: "HEAD" });
  if (!ok) {
    console.log(`${status} ${link}`);
    process.exitCode = 1;
  }
}
