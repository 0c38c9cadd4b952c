"""One blueprint a file. `/api` is public and stable; `/ui` belongs to the page and may change."""
