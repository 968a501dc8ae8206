import { HOUR_MS } from '@trimodal/processing/time';
import { type Colours, useColours } from '@trimodal/ui/page';
import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartConfiguration,
  Legend,
  LinearScale,
  Tooltip,
} from 'chart.js';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { formatClock, formatDay, formatHour, type Hour, startOf } from './hours';

Chart.register(BarController, BarElement, CategoryScale, Legend, LinearScale, Tooltip);

/** Hours between labels: round numbers, so that the labels include midnight. */
const LABEL_STEPS = [1, 2, 3, 6, 12, 24, 48, 120, 240];
const LABEL_WIDTH_PX = 70;

export function HourChart({ hours }: { hours: Hour[] }): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const colour = useColours();
  useEffect(() => {
    Chart.defaults.color = colour('muted');
    Chart.defaults.font.family = getComputedStyle(document.body).fontFamily;
    const chart = new Chart(canvas.current!, describeChart(hours, colour));
    return () => chart.destroy();
  }, [JSON.stringify(hours), colour]);
  return (
    <div class="chart">
      <canvas ref={canvas} role="img" aria-label="Events per hour. The table of downloads has the figures." />
    </div>
  );
}

function describeChart(hours: Hour[], colour: Colours): ChartConfiguration<'bar'> {
  const label = (hour: string, widthPx: number): string | null => {
    const step =
      LABEL_STEPS.find((each) => (each * widthPx) / hours.length >= LABEL_WIDTH_PX) ?? hours.length;
    if ((startOf(hour) / HOUR_MS) % step !== 0) return null;
    return hour.endsWith('T00') ? formatDay(hour) : formatClock(hour);
  };
  return {
    type: 'bar',
    data: {
      labels: hours.map(({ hour }) => `${formatHour(hour)} UTC`),
      datasets: [
        { label: 'Archived', data: hours.map(({ events }) => events), backgroundColor: colour('accent') },
        { label: 'Dropped', data: hours.map(({ dropped }) => dropped), backgroundColor: colour('dropped') },
      ],
    },
    options: {
      animation: false,
      maintainAspectRatio: false,
      locale: 'en-GB',
      interaction: { mode: 'index', intersect: false },
      datasets: {
        bar: { borderRadius: 3, categoryPercentage: 1, barPercentage: hours.length > 200 ? 1 : 0.8 },
      },
      plugins: {
        legend: {
          position: 'top',
          align: 'end',
          labels: { boxWidth: 10, boxHeight: 10, useBorderRadius: true, borderRadius: 2 },
        },
      },
      scales: {
        x: {
          stacked: true,
          title: { display: true, text: 'UTC', align: 'end', padding: 0 },
          grid: { display: false },
          border: { color: colour('line-strong') },
          ticks: {
            autoSkip: false,
            maxRotation: 0,
            callback(_value, index) {
              return label(hours[index].hour, this.chart.width);
            },
          },
        },
        y: {
          stacked: true,
          grid: { color: colour('line'), drawTicks: false },
          border: { display: false },
          ticks: { precision: 0, maxTicksLimit: 6, padding: 8 },
        },
      },
    },
  };
}
