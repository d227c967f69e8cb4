/** Earlier sessions, so that a demo which is kept has something to browse. */

import { importHistory } from '../../capture/import.ts';
import type { Memory } from '../../capture/memory.ts';
import { answer, asks, creates, edits, fails, plans, prompt, reads, remark, runs, type Scene } from './beats.ts';
import { Recording } from './recording.ts';
import { ALL_PASS } from './story.ts';

const NO_COLUMN = `Error: SQLITE_ERROR: no such column: invoices.currency
    at listInvoices (src/store.ts:21:14)`;

function staleDatabase(): Scene['beats'] {
  return [
    fails('npm run seed', NO_COLUMN),
    runs('npm run migrate', 'Applied 0007_add_currency.sql'),
    runs('npm run seed', 'Seeded 240 invoices'),
  ];
}

const ROUNDING = `## Why invoice totals are a cent short

The cause is that each line is rounded as a binary fraction. \`1.005 * 100\` is \`100.49999999999999\`, so it rounds down, and the error grows with the number of lines.

| Approach | Exact | Cost |
|---|---|---|
| Floats, rounded at the end | No | None |
| Whole cents | Yes | One migration |
| A decimal library | Yes | A dependency in every module |

I recommend whole cents rather than a decimal library, because we only ever add amounts and apply one tax rate.

\`\`\`ts
export function taxOn(cents: number, basisPoints: number): number {
  return Math.round((cents * basisPoints) / 10_000);
}
\`\`\``;

const RETRIES = `## How payment webhooks avoid charging twice

The provider delivers each event **at least once**, so a retry must be harmless. The event's id is a primary key, and it is written in the same transaction as the payment:

\`\`\`sql
INSERT INTO seen_events (id) VALUES (?) ON CONFLICT DO NOTHING;
\`\`\`

1. If the insert changes a row, the event is new, and the payment is recorded.
2. If it changes none, the handler answers \`200\` and does nothing else.
3. If the process dies in between, both writes roll back, and the retry starts clean.

Checking first and inserting later fails when two deliveries arrive together, because both pass the check.`;

const SLOW_LIST = `## Why the invoice list takes four seconds

The problem is one query per row: the list loads 500 invoices, and then each invoice's customer on its own.

\`\`\`sql
SELECT invoices.*, customers.name
FROM invoices JOIN customers ON customers.id = invoices.customer_id
ORDER BY issued_on DESC LIMIT 50;
\`\`\`

| | Queries | Time |
|---|---|---|
| Before | 501 | 4.1 s |
| One join, 50 rows a page | 1 | 12 ms |

A cache would only hide this, because the first visit after each new invoice would be as slow as before.`;

const EARLIER_SESSIONS: Scene[] = [
  {
    daysAgo: 16,
    beats: [
      prompt('Some invoice totals are a cent short. Why?'),
      reads('src/money.ts', 'export const taxOn = (amount: number, rate: number) => amount * rate;\n'),
      fails(
        'npm test',
        ' FAIL  tests/money.test.ts > rounds half a cent up\nAssertionError: expected 100 to be 101\n\n      Tests  1 failed | 17 passed (18)',
      ),
      asks('How should money be stored?', {
        'Whole cents': 'Exact, with no new dependency',
        'A decimal library': 'Exact',
      }),
      remark("I'll fix the rounding by working in whole cents."),
      edits('src/money.ts', '  return amount * rate;', '  return Math.round((cents * basisPoints) / 10_000);'),
      runs('npm test', ALL_PASS),
      answer(ROUNDING),
    ],
  },
  {
    daysAgo: 12,
    beats: [
      prompt('Add a webhook for payments. How do we keep a retry from charging twice?'),
      ...staleDatabase(),
      remark("I'll add a handler that records each payment once."),
      creates(
        'src/webhooks.ts',
        'export function onPayment(event: PaymentEvent): void {\n  if (markSeen(event.id)) recordPayment(event);\n}\n',
      ),
      runs('npm test', ALL_PASS),
      answer(RETRIES),
    ],
  },
  {
    daysAgo: 8,
    beats: [
      prompt('Why is the invoice list so slow?'),
      ...staleDatabase(),
      reads('src/store.ts', 'export const listInvoices = () => all("SELECT * FROM invoices").map(withCustomer);\n'),
      remark("I'll load customers in the same query."),
      edits(
        'src/store.ts',
        '  return all(INVOICES).map(withCustomer);',
        '  return all(INVOICES_WITH_CUSTOMERS, PAGE_SIZE);',
      ),
      runs('npm test', ALL_PASS),
      answer(SLOW_LIST),
    ],
  },
  {
    daysAgo: 6,
    beats: [
      prompt('Send each invoice as a PDF.'),
      ...staleDatabase(),
      plans({ 'Render an invoice as a PDF': 'completed', 'Embed a font for Japanese addresses': 'in_progress' }),
      remark("I'll add a PDF renderer for invoices."),
      creates(
        'src/pdf.ts',
        'export function renderPdf(invoice: Invoice): Uint8Array {\n  return layOut(invoice).toBytes();\n}\n',
      ),
      fails('npm run sample-pdf', 'Error: font Helvetica has no glyph for U+6771\n    at layOut (src/pdf.ts:2:10)'),
      answer('Invoices render as PDFs now. Japanese addresses still need a font that has their characters.'),
    ],
  },
];

export async function importEarlierSessions(memory: Memory): Promise<void> {
  const transcripts = EARLIER_SESSIONS.map((scene) => {
    const recording = new Recording(scene, memory.environment);
    for (const beat of scene.beats) recording.record(beat);
    return recording.transcript;
  });
  await importHistory(memory, transcripts, { files: true });
}
