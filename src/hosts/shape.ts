import * as v from 'valibot';

/** A check of outside data. Fields that it does not name are ignored, since hosts add new ones all the time. */
export interface Shape<Value> {
  /** Throws when the data has another shape. */
  parse(data: unknown): Value;
  match(data: unknown): Value | undefined;
}

/** The schema is built on first use, so that a hook pays only for the shapes that it meets. */
export function shape<Value>(build: () => v.GenericSchema<unknown, Value>): Shape<Value> {
  let schema: v.GenericSchema<unknown, Value> | undefined;
  const check = (data: unknown): v.SafeParseResult<v.GenericSchema<unknown, Value>> => {
    schema ??= build();
    return v.safeParse(schema, data, { abortEarly: true });
  };
  return {
    parse(data): Value {
      const result = check(data);
      if (result.success) return result.output;
      // Valibot's own message quotes the value, which may be a secret, and this one is logged.
      throw new Error(`${v.getDotPath(result.issues[0]) ?? 'The data'} is missing or has the wrong type.`);
    },
    match(data): Value | undefined {
      const result = check(data);
      return result.success ? result.output : undefined;
    },
  };
}

/** A field that can be done without: null, or a value of another type, counts as absent. */
export function maybe<Value>(
  schema: v.GenericSchema<unknown, Value>,
): v.OptionalSchema<v.GenericSchema<unknown, Value | undefined>, undefined> {
  return v.optional(v.fallback(v.optional(schema), undefined));
}

export function maybeText(): ReturnType<typeof maybe<string>> {
  return maybe(v.string());
}

/** One field of what may not even be an object: enough to choose the shape to check it against. */
export function field(data: unknown, name: string): unknown {
  return typeof data === 'object' && data !== null ? (data as Record<string, unknown>)[name] : undefined;
}

export function textField(data: unknown, name: string): string | undefined {
  const value = field(data, name);
  return typeof value === 'string' ? value : undefined;
}

export function listField(data: unknown, name: string): unknown[] {
  const value = field(data, name);
  return Array.isArray(value) ? value : [];
}

/** Nothing for a text that is not JSON, such as a half-written line, or arguments that a model got wrong. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** A table's entry for a key from outside, which may be `constructor`. */
export function entry<Value>(table: Readonly<Record<string, Value>>, key: string): Value | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}

/** The texts of a string, or of a list of content blocks. */
export function textsOf(content: unknown): string[] {
  if (typeof content === 'string') return [content];
  if (!Array.isArray(content)) return [];
  return content.flatMap((block) => (typeof block === 'string' ? block : (textField(block, 'text') ?? [])));
}
