const LOWER = 'abcdefghijklmnopqrstuvwxyz';
const DIGITS = '0123456789';
const ALPHABETS = {
  '': LOWER + LOWER.toUpperCase() + DIGITS,
  hex: `${DIGITS}abcdef`,
  upper: `${LOWER.toUpperCase()}234567`,
  digits: DIGITS,
};

/** Fills in `{20}`, `{hex20}`, `{upper20}` and `{digits20}` with seeded random characters. */
export function madeUp(template, seed = 1) {
  let state = seed;
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  return template.replace(/\{(hex|upper|digits|)(\d+)\}/g, (_, kind, length) =>
    Array.from({ length: Number(length) }, () => ALPHABETS[kind][Math.floor(next() * ALPHABETS[kind].length)]).join(''),
  );
}

/** An example whose secrets are in «guillemets», as it arrives and as it should be stored. */
export function example(template, seed = 1) {
  const marked = madeUp(template, seed);
  return {
    text: marked.replace(/[«»]/g, ''),
    masked: marked.replace(/«[^»]*»/g, '[redacted]'),
    secrets: Array.from(marked.matchAll(/«([^»]*)»/g), (match) => match[1]),
  };
}
