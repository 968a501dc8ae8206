import type { Colours } from '@trimodal/ui/page';
import type { Ship } from '../fleet';
import { type Group, nameOf } from '../vocabulary';

/** A ship and its place on the canvas. */
export interface Mark {
  ship: Ship;
  x: number;
  y: number;
}

type Context = CanvasRenderingContext2D;

const BOTTOM_TO_TOP: Group[] = [
  'other',
  'station',
  'leisure',
  'fishing',
  'service',
  'cargo',
  'tanker',
  'passenger',
  'distress',
];
const UNDER_WAY_KNOTS = 0.5;
const LABELLED_FROM_ZOOM = 7;
const LABELLED_UP_TO = 500;
const OUTLINED_UP_TO = 2500;
const LABEL_HEIGHT_PX = 14;

/** The more ships there are to see, the smaller and plainer each is drawn. */
export function drawShips(
  context: Context,
  marks: Mark[],
  zoom: number,
  colour: Colours,
  chosen?: number,
): void {
  const size = Math.max(3.5, Math.min(8, 12.5 - Math.log2(marks.length + 1) * 0.65));
  const chosenMark = marks.find(({ ship }) => ship.mmsi === chosen);
  context.strokeStyle = colour('water');
  context.lineWidth = 1;
  const byGroup = Map.groupBy(marks, ({ ship }) => ship.group);
  for (const group of BOTTOM_TO_TOP) {
    context.fillStyle = colour(group);
    for (const mark of uncovered(byGroup.get(group) ?? [], size / 1.5))
      drawSymbol(context, mark, size, marks.length <= OUTLINED_UP_TO);
  }
  context.globalAlpha = 1;

  if (chosenMark) {
    context.fillStyle = colour(chosenMark.ship.group);
    drawSymbol(context, chosenMark, 9, true);
    context.globalAlpha = 1;
    context.strokeStyle = colour('text');
    context.lineWidth = 1.5;
    context.beginPath();
    context.arc(chosenMark.x, chosenMark.y, 14, 0, 2 * Math.PI);
    context.stroke();
  }
  const labelled = zoom >= LABELLED_FROM_ZOOM && marks.length <= LABELLED_UP_TO;
  const named = labelled ? marks.filter(({ ship }) => ship.shipName && ship.mmsi !== chosen) : [];
  drawLabels(context, chosenMark ? [chosenMark, ...named] : named, marks, colour, chosen);
}

/** Of ships of one colour that would cover each other, one is drawn. */
function uncovered(marks: Mark[], cellPx: number): Mark[] {
  const taken = new Set<number>();
  return marks.filter(({ x, y }) => {
    const before = taken.size;
    taken.add(Math.floor(x / cellPx) * 8192 + Math.floor(y / cellPx));
    return taken.size > before;
  });
}

/** An arrow under way, a dot at rest, a diamond for a fixed station and a large dot for distress. */
function drawSymbol(context: Context, { ship, x, y }: Mark, size: number, outlined: boolean): void {
  const degrees = ship.heading ?? ship.courseOverGround;
  context.globalAlpha = ship.lost ? 0.45 : 1;
  context.beginPath();
  if (ship.group === 'distress') {
    context.arc(x, y, 7, 0, 2 * Math.PI);
  } else if (ship.group === 'station') {
    const reach = size * 0.6;
    context.moveTo(x, y - reach);
    context.lineTo(x + reach, y);
    context.lineTo(x, y + reach);
    context.lineTo(x - reach, y);
  } else if (degrees === undefined || (ship.speedOverGround ?? 0) < UNDER_WAY_KNOTS) {
    context.arc(x, y, size * 0.48, 0, 2 * Math.PI);
  } else {
    const dx = Math.sin((degrees * Math.PI) / 180) * size;
    const dy = -Math.cos((degrees * Math.PI) / 180) * size;
    context.moveTo(x + 1.15 * dx, y + 1.15 * dy);
    context.lineTo(x - 0.85 * dx - 0.62 * dy, y - 0.85 * dy + 0.62 * dx);
    if (outlined) context.lineTo(x - 0.45 * dx, y - 0.45 * dy);
    context.lineTo(x - 0.85 * dx + 0.62 * dy, y - 0.85 * dy - 0.62 * dx);
  }
  context.closePath();
  context.fill();
  if (outlined) context.stroke();
}

/** A name is left out where it would cover another, or a ship. */
function drawLabels(context: Context, named: Mark[], all: Mark[], colour: Colours, chosen?: number): void {
  const placed: DOMRect[] = [];
  const font = getComputedStyle(document.body).fontFamily;
  Object.assign(context, {
    strokeStyle: colour('water'),
    lineWidth: 3,
    lineJoin: 'round',
    textBaseline: 'middle',
  });
  for (const { ship, x, y } of named) {
    const isChosen = ship.mmsi === chosen;
    context.font = `${isChosen ? '650 12px' : '500 10px'} ${font}`;
    const name = nameOf(ship);
    const box = new DOMRect(
      x + (isChosen ? 19 : 11),
      y - LABEL_HEIGHT_PX / 2,
      context.measureText(name).width,
      LABEL_HEIGHT_PX,
    );
    const meets = (left: number, top: number, width: number, height: number): boolean =>
      left < box.right && box.left < left + width && top < box.bottom && box.top < top + height;
    const blocked =
      placed.some((other) => meets(other.x, other.y, other.width, other.height)) ||
      all.some((other) => meets(other.x - 5, other.y - 5, 10, 10));
    if (blocked && !isChosen) continue;
    placed.push(box);
    context.fillStyle = colour(isChosen ? 'text' : 'muted');
    context.strokeText(name, box.x, y);
    context.fillText(name, box.x, y);
  }
}
