/** Made-up text with the statistics of real sessions: a few very common words, a long tail, and a topic per session. */

const GLUE: string[] = 'the the the a to of and in is that it for with on this when not as but so we be from if'.split(
  ' ',
);
const COMMON: string[] = `test file error function change config build request session user value type check run path
  data call server client update return handler module state cache query commit branch response message field list
  index token retry timeout parser schema route event queue worker lock stream buffer header option default import
  export method class package version release deploy script command output input format string number array object
  key record table column migration transaction connection pool thread process memory limit size count order status`.split(
  /\s+/,
);
const SYLLABLES: string[] =
  'ba ce di fo gu ha je ki lo mu na pe qui ro su ta ve wi xo yu zan mer tol vin dor kel'.split(' ');
const RARE_WORDS = 40_000;

export class Prose {
  #state: number;
  topic: string[] = [];

  constructor(seed: number) {
    this.#state = seed;
    this.changeTopic();
  }

  /** Uniform in [0, 1), from a linear congruential generator: the same data on every run. */
  random(): number {
    this.#state = (Math.imul(this.#state, 1_664_525) + 1_013_904_223) >>> 0;
    return this.#state / 2 ** 32;
  }

  between(low: number, high: number): number {
    return low + Math.floor(this.random() * (high - low + 1));
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)] as Item;
  }

  several(low: number, high: number, make: () => string, separator: string): string {
    return Array.from({ length: this.between(low, high) }, make).join(separator);
  }

  changeTopic(): void {
    this.topic = Array.from({ length: 12 }, () => wordAt(this.between(COMMON.length, RARE_WORDS)));
  }

  /** A word that carries meaning: of the topic, or drawn so that the nth most common is n times rarer than the first. */
  term(): string {
    return this.random() < 0.2 ? this.pick(this.topic) : wordAt(Math.floor(RARE_WORDS ** this.random()) - 1);
  }

  words(low: number, high: number): string {
    return this.several(low, high, () => (this.random() < 0.45 ? this.pick(GLUE) : this.term()), ' ');
  }

  sentence(): string {
    return `${capitalised(this.words(7, 20))}.`;
  }

  paragraph(): string {
    return this.several(2, 4, () => this.sentence(), ' ');
  }

  identifier(): string {
    return this.term() + capitalised(this.term());
  }

  path(): string {
    return `src/${this.pick(COMMON.slice(0, 12))}/${this.pick(this.topic)}-${this.term()}.ts`;
  }

  code(low: number, high: number): string {
    return this.several(
      low,
      high,
      () => `  const ${this.identifier()} = await ${this.identifier()}(${this.term()});`,
      '\n',
    );
  }

  analysis(): string {
    const section = (): string => `## ${capitalised(this.words(2, 5))}\n\n${this.paragraph()}\n\n${this.paragraph()}`;
    const cause = `The root cause is that \`${this.identifier()}\` ${this.words(6, 12)}, because ${this.words(6, 12)}.`;
    return `${cause}\n\n${this.several(2, 3, section, '\n\n')}\n\n\`\`\`ts\n${this.code(3, 8)}\n\`\`\``;
  }

  question(topic: string[] = this.topic): string {
    const [a, b] = [this.pick(topic), this.pick(topic)];
    return `why does the ${a} ${this.pick(COMMON)} fail when we ${this.pick(COMMON)} the ${b} ${this.term()} after a ${this.pick(COMMON)}?`;
  }
}

function wordAt(rank: number): string {
  let word = COMMON[rank] ?? '';
  if (word) return word;
  for (let rest = rank; rest > 0; rest = Math.floor(rest / SYLLABLES.length))
    word += SYLLABLES[rest % SYLLABLES.length];
  return word;
}

function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
