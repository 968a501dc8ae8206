import { ListenConfig } from './listen';

export class RailConfig extends ListenConfig {
  override port = 8080;
}
