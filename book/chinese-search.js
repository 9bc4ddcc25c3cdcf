// mdBook's index leaves out Chinese, which has no spaces between its words. So a query with Chinese in it is looked for
// in the sections' own text, which the index also holds.
(() => {
  const CHINESE = /\p{Script=Han}/u;
  const TEASER_MARGIN = 40;
  const index = window.elasticlunr.Index.prototype;
  const searchWords = index.search;

  // mdBook marks only whole words in a teaser, so the term gets spaces around it.
  function teaser(body, term) {
    const start = body.toLowerCase().indexOf(term);
    if (start < 0) return body.slice(0, 2 * TEASER_MARGIN);
    const end = start + term.length;
    const before = body.slice(Math.max(0, start - TEASER_MARGIN), start);
    return `${before} ${body.slice(start, end)} ${body.slice(end, end + TEASER_MARGIN)}`;
  }

  index.search = function (query, options) {
    if (!CHINESE.test(query)) return searchWords.call(this, query, options);
    const terms = query.toLowerCase().split(/\s+/).filter(Boolean);
    const count = (text) => terms.reduce((sum, term) => sum + text.toLowerCase().split(term).length - 1, 0);
    return Object.entries(this.documentStore.docs)
      .filter(([, doc]) => terms.every((term) => `${doc.title} ${doc.body}`.toLowerCase().includes(term)))
      .map(([ref, doc]) => ({
        ref,
        score: 10 * count(doc.title) + count(doc.body),
        doc: { ...doc, body: teaser(doc.body, terms[0]) },
      }))
      .sort((first, second) => second.score - first.score);
  };

  // mdBook searches when a key comes up, which an input method's commit and a paste don't cause.
  const field = document.getElementById("mdbook-searchbar");
  field?.addEventListener("input", () => field.dispatchEvent(new KeyboardEvent("keyup")));
})();
