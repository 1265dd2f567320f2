import { type RefObject, useLayoutEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { MAX_SCROLL_HEIGHT, rescale } from '../../workspace/view/scroll-scale.ts';
import { clamp } from '../../workspace/view/selection.ts';

/** The part of some content that is in view. */
export interface Viewport {
  readonly top: number;
  readonly left: number;
  readonly width: number;
  readonly height: number;
  /** The element's own offset, which differs from `top` when the content is too tall for a browser. */
  readonly scrollTop: number;
}

/** A wheel or a finger moves less than this at once, and the thumb of a scaled scrollbar moves more. */
const JUMP = 2500;

/** Follows a scrolling element, whose child is `contentHeight` tall, or `MAX_SCROLL_HEIGHT` if that is less. */
export function useViewport(
  scroller: RefObject<HTMLElement | null>,
  contentHeight: number,
): [Viewport, (top: number, left: number) => void] {
  const [viewport, setViewport] = useState<Viewport>({ top: 0, left: 0, width: 0, height: 0, scrollTop: 0 });
  const [position] = useState({ top: 0, scrollTop: 0, moveTo: (_top: number, _left: number) => {} });

  useLayoutEffect(() => {
    const element = scroller.current!;
    const scaled = contentHeight > MAX_SCROLL_HEIGHT;
    const mostTop = (): number => Math.max(0, contentHeight - element.clientHeight);
    const mostScroll = (): number => (scaled ? MAX_SCROLL_HEIGHT - element.clientHeight : mostTop());
    const publish = (top: number): void => {
      const { scrollTop, scrollLeft: left, clientWidth: width, clientHeight: height } = element;
      Object.assign(position, { top: scaled ? clamp(top, 0, mostTop()) : scrollTop, scrollTop });
      setViewport({ top: position.top, left, width, height, scrollTop });
    };
    const follow = (): void => {
      const { scrollTop } = element;
      const step = scrollTop - position.scrollTop;
      const jumped = Math.abs(step) > JUMP || scrollTop <= 0 || scrollTop >= mostScroll() - 1;
      publish(jumped ? rescale(scrollTop, mostScroll(), mostTop()) : position.top + step);
    };
    position.moveTo = (top, left) => {
      element.scrollTo(left, rescale(clamp(top, 0, mostTop()), mostTop(), mostScroll()));
      publish(top);
    };
    // Small steps keep their true size, so the thumb drifts, and is put right when they end.
    const settle = (): void => {
      follow();
      if (scaled) position.moveTo(position.top, element.scrollLeft);
    };

    const listening = new AbortController();
    element.addEventListener('scroll', () => flushSync(follow), { signal: listening.signal });
    element.addEventListener('scrollend', settle, { signal: listening.signal });
    const observer = new ResizeObserver(follow);
    observer.observe(element);
    position.moveTo(position.top, element.scrollLeft);
    return () => {
      listening.abort();
      observer.disconnect();
    };
  }, [scroller, contentHeight, position]);

  return [viewport, (top, left) => position.moveTo(top, left)];
}
