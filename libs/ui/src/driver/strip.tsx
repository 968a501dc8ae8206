import { clip, HOUR_MS, lengthMs, MINUTE_MS, type Span } from '@trimodal/processing/time';
import type { VNode } from 'preact';
import type { Day } from './lay-out';
import { ACTIVITIES } from './words';

/** A day's activities. As on a tachograph chart, each has a height of its own, so it can be read without colour. */
export function Strip({ day, marks = day.marks }: { day: Day; marks?: Day['marks'] }): VNode {
  const minutes = (ms: number): number => Math.round((10 * ms) / MINUTE_MS) / 10;
  const line = (span: Span): string =>
    `M${minutes(span.startMs - day.startMs)} 12h${minutes(lengthMs(span))}`;
  const share = (ms: number): string => `${((100 * ms) / lengthMs(day)).toFixed(2)}%`;
  const hours = Array.from({ length: Math.ceil(lengthMs(day) / HOUR_MS) - 1 }, (_, i) => (i + 1) * 60);
  return (
    <span class="strip">
      <svg viewBox={`0 0 ${minutes(lengthMs(day))} 24`} preserveAspectRatio="none" aria-hidden="true">
        <path class="hours" d={hours.map((minute) => `M${minute} 0v24`).join('')} />
        {Object.entries(ACTIVITIES).map(([type, { style }]) => {
          const own = day.stretches.filter(({ activityType }) => activityType === type);
          return own.length > 0 && <path key={type} class={style} d={own.map(line).join('')} />;
        })}
      </svg>
      {marks.map((mark) => {
        const shown = clip(mark, day);
        return (
          <span
            key={mark.number}
            class="strip-mark"
            title={mark.infringement.explanation}
            style={{ marginLeft: share(shown.startMs - day.startMs), width: share(lengthMs(shown)) }}
          >
            <b class="mark-number" aria-label={`Infringement ${mark.number}`}>
              {mark.number}
            </b>
          </span>
        );
      })}
    </span>
  );
}

export function HourScale(): VNode {
  return (
    <span class="hour-scale" aria-hidden="true">
      {['00', '03', '06', '09', '12', '15', '18', '21'].map((hour) => (
        <span key={hour}>{hour}</span>
      ))}
    </span>
  );
}
