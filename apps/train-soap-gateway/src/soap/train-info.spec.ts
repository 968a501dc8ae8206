import { readFileSync } from 'node:fs';
import { writeClasses, writeWsdl } from '@trimodal/soap';
import { SERVICE_PATH, TRAIN_INFO } from './train-info';

it.each([
  ['schemas/train-info.wsdl', writeWsdl(TRAIN_INFO, `http://localhost:8080${SERVICE_PATH}`)],
  ['schemas/train-info.generated.ts', writeClasses(TRAIN_INFO)],
])('has %s as the XSD gives it (else: npm run generate)', (file, generated) => {
  expect(readFileSync(file, 'utf8')).toBe(generated);
});
