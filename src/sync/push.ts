import type { Store } from '../store/store.ts';
import { changedLines, confirmLine, countChanged, type LedgerLine, markOnServer } from '../store/sync-ledger.ts';
import { saveLink } from '../store/sync-links.ts';
import type { Exchange } from './exchange.ts';
import { type Outgoing, outgoingFor, type Sender } from './outgoing.ts';

const BATCH_LINES = 1000;
const BATCH_CHARACTERS = 2_000_000;

interface Prepared {
  line: LedgerLine;
  outgoing: Outgoing | null;
}

/** Sends what the ledger holds. A line is settled only once the server has it, and sending twice does no harm. */
export async function push({ memory, server, link, report, onProgress }: Exchange): Promise<void> {
  const { store, settings } = memory;
  const total = countChanged(store, link);
  let done = 0;
  for (const prepared of batchesOf(store, { ...link, everything: link.everything === 1 }, changedLines(store, link))) {
    const leaving = prepared.flatMap(({ line, outgoing }) => (outgoing ? { ...outgoing, key: line.key } : []));
    if (leaving.length > 0) {
      // Noted first: if the answer is lost, what is deleted afterwards must still be withdrawn.
      store.write(() => {
        for (const { key, upload } of leaving) markOnServer(store, link, key, upload.shared, 0);
      });
      const uploads = leaving.map(({ upload }) => upload);
      const batch = await server.send(link.shared_project, settings.sync.author, uploads);
      link.stamp = batch.stamp;
      // If nobody's batch came between, there is no need to fetch our own back.
      if (batch.number === link.cursor + 1) link.cursor = batch.number;
      const erasures = leaving.filter(({ item, upload }) => !item || upload.forgotten).length;
      report.sent += leaving.length - erasures;
      report.erasures_sent += erasures;
    }
    store.write(() => {
      for (const { line } of prepared) confirmLine(store, link, line);
      saveLink(store, link);
    });
    done += prepared.length;
    onProgress('Sending', Math.min(done, total), total);
  }
}

function* batchesOf(store: Store, sender: Sender, lines: Iterable<LedgerLine>): Generator<Prepared[]> {
  let batch: Prepared[] = [];
  let characters = 0;
  for (const line of lines) {
    const outgoing = outgoingFor(store, sender, line);
    batch.push({ line, outgoing });
    characters += (outgoing?.upload.shared?.length ?? 0) + (outgoing?.upload.own?.length ?? 0);
    if (batch.length < BATCH_LINES && characters < BATCH_CHARACTERS) continue;
    yield batch;
    batch = [];
    characters = 0;
  }
  if (batch.length > 0) yield batch;
}
