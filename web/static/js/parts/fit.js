// Content drawn as large as its box allows, for a screen that nobody can scroll.
import { useSize } from "../lib/size.js";
import { html, useLayoutEffect, useRef } from "../lib/view.js";

const [SMALLEST, STEP] = [0.2, 0.94];

/** It begins at the scale that makes one rem the box's em. At each smaller one it is laid out anew, and wider. */
export function Fit({ children }) {
  const [box, size] = useSize();
  const content = useRef();
  function fit() {
    const [{ clientWidth: width, clientHeight: height }, inner] = [box.current, content.current];
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    for (let scale = size.em / rem; scale > SMALLEST; scale *= STEP) {
      Object.assign(inner.style, { width: `${width / scale}px`, transform: `scale(${scale})` });
      if (inner.offsetHeight * scale <= height && inner.scrollWidth <= inner.offsetWidth + 1) break;
    }
  }
  useLayoutEffect(fit);
  // The content may change by itself, as when a font arrives.
  useLayoutEffect(() => {
    let frame;
    const watcher = new ResizeObserver(() => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(fit);
    });
    watcher.observe(content.current);
    return () => {
      watcher.disconnect();
      cancelAnimationFrame(frame);
    };
  }, [size]);
  return html`<div class="fit" ref=${box}><div ref=${content}>${children}</div></div>`;
}
