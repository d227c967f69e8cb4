/** Changes the strings in a JSON-like value. Whatever holds no changed string keeps its identity. */
export function mapStrings<Value>(
  value: Value,
  change: (text: string, field: string) => string,
  field: string = '',
): Value {
  if (typeof value === 'string') return change(value, field) as Value;
  if (typeof value !== 'object' || value === null) return value;
  let copy: Value | undefined;
  for (const key of Object.keys(value) as (keyof Value & string)[]) {
    const changed = mapStrings(value[key], change, Array.isArray(value) ? field : key);
    if (changed === value[key]) continue;
    copy ??= (Array.isArray(value) ? [...value] : { ...value }) as Value;
    copy[key] = changed;
  }
  return copy ?? value;
}
