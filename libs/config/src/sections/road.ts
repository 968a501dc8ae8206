import { ListenConfig } from './listen';

export class RoadConfig extends ListenConfig {
  override port = 8081;
}
