import { type Clock, clockIn } from '@trimodal/plans/calendar';
import { overlaps } from '@trimodal/processing/time';
import type { VNode } from 'preact';
import { plural } from '../format';
import { Facts } from '../parts/facts';
import { cardOf, type DriverFindings, nameOf } from './findings';
import { InfringementList } from './infringements';
import { type Day, daysOf, fitsOnDays, type Mark } from './lay-out';
import { HourScale, Strip } from './strip';
import { Legend } from './totals';
import { lengthInWords } from './words';

/** What an operator hands to a driver, and both sign. */
export function InfringementLetter({ findings, id }: { findings: DriverFindings; id?: string }): VNode {
  const { driver, period, timeZone, compliance } = findings;
  const { infringements, compensationOwed } = compliance;
  const clock = clockIn(timeZone);
  const days = daysOf(findings);
  return (
    <article id={id} class="letter card">
      <h2>Notice of infringements</h2>
      <p class="muted">Driving time, breaks, rest and working time</p>
      <Facts
        of={{
          Driver: nameOf(driver),
          Card: cardOf(driver),
          Period: clock.dates(period),
          'Time zone': timeZone,
        }}
      />
      <p>
        Your records for this period show {plural(infringements.length, 'infringement')}. Please check what
        follows against your own notes. If you departed from a rule to reach a safe stopping place or your
        base, or if a record is wrong, say so below and attach the printout.
      </p>
      <Legend />
      <InfringementList
        infringements={infringements}
        clock={clock}
        below={(mark) => fitsOnDays(mark) && <Evidence mark={mark} days={days} clock={clock} />}
      />
      {compensationOwed.map(({ from, minutes, dueBy }) => (
        <p key={from}>
          Your weekly rest from {clock.day(from)} was reduced: {lengthInWords(minutes)} of compensation is due
          by {clock.at(dueBy)}.
        </p>
      ))}
      <Signatures name={nameOf(driver)} />
    </article>
  );
}

function Evidence({ mark, days, clock }: { mark: Mark; days: Day[]; clock: Clock }): VNode {
  return (
    <div class="evidence">
      <span />
      <HourScale />
      {days
        .filter((day) => overlaps(day, mark))
        .map((day) => [<span>{clock.day(day.startMs)}</span>, <Strip day={day} marks={[mark]} />])}
    </div>
  );
}

/** It may come to stand on a sheet of its own, so it names the driver. */
function Signatures({ name }: { name: string }): VNode {
  return (
    <footer class="letter-end">
      <h3>The driver’s comments</h3>
      <div class="writing-room" />
      <p>I have been told of the above, and the rules have been explained to me.</p>
      <div class="signatures">
        <span>Date and signature of the driver, {name}</span>
        <span>Date and signature of the transport manager</span>
      </div>
    </footer>
  );
}
