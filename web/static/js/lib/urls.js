// Tanteo may be served below a site's root, so no script writes a path straight into a link or the location.

/**
 * The address of a path such as "/games". The calls in `api.js` apply this themselves.
 * @param {string} path
 */
export const urlFor = (path) => (document.documentElement.dataset.root ?? "") + path;
