/** One record, with all that the page shows around it. */

import { answersTo } from '../capture/dependants.ts';
import type { Memory } from '../capture/memory.ts';
import { filesOf } from '../capture/response-file.ts';
import type { ObservationRecord } from '../memory/records.ts';
import { timeOf } from '../memory/steps.ts';
import { warningsOf } from '../recall/describe.ts';
import { stalenessOf, workingTreeOf } from '../recall/staleness.ts';
import { successorOf } from '../recall/superseded.ts';
import { historyOf } from '../store/occurrences.ts';
import { describeProject } from '../store/projects.ts';
import type { Store } from '../store/store.ts';
import { cardFor, cardOf, sessionCard } from './cards.ts';
import type { Card, Reading, ShownRecord, Sighting } from './shapes.ts';

const SIGHTINGS_SHOWN = 30;

export function readingOf(memory: Memory, record: ShownRecord): Reading {
  const { store } = memory;
  const successor = successorOf(store, record);
  const reading: Reading = {
    record,
    card: cardOf(record),
    warnings: warningsFor(store, record),
    successor: successor && cardOf(successor),
    session: record.kind === 'session' ? undefined : sessionCard(store, record.session_id),
    related: relatedTo(store, record),
  };
  if (record.kind === 'observation') return { ...reading, sightings: sightingsOf(store, record) };
  if (record.kind !== 'response') return reading;
  const { saveAt, askAt } = memory.settings.responses;
  return { ...reading, scoring: { saveAt, askAt }, file: filesOf(memory, record).at(-1) };
}

function warningsFor(store: Store, record: ShownRecord): string[] {
  const { folder } = describeProject(store, record.project);
  if (folder === null) return [];
  const { root, branch } = workingTreeOf(folder);
  return warningsOf(stalenessOf(store, [record], root, branch).get(record.id) ?? {});
}

function relatedTo(store: Store, record: ShownRecord): Card[] {
  if (record.kind === 'prompt') {
    return answersTo(store, [record])
      .filter(({ origin, verdict }) => origin === 'final' || verdict === 'save')
      .map((answer) => cardOf(answer));
  }
  const source = record.kind === 'observation' ? record.response_id : undefined;
  const card = cardFor(store, record.kind === 'note' ? record.supersedes : source);
  return card ? [card] : [];
}

function sightingsOf(store: Store, { project, fingerprint }: ObservationRecord): Sighting[] | undefined {
  if (fingerprint === undefined) return undefined;
  return historyOf(store, { project, fingerprint }, SIGHTINGS_SHOWN)?.recent.map((occurrence) => ({
    at: timeOf(occurrence.moment),
    branch: occurrence.branch,
    outcome: occurrence.fix ? 'fixed' : occurrence.resolved ? 'passed later' : 'unresolved',
    session: sessionCard(store, occurrence.session_id),
  }));
}
