import { withoutNation } from '@trimodal/events';
import type { RecognisedRest, Totals } from '@trimodal/plans';
import { type Clock, clockIn } from '@trimodal/plans/calendar';
import { DAY_MS, gapsIn, HOUR_MS, lengthMs, SECOND_MS } from '@trimodal/processing/time';
import type { ComponentChildren, VNode } from 'preact';
import type { Findings } from './findings';
import { type Day, type Stretch, type Week, weeksOf } from './lay-out';
import { HourScale, Strip } from './strip';
import { ACTIVITIES, hoursAndMinutes, RULE_NAMES } from './words';

const COLUMNS: [heading: string, total: keyof Totals][] = [
  ['Drive', 'driveSeconds'],
  ['Work', 'workSeconds'],
  ['Avail.', 'availabilitySeconds'],
];

/** A strip for each day, by weeks. A day opens to list its activities. */
export function Days({ findings }: { findings: Findings }): VNode {
  const clock = clockIn(findings.timeZone);
  return (
    <div class={findings.compliance ? 'days with-rests' : 'days'}>
      <div class="day-row days-head">
        <span />
        <HourScale />
        {COLUMNS.map(([heading]) => (
          <span key={heading} class="figure">
            {heading}
          </span>
        ))}
        <span class="day-rests">Rest that follows</span>
      </div>
      {weeksOf(findings).map((week) => (
        <WeekOfDays key={week.startMs} week={week} clock={clock} />
      ))}
    </div>
  );
}

function WeekOfDays({ week, clock }: { week: Week; clock: Clock }): VNode {
  if (week.blank) return <p class="week blank">{clock.dates(week)}: no activity is recorded</p>;
  return (
    <div class="week">
      <div class="day-row week-head">
        <span class="week-name">
          {clock.dates(week)}
          {week.marks.map(({ number, infringement }) => (
            <span key={number} class="week-mark">
              <b class="mark-number">{number}</b> {RULE_NAMES[infringement.rule]}
            </span>
          ))}
        </span>
        <Figures days={week.days} />
      </div>
      {week.days.map((day) => (
        <details key={day.startMs} class="day" data-date={day.totals.date}>
          <summary class="day-row">
            <span class="day-name">
              {dayName(clock.day(day.startMs))}
              {lengthMs(day) !== DAY_MS && <small>{lengthMs(day) / HOUR_MS}-hour day</small>}
            </span>
            <Strip day={day} />
            <Figures days={[day]} />
            <span class="day-rests">{day.rests.map(restLabel)}</span>
          </summary>
          <pre class="day-log">{logOf(day, clock)}</pre>
        </details>
      ))}
    </div>
  );
}

/** A phone has no room for the month, which the week's heading gives. */
function dayName(name: string): ComponentChildren {
  const end = name.lastIndexOf(' ');
  return [name.slice(0, end), <span class="day-month">{name.slice(end)}</span>];
}

function Figures({ days }: { days: Day[] }): VNode[] {
  return COLUMNS.map(([heading, total]) => {
    const seconds = days.reduce((sum, day) => sum + day.totals[total], 0);
    return (
      <span key={heading} class="figure" title={heading}>
        {seconds > 0 && hoursAndMinutes(seconds)}
      </span>
    );
  });
}

function restLabel({ type, kind, restMinutes, ferry, incomplete, unknownMinutes }: RecognisedRest): VNode {
  const words = [kind !== 'regular' && kind, type === 'weekly' && type, ferry && 'ferry'].filter(Boolean);
  return (
    <span class={`rest-label ${type} ${kind}`}>
      {incomplete && '≥ '}
      {restMinutes.map((minutes) => hoursAndMinutes(minutes * 60).replace(':', ' h ')).join(' + ')}
      {unknownMinutes > 0 && '*'} <small>{words.join(' ')}</small>
    </span>
  );
}

/** One text, not an element for each line: a year of days has ten thousand activities. */
function logOf(day: Day, clock: Clock): string {
  const entries: (Partial<Stretch> & Pick<Stretch, 'startMs' | 'endMs'>)[] = [
    ...day.stretches,
    ...gapsIn(day, day.stretches),
  ];
  return entries
    .sort((a, b) => a.startMs - b.startMs)
    .map((entry) =>
      [
        clock.time(entry.startMs),
        hoursAndMinutes(lengthMs(entry) / SECOND_MS).padStart(5),
        entry.activityType ? ACTIVITIES[entry.activityType].name : 'No record',
        entry.activityType === 'DRIVE' ? withoutNation(entry.vehicleKey ?? '') : '',
      ]
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
