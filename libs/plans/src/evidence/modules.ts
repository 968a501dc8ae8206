import type { Module } from '@trimodal/processing';
import { vehicleUsageMerge } from '../vehicle-usage/modules';
import { decideAttachments } from './attach';
import type { AttachmentOutput, EvidenceOutput } from './evidence';
import { normalizeEvidence, type OwnedEvent } from './normalize';

export const vehicleEvidenceAttachment: Module<AttachmentOutput> = {
  key: 'vehicle-evidence-attachment',
  engine: 'TYPESCRIPT',
  description: 'Gives each vehicle-only event to the driver who used the vehicle then.',
  needs: [vehicleUsageMerge],
  run(context) {
    const vehicleOnly = context.events.filter(
      (event) => event.driverKey === undefined && event.vehicleKey !== undefined,
    );
    const usages = context
      .outputOf(vehicleUsageMerge)
      .usages.filter((usage) => usage.driverKey !== undefined);
    const decisions = decideAttachments(vehicleOnly, usages, context.partitioning);
    context.count('vehicleOnlyEvents', decisions.length);
    context.count('attachedEvents', decisions.filter((decision) => decision.usage).length);
    return { decisions };
  },
};

export const supportEvidenceNormalization: Module<EvidenceOutput> = {
  key: 'support-evidence-normalization',
  engine: 'TYPESCRIPT',
  description: 'Puts the positions, places, ignition and odometer readings of all sources in one shape.',
  needs: [vehicleEvidenceAttachment],
  run(context) {
    const { decisions } = context.outputOf(vehicleEvidenceAttachment);
    const ofOneDriver = context.partitioning.strategy === 'DRIVER';
    const owned: OwnedEvent[] = [];
    // The decisions are in the order of the events.
    let next = 0;
    for (const event of context.events) {
      const attachedTo = decisions.at(next)?.event === event ? decisions[next++].usage?.driverKey : undefined;
      const isSomebodyElses = ofOneDriver && event.driverKey === undefined && attachedTo === undefined;
      if (event.lifecycle === 'SNAPSHOT' && !isSomebodyElses) owned.push({ event, attachedTo });
    }

    const output = normalizeEvidence(owned, context.period);
    const { inputEvents, outputEvents, changedEvents, droppedEvents } = output.normalization;
    for (const [name, amount] of Object.entries({
      inputEvents,
      outputEvents,
      changedEvents,
      droppedEvents,
    })) {
      context.count(name, amount);
    }
    return output;
  },
};
