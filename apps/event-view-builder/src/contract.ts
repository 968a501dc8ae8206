export type { FlushResult } from './flushing/flush.controller';
export type { FlushRequest } from './flushing/group-flush';
export type { HourList } from './views/view-reader';
export type { ArchiveStatus } from './views/views.controller';
