import { ListenConfig } from './listen';

export class SeaConfig extends ListenConfig {
  override port = 8082;
}
