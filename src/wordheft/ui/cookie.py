"""The cookie that holds the browser's secret. Unlike the browser's storage, it is the same on every port."""

COOKIE = "wordheft-browser"
# From the last visit. Browsers allow no more.
COOKIE_SECONDS = 400 * 24 * 3600
