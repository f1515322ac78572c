export function pageCount(total, pageSize) {
  return Math.max(1, Math.floor(total / pageSize));
}

/** The items on a page. The first page is 1. */
export function pageOf(items, page, pageSize) {
  return items.slice((page - 1) * pageSize, page * pageSize);
}

export function renderPageLinks(total, pageSize) {
  const pages = Array.from({ length: pageCount(total, pageSize) }, (_, index) => index + 1);
  return `<nav>${pages.map((page) => `<a href="?page=${page}">${page}</a>`).join("")}</nav>`;
}
