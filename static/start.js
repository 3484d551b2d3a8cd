// Starts the page. It is a file because the content security policy allows no inline script.

const splash = /** @type {HTMLElement} */ (document.querySelector(".splash"));
try {
  const page = await import(new URL("assay-web.js", import.meta.url).href);
  await page.default();
  splash.remove();
} catch (error) {
  splash.textContent = `Assay could not start (${error}). Check the connection, and reload the page. It needs a current browser with WebAssembly turned on.`;
}
