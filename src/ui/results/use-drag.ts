import { useEffect, useEffectEvent, useState } from 'react';

export interface Point {
  readonly clientX: number;
  readonly clientY: number;
}

const REPEAT_MS = 50;

/**
 * Gives a handler that starts a drag. `onDrag` is also called while the pointer rests,
 * so that a selection held past an edge goes on growing.
 */
export function useDrag(onDrag: (point: Point) => void): () => void {
  const [active, setActive] = useState(false);
  const report = useEffectEvent(onDrag);
  useEffect(() => {
    if (!active) return undefined;
    let point: Point | undefined;
    const dragging = new AbortController();
    const { signal } = dragging;
    const timer = setInterval(() => point && report(point), REPEAT_MS);
    const move = (event: PointerEvent): void => {
      point = event;
      if (event.buttons === 0) setActive(false);
      else report(event);
    };
    addEventListener('pointermove', move, { signal });
    addEventListener('pointerup', () => setActive(false), { signal });
    return () => {
      clearInterval(timer);
      dragging.abort();
    };
  }, [active]);
  return () => setActive(true);
}
