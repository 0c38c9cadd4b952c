// The room that an element has, for what CSS cannot lay out alone.
import { useLayoutEffect, useRef, useState } from "./view.js";

/** A ref for the element, and its {width, height, em} in pixels. */
export function useSize() {
  const box = useRef();
  const [size, setSize] = useState({ width: 400, height: 220, em: 16 });
  useLayoutEffect(() => {
    const measure = () => {
      const { clientWidth: width, clientHeight: height } = box.current;
      if (width) setSize({ width, height, em: parseFloat(getComputedStyle(box.current).fontSize) });
    };
    const watcher = new ResizeObserver(measure);
    watcher.observe(box.current);
    measure();
    return () => watcher.disconnect();
  }, []);
  return [box, size];
}
