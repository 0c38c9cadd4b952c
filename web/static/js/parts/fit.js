// Content drawn as large as its box allows, for a screen that nobody can scroll.
import { useSize } from "../lib/size.js";
import { html, useLayoutEffect, useRef } from "../lib/view.js";

const [SMALLEST, STEP] = [0.2, 0.94];

/** It begins at the scale that makes one rem the box's em. At each smaller one it is laid out anew, and wider. */
export function Fit({ children }) {
  const [box, size] = useSize();
  const content = useRef();
  const scale = useRef();
  function shrink() {
    const [{ clientWidth: width, clientHeight: height }, inner] = [box.current, content.current];
    for (; scale.current > SMALLEST; scale.current *= STEP) {
      Object.assign(inner.style, { width: `${width / scale.current}px`, transform: `scale(${scale.current})` });
      if (inner.offsetHeight * scale.current <= height && inner.scrollWidth <= inner.offsetWidth + 1) break;
    }
  }
  useLayoutEffect(() => {
    scale.current = size.em / parseFloat(getComputedStyle(document.documentElement).fontSize);
    shrink();
  });
  // The content may rearrange itself for its new width. Growing again then would undo that, over and over.
  useLayoutEffect(() => {
    let frame;
    const watcher = new ResizeObserver(() => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(shrink);
    });
    watcher.observe(content.current);
    return () => {
      watcher.disconnect();
      cancelAnimationFrame(frame);
    };
  }, []);
  return html`<div class="fit" ref=${box}><div ref=${content}>${children}</div></div>`;
}
