import init, { start } from "/pinwheel_web.js";

const splash = document.getElementById("splash");

function fail(words) {
  splash.hidden = false;
  splash.dataset.failed = "";
  splash.querySelector("p").textContent = words;
}

// After a panic the module cannot go on, and cannot say so itself.
function failIfPanic(error) {
  if (error instanceof WebAssembly.RuntimeError) {
    fail("Pinwheel ran into a fault. Reload the page: your edits are kept.");
  }
}
addEventListener("error", (event) => failIfPanic(event.error));
addEventListener("unhandledrejection", (event) => failIfPanic(event.reason));

// Counts a copy, so that the browser still compiles while it downloads, and may reuse what it compiled last time.
async function showProgress(response) {
  const bar = splash.querySelector("progress");
  const reader = response.body.getReader();
  bar.max = Number(response.headers.get("x-decoded-length"));
  for (let chunk; (chunk = (await reader.read()).value); ) bar.value += chunk.length;
}

try {
  const response = await fetch("/pinwheel_web_bg.wasm");
  await Promise.all([showProgress(response.clone()), init({ module_or_path: response })]);
  splash.hidden = true;
  start();
} catch (error) {
  fail(`Pinwheel could not start: ${error.message}`);
}
