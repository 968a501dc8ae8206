// IMO SN.1/Circ.289: a notice and up to ten sub-areas of 87 bits.
import { application } from './application';
import { dayAndTime, direction, latitude, longitude, month } from './common';
import { type Field, label, nonZero, number, type Part, spare, text, upTo } from './field';
import { form, type Form } from './form';

function subArea(name: string, shape: string, codes: number[], title: string, parts: Part[]): Form {
  return form(name, title, [label('shape', shape, 3, codes, 'The kind of sub-area.'), ...parts]);
}

function metres(name: string, bits: number, doc: string): Field {
  return number(name, bits, doc, { exponent: 'scale' });
}

const SCALE = number('scale', 2, 'Distances were sent in steps of 10 to this power.');

const ANCHOR = [
  SCALE,
  longitude(1000),
  latitude(1000),
  number('precision', 3, 'How many decimals of the position count.'),
];

const LEGS = [
  SCALE,
  ...[1, 2, 3, 4].flatMap((n) => [
    upTo(`bearing${n}`, 10, 719, 'Degrees from true north, from the point before.', { per: 2, none: 720 }),
    nonZero(`distance${n}`, 10, 'Metres from the point before.', { exponent: 'scale' }),
  ]),
  spare(2),
];

export const SUB_AREA_FORMS: Form[] = [
  subArea('CircleArea', 'circle', [0], 'A circle or a point', [
    ...ANCHOR,
    metres('radius', 12, 'Metres; 0 for a point.'),
    spare(18),
  ]),
  subArea('RectangleArea', 'rectangle', [1], 'A rectangle, from its south-west corner', [
    ...ANCHOR,
    metres('east', 8, 'Metres.'),
    metres('north', 8, 'Metres.'),
    direction('orientation', 'Degrees by which it is turned clockwise.'),
    spare(5),
  ]),
  subArea('SectorArea', 'sector', [2], 'A sector', [
    ...ANCHOR,
    metres('radius', 12, 'Metres.'),
    direction('leftBoundary'),
    direction('rightBoundary'),
  ]),
  subArea('PolylineArea', 'polyline', [3], 'A line that continues the sub-area before', LEGS),
  subArea('PolygonArea', 'polygon', [4], 'A polygon that continues the sub-area before', LEGS),
  subArea('AreaText', 'text', [5], 'A piece of text', [text('text', 14, 'The text.')]),
  subArea('ReservedArea', 'reserved', [6, 7], 'A shape not yet defined', [spare(84)]),
];

export const AREA_NOTICE = application(
  'AreaNotice',
  'area-notice',
  [
    [1, 22],
    [1, 23],
  ],
  'Area notice',
  [
    nonZero('linkageId', 10, 'Ties this notice to other messages of its sender.'),
    upTo('noticeType', 7, 126, 'What the notice is about; 126 cancels it.'),
    month('month'),
    ...dayAndTime('day', 'hour', 'minute'),
    upTo('duration', 18, 262_142, 'Minutes from that start; 0 cancels the notice.'),
    { kind: 'list', name: 'areas', bits: 0, forms: SUB_AREA_FORMS, doc: 'The sub-areas, in order.' },
  ],
);
