import { csvOf } from './csv';

it('keeps text as text, whichever separator a spreadsheet splits at', () => {
  expect(csvOf([['=1+1', 'a;=1+1', 'a\t=1+1', -5]])).toBe(`'=1+1,"a;=1+1","a\t=1+1",-5\r\n`);
});
