import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { Icon, type IconName } from './icon.tsx';

interface ActionProps {
  icon: IconName;
  name: string;
  shortcut?: string;
  /** Whether the name is shown beside the icon. */
  worded?: boolean;
  onClick: () => void;
}

export function Action({ icon, name, shortcut, worded, onClick }: ActionProps): VNode {
  return (
    <button
      type="button"
      class={worded ? 'button' : 'button bare'}
      aria-label={name}
      aria-keyshortcuts={shortcut}
      data-key={shortcut}
      title={shortcut ? `${name} (${shortcut})` : name}
      onClick={onClick}
    >
      <Icon name={icon} />
      {worded && name}
    </button>
  );
}

/** Open for as long as it is rendered. The browser keeps the focus inside it, and gives it back afterwards. */
export function Dialog(props: { title: string; onClose: () => void; children: ComponentChildren }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-labelledby={heading} onClose={props.onClose}>
      <header>
        <h2 id={heading}>{props.title}</h2>
        <Action icon="close" name="Close" onClick={() => dialog.current?.close()} />
      </header>
      {props.children}
    </dialog>
  );
}

export function Section(props: { title: string; aside?: ComponentChildren; children: ComponentChildren }): VNode {
  return (
    <section class="section" aria-label={props.title}>
      <header>
        <h2>{props.title}</h2>
        {props.aside}
      </header>
      {props.children}
    </section>
  );
}
