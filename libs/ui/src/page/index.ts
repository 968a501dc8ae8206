// What a page needs in a browser. `@trimodal/ui` has the parts that also render in Node.
export * from './api';
export { currentKey } from './api-key';
export * from './copy';
export * from './download';
export * from './loaded';
export * from './route';
export * from './shell';
export * from './use-api';
export * from './use-colours';
