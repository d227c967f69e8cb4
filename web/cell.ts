import { useLayoutEffect, useState } from 'preact/hooks';

/** A value that lives outside any component. */
export class Cell<Value> {
  #value: Value;
  readonly #readers = new Set<(value: Value) => void>();

  constructor(value: Value) {
    this.#value = value;
  }

  get value(): Value {
    return this.#value;
  }

  set value(value: Value) {
    this.#value = value;
    for (const reader of this.#readers) reader(value);
  }

  /** Returns a function that stops the watching. */
  watch(reader: (value: Value) => void): () => void {
    this.#readers.add(reader);
    return () => this.#readers.delete(reader);
  }
}

/** The cell's value, and a new render whenever it changes. */
export function useCell<Value>(cell: Cell<Value>): Value {
  const [, setValue] = useState(cell.value);
  useLayoutEffect(() => cell.watch(setValue), [cell]);
  return cell.value;
}
