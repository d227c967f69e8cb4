import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Card, Loss } from '../../src/viewer/shapes.ts';
import { ask, refresh, useApi } from '../api.ts';
import { quantity, sumOf } from '../format.ts';
import { Dialog } from '../parts/controls.tsx';
import { Advice } from '../parts/states.tsx';
import { announce } from '../parts/toast.tsx';
import { linkHere, navigate } from '../route.ts';

const FILE_FATES = {
  files: 'These files are deleted, or written again without it',
  editedFiles: 'You edited these files, so they are left as they are',
  copies: 'These copies may hold it too, and are yours to delete',
} as const;

export function ForgetDialog({ card, onClose }: { card: Card; onClose: () => void }): VNode {
  const { data: loss, refusal } = useApi<Loss>(`records/${card.id}/loss`);
  const [isBusy, setBusy] = useState(false);
  const forget = async (): Promise<void> => {
    setBusy(true);
    const { data, refusal } = await ask<Loss>(`records/${card.id}/forget`, { method: 'POST' });
    announce(
      data
        ? `Forgot ${quantity(sumOf(Object.values(data.records)), 'record')}`
        : `${refusal.message} ${refusal.remedy}`,
    );
    onClose();
    if (data) navigate(linkHere(undefined), 'replaceState');
    refresh();
  };

  return (
    <Dialog title={`Forget this ${card.label}?`} onClose={onClose}>
      <blockquote dir="auto">{card.title}</blockquote>
      {refusal && <Advice text={`${refusal.message} ${refusal.remedy}`} />}
      {loss && <Consequences loss={loss} />}
      <form method="dialog">
        <button type="submit" class="button" autofocus>
          Cancel
        </button>
        <button type="button" class="button danger" disabled={!loss || isBusy} onClick={forget}>
          {isBusy ? 'Forgetting…' : 'Forget for good'}
        </button>
      </form>
    </Dialog>
  );
}

function Consequences({ loss }: { loss: Loss }): VNode {
  const counts = Object.entries(loss.records).map(([kind, count]) => quantity(count, kind));
  return (
    <>
      <p>
        This erases <strong>{new Intl.ListFormat('en').format(counts)}</strong>. It cannot be undone, and a new import
        will not bring anything back.
      </p>
      {Object.entries(FILE_FATES).map(([name, fate]) => {
        const paths = loss[name as keyof typeof FILE_FATES];
        return (
          paths.length > 0 && (
            <div key={name}>
              <p>{fate}:</p>
              <ul class="files">
                {paths.map((path) => (
                  <li key={path}>{path}</li>
                ))}
              </ul>
            </div>
          )
        );
      })}
    </>
  );
}
