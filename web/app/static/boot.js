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

try {
  await init();
  splash.hidden = true;
  start();
} catch (error) {
  fail(`Pinwheel could not start: ${error.message}`);
}
