export interface TrainMovement {
  /** @format date-time */
  scheduledTime?: string;
  /** @format date-time */
  actualTime: string;
  platform?: string;
  /** Whole minutes from `scheduledTime` to `actualTime`, cut toward zero; negative when early. */
  delayMinutes?: number;
}

interface TrainEventBase {
  /** The `confirmationId` that the caller got. A retry repeats it. */
  eventId: string;
  /**
   * When the gateway received the notification.
   * @format date-time
   */
  timestamp: string;
  trainNumber: string;
  stationCode: string;
  stationName?: string;
}

export interface TrainArrivalEvent extends TrainEventBase {
  eventType: 'ARRIVAL';
  arrival: TrainMovement;
}

export interface TrainDepartureEvent extends TrainEventBase {
  eventType: 'DEPARTURE';
  departure: TrainMovement;
}

/** A record of `train.events`, keyed by `trainNumber`. */
export type TrainEvent = TrainArrivalEvent | TrainDepartureEvent;
