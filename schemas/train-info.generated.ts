// Generated from the XSD beside this file. Do not edit.

export type TrainState = 'ARRIVED' | 'DEPARTED';

export type Code = string;

export type Text = string;

/** A train's arrival at, or departure from, a station. */
export class Movement {
  trainNumber!: Code;
  stationCode!: Code;
  stationName?: Text;
  scheduledTime?: string;
  actualTime!: string;
  platform?: Code;
  /** The sender's own id. A retry with the same id and content gets the same confirmationId. */
  messageId?: Text;
}

export class Confirmation {
  confirmationId!: string;
  receivedAt!: string;
}

export class TrainQuery {
  trainNumber!: Code;
}

/** A train's state after its latest movement. */
export class TrainStatus {
  trainNumber!: Code;
  status!: TrainState;
  stationCode!: Code;
  stationName?: Text;
  scheduledTime?: string;
  actualTime!: string;
  platform?: Code;
  /** Whole minutes from scheduledTime to actualTime, cut toward zero; negative when early. */
  delayMinutes?: number;
  updatedAt!: string;
}

export class FaultDetail {
  code!: string;
  message!: string;
}

export interface TrainInfoPortType<Context> {
  NotifyArrival(request: Movement, context: Context): Promise<Confirmation>;
  NotifyDeparture(request: Movement, context: Context): Promise<Confirmation>;
  GetTrainStatus(request: TrainQuery, context: Context): Promise<TrainStatus>;
}
