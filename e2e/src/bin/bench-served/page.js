// Notes when input came, when the socket's messages arrived, and when a picture went onto a canvas.
window.noted = { inputs: [], messages: [], draws: [] };
for (const kind of ["keydown", "click"]) addEventListener(kind, (event) => noted.inputs.push(event.timeStamp), true);

window.WebSocket = class extends WebSocket {
  constructor(...given) {
    super(...given);
    this.addEventListener("message", ({ data }) => {
      const message = { arrived: performance.now(), data };
      noted.messages.push(message);
      requestAnimationFrame(() => setTimeout(() => (message.painted = performance.now())));
    });
  }
};

const { drawImage } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.drawImage = function (...given) {
  drawImage.apply(this, given);
  noted.draws.push(performance.now());
};

window.takeNotes = () => ({
  inputs: noted.inputs.splice(0),
  draws: noted.draws.splice(0),
  messages: noted.messages.splice(0).map((it) => ({ ...it, data: Array.from(new Uint8Array(it.data)) })),
});
